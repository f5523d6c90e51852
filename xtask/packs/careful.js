// The reconstruction's work as a careful script author would write it: each position read once,
// state in memory, a grid, cached probes, and a fifth of the units on each tick.

/** @import { Dimension } from "@minecraft/server" */

import { system, world } from "@minecraft/server";

import { Mob, crowd, distanceSquared, index, survey } from "./field.js";

const RANGE = 36;
const SWITCH_TICKS = 8;
const MOST_PROBES_KEPT = 50000;

/** @type {Map<string, Mob>} */
const mobs = new Map();
/** @type {Mob[]} */
let units = [];
/** Whether each probed cell is safe to enter. @type {Map<number, boolean>} */
const probes = new Map();
let tick = 0;

/**
 * @param {Dimension} dimension
 * @param {import("@minecraft/server").EntityQueryOptions} query
 */
function gather(dimension, query) {
  return dimension.getEntities(query).map((entity) => {
    const { id } = entity;
    let mob = mobs.get(id);
    if (mob === undefined) mobs.set(id, (mob = new Mob(entity)));
    mob.seenAt = tick;
    return mob;
  });
}

/**
 * @param {Dimension} dimension
 * @param {Mob} unit
 */
function isSafeAhead(dimension, { x, y, z, footwork }) {
  const scale = 1.3 / (Math.sqrt(footwork.x * footwork.x + footwork.z * footwork.z) || 1);
  const cell = { x: Math.floor(x + footwork.x * scale), y: Math.floor(y), z: Math.floor(z + footwork.z * scale) };
  const key = ((cell.x & 2047) << 19) | ((cell.z & 2047) << 8) | (cell.y & 255);
  let safe = probes.get(key);
  if (safe === undefined) {
    const ground = dimension.getBlockBelow(cell, { includeLiquidBlocks: true, maxDistance: 4 });
    safe = ground !== undefined && ground.typeId !== "minecraft:lava";
    if (probes.size > MOST_PROBES_KEPT) probes.clear();
    probes.set(key, safe);
  }
  return safe;
}

/**
 * @param {Mob} unit
 * @param {Mob | undefined} enemy
 */
const canFight = (unit, enemy) => enemy !== undefined && tick - enemy.seenAt <= 5 && distanceSquared(unit, enemy) <= RANGE * RANGE;

/**
 * @param {Dimension} dimension
 * @param {Mob} unit
 */
function think(dimension, unit) {
  unit.locate();
  const nearest = survey(unit, RANGE);
  unit.pressure = Math.min(100, Math.min(15 * crowd, 60) + (tick - unit.hurtAt < 100 ? 60 : 0) + (tick - unit.hitAt < 100 ? 20 : 0));
  // The weights come down to this: an attacker first, then the present target, then the nearest.
  const forced = tick - unit.hurtAt < 80 && canFight(unit, unit.attacker);
  const target = forced ? unit.attacker : canFight(unit, unit.target) ? unit.target : nearest;
  if (target !== unit.target && tick - unit.switchedAt >= SWITCH_TICKS) {
    unit.target = target;
    unit.switchedAt = tick;
  }
  unit.steer(nearest, tick);
  if (unit.moving && !isSafeAhead(dimension, unit)) unit.moving = false;
}

/** @param {Dimension} dimension */
function step(dimension) {
  tick++;
  if (tick % 20 === 1) units = gather(dimension, { type: "bench:archer" });
  if (tick % 5 === 1) {
    const enemies = gather(dimension, { families: ["monster"] });
    for (let i = 0; i < enemies.length; i++) enemies[i].locate();
    index(enemies);
  }
  for (let i = tick % 5; i < units.length; i += 5) think(dimension, units[i]);
  for (let i = 0; i < units.length; i++) {
    const unit = units[i];
    if (unit.moving) unit.entity.applyImpulse(unit.impulse);
  }
}

world.afterEvents.entityHurt.subscribe((event) => {
  const source = event.damageSource.damagingEntity;
  const attacker = source && mobs.get(source.id);
  const victim = attacker && mobs.get(event.hurtEntity.id);
  if (attacker === undefined || victim === undefined) return;
  attacker.hitAt = victim.hurtAt = tick;
  victim.attacker = attacker;
});

world.afterEvents.entityRemove.subscribe(
  ({ removedEntityId }) => {
    const mob = mobs.get(removedEntityId);
    mobs.delete(removedEntityId);
    units = units.filter((unit) => unit !== mob);
  },
  { entityTypes: ["bench:archer", "minecraft:zombie"] },
);

world.afterEvents.worldLoad.subscribe(() => {
  const dimension = world.getDimension("minecraft:overworld");
  system.runInterval(() => step(dimension), 1);
});
