import { all, hardest, show, soon, watch, widest } from "./watch.js";

/** @param {import("./sim.js").Sim} sim */
export default async function (sim) {
  const [unit] = sim.units();
  const shells = (await watch(sim, 5)).by(unit);
  show("it hits enemies over 30 blocks away", shells.length > 0 && sim.enemies().every((enemy) => enemy.location.x - unit.location.x > 30));
  show(`a shell strikes ${widest(shells)}`, widest(shells) >= 2);
  const sentinel = await soon(sim, "it summons a sentinel", 30, () => all("fictoria:dm61_1")[0]);
  const siege = await watch(sim, 6);
  show(`its rockets deal ${hardest(siege.by(unit))}`, hardest(siege.by(unit)) >= 161);
  show("the sentinel shoots", siege.by(sentinel).length > 0);
  await soon(sim, "the sentinel goes when the siege ends", 4, () => !sentinel.isValid);
}
