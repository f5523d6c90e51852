import { hardest, show, soon, total, watch } from "./watch.js";

/** @param {import("./sim.js").Sim} sim */
export default async function (sim) {
  const [unit] = sim.units();
  const usual = (await watch(sim, 30)).by(unit);
  show(`it strikes for ${total([usual[0]])}, and then for ${total([usual[3]])}`, usual[3].damage > 2 * usual[0].damage);
  await soon(sim, "it becomes a colossus", 15, () => unit.getProperty("fictoria:skill"));
  show("its shield takes its enemy's blows", total((await watch(sim, 4)).on(unit)) === 0);
  const heaviest = hardest((await watch(sim, 15)).by(unit));
  show(`it strikes for ${heaviest}`, heaviest >= 190);
}
