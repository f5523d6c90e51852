import { all, health, show, soon, watch } from "./watch.js";

/** @param {import("./sim.js").Sim} sim */
export default async function (sim) {
  const [ally] = all("fictoria:dm61");
  ally.getComponent("minecraft:health")?.setCurrentValue(10);
  const beast = await soon(sim, "it summons its beast", 5, () => all("fictoria:dm52_beast")[0]);
  await soon(sim, "it heals an ally who stays near", 10, () => {
    const { location } = sim.units()[0];
    ally.teleport({ ...location, z: location.z + 3 });
    return health(ally) > 20;
  });
  sim.enemies()[0].teleport({ ...beast.location, z: beast.location.z + 6 });
  show("the beast fights", (await watch(sim, 8)).by(beast).length > 0);
  beast.remove();
  await sim.wait(15 * 20);
  show("a lost beast stays away for a while", all("fictoria:dm52_beast").length === 0);
  await soon(sim, "and comes back", 10, () => all("fictoria:dm52_beast")[0]);
}
