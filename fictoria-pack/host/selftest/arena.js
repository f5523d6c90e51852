// The self-test's glass floor in the sky, and whatever the probes put on it.

/** @import { Dimension, Entity, Player, Vector3 } from "@minecraft/server" */

import { BlockVolume, system, world } from "@minecraft/server";

import { namespace } from "../config.js";

/** The probe's type id, and the name of the structure that holds one. */
export const PROBE = `${namespace}:selftest_probe`;
/** The world property that says where the floor is, until it has been cleared away. */
const SITE = `${namespace}:selftest1`;
const RADIUS = 12;
const HEIGHT = 8;
const FLOOR = "minecraft:glass";

/** @param {number} ticks */
export const wait = (ticks) => system.waitTicks(ticks);

/** @param {Vector3} centre @param {number} height */
function box({ x, y, z }, height) {
  return new BlockVolume({ x: x - RADIUS, y: y - 1, z: z - RADIUS }, { x: x + RADIUS, y: y - 1 + height, z: z + RADIUS });
}

/** @param {Dimension} dimension @param {Vector3} centre */
function sweep(dimension, { x, y, z }) {
  const within = { location: { x: x - RADIUS, y: y - 1, z: z - RADIUS }, volume: { x: 2 * RADIUS, y: HEIGHT, z: 2 * RADIUS } };
  for (const query of [{ type: PROBE }, { type: "minecraft:item", ...within }, { type: "minecraft:arrow", ...within }]) {
    for (const entity of dimension.getEntities(query)) entity.remove();
  }
  if (world.structureManager.get(PROBE)) world.structureManager.delete(PROBE);
}

export function isStanding() {
  return world.getDynamicProperty(SITE) !== undefined;
}

/** Takes away what a self-test left, however it ended. While that is not loaded, it keeps trying. */
export function clearAway() {
  try {
    if (!isStanding()) return;
    const { dimension: id, ...centre } = JSON.parse(String(world.getDynamicProperty(SITE)));
    const dimension = world.getDimension(id);
    dimension.fillBlocks(box(centre, 0), "minecraft:air", { blockFilter: { includeTypes: [FLOOR] } });
    sweep(dimension, centre);
    world.setDynamicProperty(SITE);
  } catch {
    system.runTimeout(clearAway, 100);
  }
}

export class Arena {
  /** @type {(() => void)[]} */
  #undo = [];

  /** Lays the floor in the first empty air above a player. @param {Player} player */
  constructor(player) {
    const { dimension, location } = player;
    const centre = { x: Math.floor(location.x), y: Math.floor(location.y) + 12, z: Math.floor(location.z) };
    for (; ; centre.y += 4) {
      if (centre.y + HEIGHT >= dimension.heightRange.max) throw new Error("there is no open air above you");
      if (!dimension.containsBlock(box(centre, HEIGHT), { excludeTypes: ["minecraft:air"] })) break;
    }
    this.player = player;
    this.dimension = dimension;
    this.centre = centre;
    world.setDynamicProperty(SITE, JSON.stringify({ dimension: dimension.id, ...centre }));
    dimension.fillBlocks(box(centre, 0), FLOOR);
  }

  /** A point over the floor. @param {number} x */
  at(x, z = 0, y = 0) {
    return { x: this.centre.x + 0.5 + x, y: this.centre.y + y, z: this.centre.z + 0.5 + z };
  }

  /** A new probe, with these of its component groups. @param {number} x @param {string[]} groups */
  async spawn(x, ...groups) {
    const probe = this.dimension.spawnEntity(PROBE, this.at(x));
    this.#undo.push(() => probe.isValid && probe.remove());
    for (const group of groups) probe.triggerEvent(`${namespace}:${group}`);
    await wait(3);
    return probe;
  }

  /**
   * Subscribes until this probe is over.
   * @template T
   * @param {{ subscribe(handler: (event: T) => void): unknown, unsubscribe(handler: (event: T) => void): void }} signal
   * @param {(event: T) => void} handler
   */
  listen(signal, handler) {
    signal.subscribe(handler);
    this.#undo.push(() => signal.unsubscribe(handler));
  }

  /** The ticks until one probe strikes another, or -1 if it does not in time. @param {Entity} attacker @param {Entity} victim */
  async ticksToBlow(attacker, victim, most = 60) {
    let struck = false;
    this.listen(world.afterEvents.entityHitEntity, (event) => {
      struck ||= event.damagingEntity.id === attacker.id && event.hitEntity.id === victim.id;
    });
    for (let ticks = 1; ticks <= most; ticks++) {
      await wait(1);
      if (struck) return ticks;
    }
    return -1;
  }

  /** Empties the floor for the next probe. */
  reset() {
    for (const undo of this.#undo.splice(0).reverse()) undo();
    sweep(this.dimension, this.centre);
  }
}
