import { show, total, use, watch } from "./watch.js";

/** @param {import("./sim.js").Sim} sim */
export default async function (sim) {
  const [maid] = sim.units();
  const variant = () => maid.getComponent("minecraft:variant")?.value;
  await use(sim, maid, "minecraft:spyglass");
  show("a stranger cannot switch her weapon", variant() === 1);
  await use(sim, maid, "minecraft:cake");
  show("a cake tames her", sim.ownerOf(maid)?.id === sim.player.id);
  /** @type {[string, string, string | undefined][]} */
  const weapons = [
    ["shotgun", "minecraft:gunpowder", "fictoria:dm34_1.shot_2"],
    ["sniper rifle", "minecraft:spyglass", "fictoria:dm34_1.shot_3"],
    ["sword", "minecraft:iron_sword", undefined],
    ["pistol", "minecraft:iron_nugget", "fictoria:dm34_1.shot_5"],
    ["rifle", "minecraft:iron_ingot", "fictoria:dm34_1.shot_1"],
  ];
  for (const [weapon, item, shot] of weapons) {
    await use(sim, maid, item);
    const hits = (await watch(sim, 10)).by(maid);
    show(`${item} gives her the ${weapon}: ${total(hits)} damage in 10 seconds`, hits.length > 0 && hits.every((hurt) => !hurt.shot || hurt.shot === shot) && hits.some((hurt) => hurt.shot === shot));
  }
}
