import { system, world } from "@minecraft/server";

/** Follows the skill from charge to end, and returns how many ticks each part took. */
export default async function (sim) {
  const [kirito] = sim.units();
  const score = (objective) => world.scoreboard.getObjective(objective).getScore(kirito);
  const ticksUntil = async (test) => {
    const from = system.currentTick;
    while (!test()) await sim.wait(1);
    return system.currentTick - from;
  };
  const expect = (truth, what) => {
    if (!truth) throw new Error(`expected that ${what}`);
  };

  await ticksUntil(() => kirito.hasTag("dm_has_target"));
  const charging = await ticksUntil(() => kirito.hasTag("dm_skill_on"));
  await sim.wait(1);
  expect(kirito.getProperty("dm:clock_time_1") === "on", "track 1 is on");

  const lasting = await ticksUntil(() => !kirito.hasTag("dm_skill_on"));
  expect(score("dm_skill_timer") === 0, "the main track was shut during the skill");
  await sim.wait(60);
  expect(score("dm_skill_timer_1") === 0, "track 1 has stopped");
  expect(score("dm_skill_timer") > 0, "he is charging again");
  return { charging, lasting: lasting + 1 };
}
