import { show, soon, total, watch } from "./watch.js";

/** @param {import("./sim.js").Sim} sim */
export default async function (sim) {
  const [unit] = sim.units();
  const opening = await watch(sim, 30);
  const before = total(opening.by(unit)) / 30;
  show(`the zombies land ${opening.on(unit).length} blows on it`, opening.on(unit).length < 10);
  await soon(sim, "it goes into overdrive", 15, () => unit.getProperty("fictoria:skill"));
  const after = total((await watch(sim, 15)).by(unit)) / 15;
  show(`its damage a second rises from ${Math.round(before)} to ${Math.round(after)}`, before > 150 && after > 2 * before);
}
