// The mobs of a battle with their last positions, and a flat grid over the enemies.

/** @import { Entity } from "@minecraft/server" */
/** @import { Footwork } from "./strafe.js" */

import { STRAFE_RANGE, newFootwork, strafe } from "./strafe.js";

const CELL = 8;
const SIDE = 64;
const heads = new Int32Array(SIDE * SIDE);

export class Mob {
  x = 0;
  y = 0;
  z = 0;
  speed = 0;
  /** The next enemy in its cell, as an index plus one. */
  next = 0;
  seenAt = 0;
  hurtAt = -1000;
  hitAt = -1000;
  switchedAt = 0;
  pressure = 0;
  moving = false;
  /** @type {Mob | undefined} */
  target;
  /** @type {Mob | undefined} */
  attacker;
  /** @type {Footwork} */
  footwork = newFootwork();
  impulse = { x: 0, y: 0, z: 0 };

  /** @param {Entity} entity */
  constructor(entity) {
    this.entity = entity;
    this.locate();
  }

  locate() {
    const { x, y, z } = this.entity.location;
    const dx = x - this.x;
    const dz = z - this.z;
    this.speed = Math.min(1, Math.sqrt(dx * dx + dz * dz) / 5);
    this.x = x;
    this.y = y;
    this.z = z;
  }

  /**
   * @param {Mob | undefined} enemy
   * @param {number} tick
   */
  steer(enemy, tick) {
    this.moving = enemy !== undefined && distanceSquared(this, enemy) < STRAFE_RANGE * STRAFE_RANGE;
    if (enemy === undefined || !this.moving) return;
    strafe(this.footwork, tick, enemy.x - this.x, enemy.z - this.z, enemy.speed, tick - this.hurtAt < 8);
    // On the ground, this share of a velocity is lost on each tick.
    this.impulse.x = this.footwork.x * 0.454;
    this.impulse.z = this.footwork.z * 0.454;
  }
}

/**
 * @param {Mob} a
 * @param {Mob} b
 */
export function distanceSquared(a, b) {
  const dx = a.x - b.x;
  const dy = a.y - b.y;
  const dz = a.z - b.z;
  return dx * dx + dy * dy + dz * dz;
}

/** @type {Mob[]} */
let indexed = [];

/** @param {Mob[]} enemies */
export function index(enemies) {
  indexed = enemies;
  heads.fill(0);
  for (let i = 0; i < enemies.length; i++) {
    const enemy = enemies[i];
    const cell = (Math.floor(enemy.x / CELL) & (SIDE - 1)) * SIDE + (Math.floor(enemy.z / CELL) & (SIDE - 1));
    enemy.next = heads[cell];
    heads[cell] = i + 1;
  }
}

/** How many enemies the last `survey` found within one cell's width. */
export let crowd = 0;

/**
 * The nearest enemy within a range, found ring by ring.
 * @param {Mob} unit
 * @param {number} range
 */
export function survey(unit, range) {
  const { x, y, z } = unit;
  const column = Math.floor(x / CELL);
  const row = Math.floor(z / CELL);
  let nearest;
  let best = range * range;
  let count = 0;
  for (let ring = 0; ring < 2 || ((ring - 1) * CELL) ** 2 < best; ring++) {
    for (let i = -ring; i <= ring; i++) {
      const step = i === -ring || i === ring ? 1 : 2 * ring;
      const base = ((column + i) & (SIDE - 1)) * SIDE;
      for (let j = -ring; j <= ring; j += step) {
        for (let link = heads[base + ((row + j) & (SIDE - 1))]; link !== 0; ) {
          const enemy = indexed[link - 1];
          const dx = enemy.x - x;
          const dy = enemy.y - y;
          const dz = enemy.z - z;
          const distance = dx * dx + dy * dy + dz * dz;
          if (distance < CELL * CELL) count++;
          if (distance < best) {
            best = distance;
            nearest = enemy;
          }
          link = enemy.next;
        }
      }
    }
  }
  crowd = count;
  return nearest;
}
