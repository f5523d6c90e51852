import { all, hardest, show, soon, watch } from "./watch.js";

/** @param {import("./sim.js").Sim} sim */
export default async function (sim) {
  const [unit] = all("fictoria:dm0");
  const [ally] = all("fictoria:dm48");
  const opening = (await watch(sim, 15)).by(unit);
  show("it opens with its bow", opening[0].shot);
  await soon(sim, "its ally's 40-second skill comes within 30", 15, () => ally.getProperty("fictoria:skill"));
  ally.remove();
  show("it draws its sword up close", (await watch(sim, 8)).by(unit).some((hurt) => !hurt.shot && hurt.damage >= 18));
  await soon(sim, "its ultimate comes", 45, () => unit.getProperty("fictoria:skill"));
  unit.applyDamage(25);
  const ultimate = await watch(sim, 9);
  show(`it throws waves of ${hardest(ultimate.by(unit))}`, ultimate.by(unit).some((hurt) => hurt.shot && hurt.damage >= 84));
  show("nothing hurts it", ultimate.on(unit).length === 0);
}
