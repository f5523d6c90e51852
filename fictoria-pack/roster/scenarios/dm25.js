import { show, soon, total, watch, widest } from "./watch.js";

/** @param {import("./sim.js").Sim} sim */
export default async function (sim) {
  const [unit] = sim.units();
  const usual = (await watch(sim, 45)).by(unit);
  show(`one sweep strikes ${widest(usual)} enemies`, widest(usual) >= 3);
  await soon(sim, "it gains Strength VIII", 15, () => unit.getEffect("strength")?.amplifier === 7);
  const breakthrough = total((await watch(sim, 6)).by(unit)) / 6;
  show(`its damage a second rises from ${Math.round(total(usual) / 45)} to ${Math.round(breakthrough)}`, breakthrough > (2 * total(usual)) / 45);
}
