// What the engine can ask to have read. A fact about something that is not there is undefined.

/** @import { Entity, ItemStack as Stack } from "@minecraft/server" */
/** @import { Point } from "./world.js" */

import { ItemStack, PlayerPermissionLevel, world } from "@minecraft/server";

import { actors } from "../actors.js";
import { namespace } from "../config.js";
import { readItem } from "./items.js";
import { CARRIER, COMMAND_ITEM, isBall, packedTag, readPacked, readRecord, readValue, structureName } from "./store.js";
import { find, findPlayer, inventoryOf, point, stacksOf, vector } from "./world.js";

/** @param {Entity} entity */
function placeOf(entity) {
  return { dimension: entity.dimension.id, at: point(entity.location) };
}

/** @param {Entity | undefined} entity */
function mountOf(entity) {
  return entity?.getComponent("minecraft:riding")?.entityRidingOn;
}

/**
 * @param {number} slot
 * @param {Stack | undefined} stack
 */
function ballIn(slot, stack) {
  const type = stack?.typeId;
  return stack && type && isBall(type) ? { slot, type, ...readValue(stack, "token") } : undefined;
}

/** @type {Record<string, (of: string, more: any) => unknown>} */
export const facts = {
  player(id) {
    const player = findPlayer(id);
    if (player === undefined) return undefined;
    const operator = player.playerPermissionLevel === PlayerPermissionLevel.Operator;
    return { id, operator, slot: player.selectedSlotIndex, ...placeOf(player) };
  },

  players: () => world.getAllPlayers().map((player) => ({ id: player.id, ...placeOf(player) })),

  /** A player's name. */
  online: (id) => findPlayer(id)?.name,

  unit(id) {
    const entity = find(id);
    if (entity === undefined) return undefined;
    const tags = entity.getTags();
    const health = entity.getComponent("minecraft:health");
    const tameable = entity.getComponent("minecraft:tameable");
    const owner = tameable?.tamedToPlayerId;
    return {
      id,
      actor: actors.get(id),
      type: entity.typeId,
      name: entity.nameTag,
      ...placeOf(entity),
      owner,
      ownerName: owner && findPlayer(owner)?.name,
      tameable: tameable !== undefined,
      health: health?.currentValue,
      maxHealth: health?.effectiveMax,
      variant: entity.getComponent("minecraft:variant")?.value,
      markVariant: entity.getComponent("minecraft:mark_variant")?.value,
      skin: entity.getComponent("minecraft:skin_id")?.value,
      tags,
      packed: readPacked(tags),
      stamp: readValue(entity, "stamp"),
      orders: readValue(entity, "orders"),
      settling: readValue(entity, "settling"),
      obeying: entity.getProperty(`${namespace}:order`),
    };
  },

  obeying(id) {
    const entity = find(id);
    return entity && { order: entity.getProperty(`${namespace}:order`), name: entity.nameTag, type: entity.typeId };
  },

  owner: (id) => find(id)?.getComponent("minecraft:tameable")?.tamedToPlayerId,

  place(id) {
    const entity = find(id);
    return entity && { ...placeOf(entity), riding: mountOf(entity) !== undefined };
  },

  /** The carrier that a unit rides, and what that rides. */
  carrier(id) {
    const mount = mountOf(find(id));
    return mount?.typeId === CARRIER ? { id: mount.id, on: mountOf(mount)?.id } : undefined;
  },

  items: (id) => stacksOf(id).map(({ slot, stack }) => ({ slot, ...readItem(stack) })),

  slots: (id) => stacksOf(id).map(({ slot }) => slot),

  freeSlot: (id) => inventoryOf(find(id))?.firstEmptySlot(),

  /** A quick look, which misses a command item that has been renamed. */
  hasCommand: (id) => ({ has: inventoryOf(find(id))?.contains(new ItemStack(COMMAND_ITEM)) }),

  commandSlots: (id) => stacksOf(id).flatMap(({ slot, stack }) => (stack.typeId === COMMAND_ITEM ? [slot] : [])),

  ball: (id, /** @type {number} */ slot) => ballIn(slot, inventoryOf(find(id))?.getItem(slot)),

  ballRecord(id, /** @type {number} */ slot) {
    const stack = inventoryOf(find(id))?.getItem(slot);
    return stack && readRecord(stack, "");
  },

  balls(id) {
    const player = find(id);
    const balls = stacksOf(id).flatMap(({ slot, stack }) => ballIn(slot, stack) ?? []);
    return { balls, free: inventoryOf(player)?.firstEmptySlot(), health: player?.getComponent("minecraft:health")?.currentValue };
  },

  record: (key) => readRecord(world, key),

  structure: (key) => ({ exists: world.structureManager.get(structureName(key)) !== undefined }),

  ceiling: (dimension) => world.getDimension(dimension).heightRange.max,

  near(_, /** @type {[string, Point, number]} */ [dimension, at, maxDistance]) {
    return world.getDimension(dimension).getEntities({ location: vector(at), maxDistance }).map(({ id }) => id);
  },

  packed(key, /** @type {[number, string]} */ [serial, dimension]) {
    return world.getDimension(dimension).getEntities({ tags: [packedTag(key, serial)] }).map(({ id }) => id);
  },

  block(id, /** @type {Point} */ [x, y, z]) {
    const dimension = world.getDimension(id);
    const { min, max } = dimension.heightRange;
    const block = y >= min && y < max && dimension.isChunkLoaded({ x, y, z }) ? dimension.getBlock({ x, y, z }) : undefined;
    if (block === undefined) return undefined;
    const type = block.typeId;
    if (type === "minecraft:air") return { type };
    // A script cannot ask whether a block is solid, but a search for solid blocks passes over the rest.
    const options = { maxDistance: 2, includeLiquidBlocks: false, includePassableBlocks: false };
    const hit = dimension.getBlockFromRay({ x: x + 0.5, y: y + 0.999, z: z + 0.5 }, { x: 0, y: -1, z: 0 }, options);
    return { type, solid: hit?.block.y === y };
  },
};
