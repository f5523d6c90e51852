import { BlockPermutation, ItemStack } from "@minecraft/server";

import { show, soon, use, watch } from "./watch.js";

/** @param {import("./sim.js").Sim} sim */
export default async function (sim) {
  const [maid] = sim.units();
  /** @type {[string, string | undefined][]} */
  const weapons = [["minecraft:bow", "fictoria:dm34.shot_2"], ["minecraft:crossbow", "fictoria:dm34.shot_3"], ["minecraft:stone_sword", undefined]];
  for (const [item, shot] of weapons) {
    await use(sim, maid, item);
    show(`she fights with ${item}`, (await watch(sim, 8)).by(maid).some((hurt) => hurt.shot === shot));
  }
  sim.enemies()[0].remove();
  await use(sim, maid, "minecraft:wooden_hoe");

  const { dimension, location } = maid;
  const field = [1, 2, 3].flatMap((x) => [-1, 0, 1].map((z) => ({ x: Math.floor(location.x) + x, y: 0, z: Math.floor(location.z) + z })));
  for (const place of field) {
    dimension.setBlockType({ ...place, y: -1 }, "minecraft:farmland");
    dimension.setBlockPermutation(place, BlockPermutation.resolve("minecraft:wheat", { growth: 7 }));
  }
  dimension.spawnItem(new ItemStack("minecraft:bone", 3), { ...location, z: location.z + 6 });
  const bag = maid.getComponent("minecraft:inventory")?.container;
  const count = (/** @type {string} */ item) => Array.from({ length: bag?.size ?? 0 }, (_, slot) => bag?.getItem(slot)).reduce((sum, stack) => sum + (stack?.typeId === item ? stack.amount : 0), 0);
  await soon(sim, "she harvests nine wheat", 90, () => count("minecraft:wheat") === 9);
  const seedlings = field.filter((place) => dimension.getBlock(place)?.permutation.matches("minecraft:wheat", { growth: 0 }));
  show(`she replants ${seedlings.length}`, seedlings.length >= 7);
  await soon(sim, "she picks up the bones", 20, () => count("minecraft:bone") === 3);
}
