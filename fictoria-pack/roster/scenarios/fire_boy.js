import { show, soon, watch, widest } from "./watch.js";

/** @param {import("./sim.js").Sim} sim */
export default async function (sim) {
  const [boss] = sim.enemies();
  await soon(sim, "its fireballs set a unit alight", 6, () => sim.units().some((unit) => unit.hasComponent("minecraft:onfire")));
  const close = [];
  for (let second = 0; second < 12; second++) {
    // Left alone they keep their distance, and an eruption may find only one.
    sim.units().forEach((unit, index) => unit.teleport({ ...boss.location, x: boss.location.x - 2, z: boss.location.z + index - 1 }));
    close.push(...(await watch(sim, 1)).by(boss).filter((hurt) => !hurt.shot));
  }
  show(`its eruption hurts ${widest(close)} at once`, widest(close) >= 2);
  for (const unit of sim.units()) unit.remove();
  await sim.wait(20);
  boss.dimension.setBlockType(boss.location, "minecraft:lava");
  const cow = boss.dimension.spawnEntity("minecraft:cow", boss.location);
  const bath = await watch(sim, 2);
  const burns = [cow, boss].map((mob) => bath.on(mob).some((hurt) => hurt.cause === "lava"));
  show("lava burns a cow, and not the fiend", burns[0] && !burns[1]);
}
