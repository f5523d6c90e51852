import { show, soon, watch, widest } from "./watch.js";

/** @param {import("./sim.js").Sim} sim */
export default async function (sim) {
  const [boss] = sim.enemies();
  await soon(sim, "its fireballs set a unit alight", 6, () => sim.units().some((unit) => unit.hasComponent("minecraft:onfire")));
  const close = (await watch(sim, 20)).by(boss).filter((hurt) => !hurt.shot);
  show(`its eruption hurts ${widest(close)} at once`, widest(close) >= 2);
  for (const unit of sim.units()) unit.remove();
  await sim.wait(20);
  boss.dimension.setBlockType(boss.location, "minecraft:lava");
  show("lava does not hurt it", (await watch(sim, 2)).on(boss).length === 0);
}
