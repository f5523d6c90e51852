import { show, soon, total, watch } from "./watch.js";

/** @param {import("./sim.js").Sim} sim */
export default async function (sim) {
  const [unit] = sim.units();
  // Hurt, it would fall back.
  unit.addEffect("regeneration", 2000, { amplifier: 2 });
  const before = total((await watch(sim, 30)).by(unit)) / 30;
  await soon(sim, "it draws its second sword", 10, () => unit.getProperty("fictoria:skill"));
  const after = total((await watch(sim, 20)).by(unit)) / 20;
  show(`its damage a second rises from ${Math.round(before)} to ${Math.round(after)}`, after > 2 * before);
  show("it moves faster", (unit.getComponent("minecraft:movement")?.currentValue ?? 0) > 0.45);
}
