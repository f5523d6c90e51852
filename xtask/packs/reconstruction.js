// A reconstruction of Fictoria_Impact's design for ranged units, from a description of its behaviour:
// a snapshot of handles, every unit against every candidate, and state in dynamic properties.
// It is none of the original's code.

/** @import { Dimension, Entity } from "@minecraft/server" */

import { system, world } from "@minecraft/server";

import { STRAFE_RANGE, strafe } from "./strafe.js";

const UNIT_TYPES = ["bench:archer", ...Array.from({ length: 33 }, (_, row) => `bench:absent_${row}`)];
const RANGE = 36;
const FOCUS = 4;
const SWITCH_TICKS = 8;
const PRESSURE_RADIUS = 8;
const BUCKET = 24;
const LONGEST_LIST = 64;

/** @typedef {{ all: Entity[], buckets?: Map<string, Entity[]> }} Snapshot */

/** @type {Map<string, Entity>} */
const movers = new Map();

/**
 * @param {Entity} entity
 * @param {string} key
 */
const stored = (entity, key) => Number(entity.getDynamicProperty(key) ?? 0);

/**
 * @param {Entity} one
 * @param {Entity} other
 */
function distanceSquared(one, other) {
  const a = one.location;
  const b = other.location;
  return (a.x - b.x) ** 2 + (a.y - b.y) ** 2 + (a.z - b.z) ** 2;
}

/**
 * @param {Dimension} dimension
 * @returns {Snapshot}
 */
function takeSnapshot(dimension) {
  /** @type {Map<string, Entity>} */
  const found = new Map();
  const anchors = new Map(dimension.getPlayers().map(({ location }) => [`${location.x >> 5},${location.z >> 5}`, location]));
  for (const location of anchors.values()) {
    for (const monster of dimension.getEntities({ families: ["monster"], location, maxDistance: 96 })) {
      if (monster.isValid) found.set(monster.id, monster);
    }
  }
  const all = [...found.values()];
  if (all.length <= LONGEST_LIST) return { all };
  const buckets = new Map();
  for (const monster of all) {
    const key = `${Math.floor(monster.location.x / BUCKET)},${Math.floor(monster.location.z / BUCKET)}`;
    if (!buckets.has(key)) buckets.set(key, []);
    buckets.get(key).push(monster);
  }
  return { all, buckets };
}

/**
 * @param {Snapshot} snapshot
 * @param {Entity} unit
 */
function candidates({ all, buckets }, unit) {
  if (buckets === undefined) return all;
  const { x, z } = unit.location;
  const reach = Math.ceil(RANGE / BUCKET);
  const near = [];
  for (let i = -reach; i <= reach; i++) {
    for (let j = -reach; j <= reach; j++) {
      for (const monster of buckets.get(`${Math.floor(x / BUCKET) + i},${Math.floor(z / BUCKET) + j}`) ?? []) {
        if (monster.isValid && monster.id !== "") near.push(monster);
      }
    }
  }
  return near;
}

/**
 * @param {Entity} unit
 * @param {Entity[]} monsters
 * @param {number} tick
 */
function updatePressure(unit, monsters, tick) {
  const hurt = tick - stored(unit, "hurtAt") < 100;
  if (!hurt && tick - stored(unit, "pressureAt") < 10) return;
  let count = 0;
  for (const monster of monsters) {
    if (!monster.isValid || monster.dimension.id !== unit.dimension.id) continue;
    if (distanceSquared(unit, monster) <= PRESSURE_RADIUS ** 2) count++;
  }
  const dealt = tick - stored(unit, "hitAt") < 100;
  unit.setDynamicProperty("pressure", Math.min(100, Math.min(15 * count, 60) + (hurt ? 60 : 0) + (dealt ? 20 : 0)));
  unit.setDynamicProperty("pressureAt", tick);
}

/**
 * Chooses a target, and returns the nearest monster within the strafe range.
 * @param {Entity} unit
 * @param {Entity[]} monsters
 * @param {number} tick
 */
function chooseTarget(unit, monsters, tick) {
  const current = unit.getDynamicProperty("target");
  const forced = tick - stored(unit, "forcedAt") < 80 ? unit.getDynamicProperty("forced") : undefined;
  let best, nearest;
  let bestWeight = 0;
  let nearestDistance = STRAFE_RANGE ** 2;
  for (const monster of monsters) {
    if (!monster.isValid) continue;
    const distance = distanceSquared(unit, monster);
    if (distance > RANGE ** 2) continue;
    const { id } = monster;
    const closeness = 1 - distance / RANGE ** 2;
    const weight = (id === forced ? 1e6 + closeness : 100 + 10 * closeness) * (id === current ? FOCUS : 1);
    if (weight > bestWeight) [best, bestWeight] = [id, weight];
    if (distance < nearestDistance) [nearest, nearestDistance] = [monster, distance];
  }
  if (best !== current && tick - stored(unit, "switchedAt") >= SWITCH_TICKS) {
    unit.setDynamicProperty("target", best);
    unit.setDynamicProperty("switchedAt", tick);
  }
  return nearest;
}

/**
 * @param {Entity} unit
 * @param {number} x
 * @param {number} z
 */
function isSafeAhead(unit, x, z) {
  const here = unit.location;
  const scale = 1.3 / (Math.hypot(x, z) || 1);
  const blocks = [0, -1, -3].map((rise) => unit.dimension.getBlock({ x: here.x + x * scale, y: here.y + rise, z: here.z + z * scale }));
  return !blocks.some((block) => block?.typeId === "minecraft:lava") && !blocks.every((block) => block?.isAir);
}

/**
 * @param {Entity} unit
 * @param {Entity | undefined} enemy
 * @param {number} tick
 */
function move(unit, enemy, tick) {
  if (enemy === undefined) return void movers.delete(unit.id);
  const here = unit.location;
  const there = enemy.location;
  const velocity = enemy.getVelocity();
  const footwork = { angle: 0, redrawAt: 0, pace: 0, x: 0, z: 0 };
  const keys = /** @type {(keyof typeof footwork)[]} */ (Object.keys(footwork));
  for (const key of keys) footwork[key] = stored(unit, key);
  strafe(footwork, tick, there.x - here.x, there.z - here.z, Math.hypot(velocity.x, velocity.z), tick - stored(unit, "hurtAt") < 8);
  const movement = unit.getComponent("minecraft:movement");
  const ratio = movement === undefined ? 1 : movement.currentValue / movement.defaultValue;
  const factor = isSafeAhead(unit, footwork.x, footwork.z) ? ratio * (unit.isOnGround ? 1 : 0.65) * (unit.isInWater ? 0.36 : 1) : 0;
  footwork.x *= factor;
  footwork.z *= factor;
  for (const key of keys) unit.setDynamicProperty(key, footwork[key]);

  const moved = (here.x - stored(unit, "lastX")) ** 2 + (here.z - stored(unit, "lastZ")) ** 2;
  const stuck = Math.max(0, stored(unit, "stuck") + (moved < 0.005 ? 5 : -2));
  unit.setDynamicProperty("stuck", stuck % 30);
  unit.setDynamicProperty("lift", stuck >= 30 ? 0.4 : 0);
  unit.setDynamicProperty("lastX", here.x);
  unit.setDynamicProperty("lastZ", here.z);
  unit.setDynamicProperty("commandAt", tick);
  movers.set(unit.id, unit);
}

function pass() {
  const tick = system.currentTick;
  const dimension = world.getDimension("minecraft:overworld");
  const snapshot = takeSnapshot(dimension);
  for (const type of UNIT_TYPES) {
    for (const unit of dimension.getEntities({ type })) {
      if (!unit.isValid) continue;
      const monsters = candidates(snapshot, unit);
      updatePressure(unit, monsters, tick);
      move(unit, chooseTarget(unit, monsters, tick), tick);
    }
  }
}

function drive() {
  const tick = system.currentTick;
  for (const [id, unit] of movers) {
    if (!unit.isValid || unit.hasTag("maid:ride_player") || tick - stored(unit, "commandAt") > 12) {
      movers.delete(id);
      continue;
    }
    const body = unit.getComponent("minecraft:riding")?.entityRidingOn ?? unit;
    const lift = stored(unit, "lift");
    if (lift > 0) unit.setDynamicProperty("lift", 0);
    body.applyImpulse({ x: stored(unit, "x") * 0.454, y: lift, z: stored(unit, "z") * 0.454 });
  }
}

world.afterEvents.entityHurt.subscribe(({ hurtEntity, damageSource: { damagingEntity: attacker } }) => {
  if (!attacker?.isValid || !hurtEntity.isValid) return;
  const tick = system.currentTick;
  const [victimId, attackerId] = [hurtEntity.id, attacker.id];
  for (const entity of hurtEntity.dimension.getEntities({ location: hurtEntity.location, maxDistance: 114 })) {
    const { id, typeId } = entity;
    if (!UNIT_TYPES.includes(typeId)) continue;
    if (id === attackerId) entity.setDynamicProperty("hitAt", tick);
    if (id === victimId) {
      entity.setDynamicProperty("hurtAt", tick);
      entity.setDynamicProperty("forced", attackerId);
      entity.setDynamicProperty("forcedAt", tick);
    }
  }
});

world.afterEvents.worldLoad.subscribe(() => {
  system.runInterval(pass, 5);
  system.runInterval(drive, 1);
});
