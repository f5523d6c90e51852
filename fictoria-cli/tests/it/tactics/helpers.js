/* global sim, overworld, system */
/* eslint-disable no-unused-vars -- the start of each scene's script */

const trace = () => ["demo", "fictoria"].forEach((namespace) => overworld.runCommand(`scriptevent ${namespace}:trace on`));
const spawn = (type, x, z = 0) => overworld.spawnEntity(type.includes(":") ? type : `demo:${type}`, { x, y: 0, z });
const health = (entity) => entity.getComponent("minecraft:health").currentValue;
const setHealth = (entity, value) => entity.getComponent("minecraft:health").setCurrentValue(value);
const apart = (one, other) => Math.hypot(one.x - other.x, one.z - other.z);
const strike = (victim, amount, damagingEntity) => victim.applyDamage(amount, { cause: "entityAttack", damagingEntity });
const all = (type) => overworld.getEntities({ type: type.includes(":") ? type : `demo:${type}` });
const near = (found, wanted, margin, what) => {
  if (!(Math.abs(found - wanted) <= margin)) throw new Error(`${what}: found ${found}, wanted ${wanted} give or take ${margin}`);
};

/** An entity's lines of the trace that hold `text`. */
const lines = (entity, text) => sim.logs().filter((line) => line.includes(`] #${entity.id} `) && line.includes(text));
const said = (entity, text) => lines(entity, text).length;

/** Waits for a new line that holds `text`, and gives the tick. */
const next = async (entity, text, mostTicks = 200) => {
  const before = said(entity, text);
  for (let tick = 0; said(entity, text) === before; tick++) {
    if (tick > mostTicks) throw new Error(`no "${text}" in ${mostTicks} ticks`);
    await sim.wait(1);
  }
  return system.currentTick;
};

/** The health that an entity loses in so many ticks. */
const loss = async (entity, ticks) => {
  const before = health(entity);
  await sim.wait(ticks);
  return before - health(entity);
};

const reload = async () => {
  await sim.reload();
  trace();
};

trace();
