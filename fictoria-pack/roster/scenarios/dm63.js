import { show, soon, total, watch, widest } from "./watch.js";

/** @param {import("./sim.js").Sim} sim */
export default async function (sim) {
  const [unit] = sim.units();
  const opening = await watch(sim, 6);
  show("it shoots", opening.by(unit).some((hurt) => hurt.shot));
  await soon(sim, "a beating raises its shield", 60, () => unit.getProperty("fictoria:skill"));
  const wall = await watch(sim, 7);
  const answers = wall.by(unit).filter((hurt) => !hurt.shot && hurt.damage >= 40);
  show(`it answers ${widest(answers)} enemies at once`, widest(answers) >= 5);
  show("and takes less from each blow", total(wall.on(unit)) / wall.on(unit).length < total(opening.on(unit)) / opening.on(unit).length);
}
