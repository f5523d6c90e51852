import { hardest, show, watch, widest } from "./watch.js";

/** @param {import("./sim.js").Sim} sim */
export default async function (sim) {
  const [unit] = sim.units();
  const hits = (await watch(sim, 30)).by(unit);
  const cleaves = widest(hits.filter((hurt) => hurt.damage >= 50 && hurt.damage < 100));
  show(`a cleave strikes ${cleaves} enemies`, cleaves >= 3);
  const rage = widest(hits.filter((hurt) => hurt.damage >= 100));
  show(`its rage strikes ${rage}, for ${hardest(hits)}`, rage >= 5);
}
