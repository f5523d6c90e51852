// The soak: rounds of random trouble, each followed by an audit. `src/soak.rs` reads what it returns.

/** @import { Sim } from "./sim.js" */

import { system } from "@minecraft/server";

import { audit } from "./audit.js";
import plan from "./plan.js";
import { Stage, between, pick } from "./stage.js";
import { RESETS, TROUBLES } from "./troubles.js";

const ROUND_TICKS = 800;
/** How much the least of the last audits' memory may exceed the most of the first ones'. */
const MEMORY_SLACK = 256 * 1024;

/** @param {string} what @param {number[]} samples */
function* findGrowth(what, samples) {
  const quarter = Math.ceil(samples.length / 4);
  const growth = Math.min(...samples.slice(-quarter)) - Math.max(...samples.slice(0, quarter));
  if (samples.length > 1 && growth > MEMORY_SLACK) yield `${what} grew by ${Math.round(growth / 1024)} KB`;
}

/** @param {Sim} sim */
export default async function soak(sim) {
  const stage = new Stage(sim);
  /** @type {{ audits: number, troubles: Record<string, number>, heapBytes: number[], engineBytes: number[], faults: string[], history?: string[] }} */
  const result = { audits: 0, troubles: {}, heapBytes: [], engineBytes: [], faults: [] };
  while (system.currentTick < plan.ticks) {
    stage.history = [];
    await stage.recruit();
    const start = system.currentTick;
    const resets = start < plan.ticks / 2;
    const urn = [...TROUBLES, ...(resets ? RESETS : [])].flatMap((trouble) => Array.from({ length: trouble.weight }, () => trouble));
    while (system.currentTick < start + ROUND_TICKS) {
      const trouble = pick(urn);
      if (trouble && (await trouble.make(stage))) {
        result.troubles[trouble.name] = (result.troubles[trouble.name] ?? 0) + 1;
        stage.note(trouble.name);
      }
      // Troubles often come on the same tick, or a few apart, which is when they meet each other's half-done work.
      const pause = pick([0, between(1, 4), between(5, 40)]);
      if (pause) await sim.wait(pause);
    }
    const { faults, heapBytes, engineBytes } = await audit(stage);
    result.faults = faults.map((fault) => `after ticks ${start} to ${start + ROUND_TICKS}: ${fault}`);
    if (faults.length > 0) return { ...result, history: stage.history };
    result.audits++;
    if (!resets) {
      result.heapBytes.push(heapBytes);
      result.engineBytes.push(engineBytes);
    }
  }
  result.faults.push(...findGrowth("the script's heap", result.heapBytes), ...findGrowth("the engine's memory", result.engineBytes));
  return result;
}
