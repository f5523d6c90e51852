// `/NS:selftest` measures what the add-on assumes of the game. `fictoria selftest` reads its report.

import { CommandPermissionLevel, CustomCommandStatus, Player, system, world } from "@minecraft/server";

import { namespace } from "../config.js";
import { Arena, clearAway, isStanding } from "./arena.js";
import { FIGHTING } from "./fighting.js";
import { PLUMBING } from "./plumbing.js";

/**
 * Gives a finding for each word of its name. Most are named for a switch of the simulator.
 * @typedef {(arena: Arena) => Promise<(boolean | number | undefined)[]>} Probe
 */

const FINDINGS_A_LINE = 4;

/** @param {Player} player @param {string} text */
function tell(player, text) {
  if (player.isValid) player.sendMessage(`[${namespace}:selftest] ${text}`);
}

/** @param {Player} player */
async function probeAll(player) {
  const arena = new Arena(player);
  const findings = [];
  tell(player, "Testing on a glass floor above you. Stay here for about a minute.");
  for (const [names, probe] of Object.entries({ ...FIGHTING, ...PLUMBING })) {
    const values = await probe(arena).catch((error) => void tell(player, `${names.split(" ")[0]} failed: ${error}`));
    arena.reset();
    for (const [index, name] of names.split(" ").entries()) {
      const value = values?.[index] ?? NaN;
      findings.push(`${name}=${typeof value === "boolean" ? value : Number.isFinite(value) ? Number(value.toFixed(2)) : "unknown"}`);
    }
  }
  return findings;
}

/** @param {Player} player */
async function selftest(player) {
  if (isStanding()) return tell(player, "One is running, or the place of the last is not loaded for clearing away.");
  try {
    const findings = await probeAll(player);
    const words = ["selftest=1", ...findings, `findings=${findings.length}`];
    while (words.length > 0) {
      const line = words.splice(0, FINDINGS_A_LINE).join(" ");
      tell(player, line);
      // Chat cannot be copied. The content log can, and it shows warnings by default.
      console.warn(`[${namespace}:selftest] ${line}`);
    }
    tell(player, "Done. Copy this from the content log, and give it to: fictoria selftest");
  } catch (error) {
    tell(player, `It could not run: ${error}`);
  } finally {
    clearAway();
  }
}

system.beforeEvents.startup.subscribe(({ customCommandRegistry }) => {
  const command = {
    name: `${namespace}:selftest`,
    description: "Tests what this add-on assumes of the game",
    permissionLevel: CommandPermissionLevel.GameDirectors,
    cheatsRequired: false,
  };
  customCommandRegistry.registerCommand(command, ({ sourceEntity }) => {
    if (!(sourceEntity instanceof Player)) return { status: CustomCommandStatus.Failure, message: "Only a player can run this." };
    system.run(() => void selftest(sourceEntity));
    return { status: CustomCommandStatus.Success };
  });
});

world.afterEvents.worldLoad.subscribe(clearAway);
