// The steps of a plan that change the world. One that cannot do its work throws.

/** @import { Entity } from "@minecraft/server" */
/** @import { Fields } from "./items.js" */
/** @import { Message } from "./text.js" */
/** @import { Point } from "./world.js" */

import { ItemStack, ItemTypes, StructureSaveMode, world } from "@minecraft/server";

import { namespace, pets } from "../config.js";
import { logOnce } from "../log.js";
import { buildItem } from "./items.js";
import * as store from "./store.js";
import { raw } from "./text.js";
import { find, findPlayer, inventoryOf, must, vector } from "./world.js";

/** What the last `spawn` made, which later steps call "new". @type {Entity | undefined} */
let spawned;

/** @param {string} id */
function entity(id) {
  return must(id === "new" ? spawned : find(id), "such entity");
}

/** @param {string} id */
function inventory(id) {
  return must(inventoryOf(entity(id)), "inventory");
}

/** @param {string[]} name Its parts, without the namespace. */
function ownItem(...name) {
  return new ItemStack(`${namespace}:${name.join("")}`);
}

/**
 * Takes a stack out of a slot and gives it to `receive`. If that fails, the stack goes back.
 * @param {string} id
 * @param {number} slot
 * @param {(stack: ItemStack) => void} receive
 */
function takeOut(id, slot, receive) {
  const container = inventory(id);
  const stack = must(container.getItem(slot), "item in the slot");
  container.setItem(slot);
  try {
    receive(stack);
  } catch (error) {
    container.setItem(slot, stack);
    throw error;
  }
}

/**
 * @param {ItemStack} stack
 * @param {Entity} at
 */
function dropAt(stack, at) {
  at.dimension.spawnItem(stack, at.location);
}

/** @type {Record<string, (...parts: any[]) => void>} */
export const steps = {
  tell: (/** @type {string} */ id, /** @type {Message} */ message) => findPlayer(id)?.sendMessage(raw(message)),

  sound: (name, dimension, /** @type {Point} */ at) => world.getDimension(dimension).playSound(name, vector(at)),

  saveEntry: store.writeEntry,

  storeRecord: (key, parts) => store.writeRecord(world, key, parts),

  clearStore(key) {
    if (world.structureManager.get(store.structureName(key))) world.structureManager.delete(store.structureName(key));
    store.writeRecord(world, key, []);
  },

  saveStructure(key, dimension, /** @type {Point} */ cell) {
    const options = { includeBlocks: false, includeEntities: true, saveMode: StructureSaveMode.World };
    world.structureManager.createFromWorld(store.structureName(key), world.getDimension(dimension), vector(cell), vector(cell), options);
  },

  placeStructure(key, dimension, /** @type {Point} */ cell) {
    const options = { includeBlocks: false, includeEntities: true };
    world.structureManager.place(store.structureName(key), world.getDimension(dimension), vector(cell), options);
  },

  /** Keeps the chunks around a cell loaded, in place of any that were. With no arguments, lets them go. */
  keepLoaded(dimension, /** @type {Point | undefined} */ cell, /** @type {number} */ radius) {
    const areas = world.tickingAreaManager;
    if (areas.hasTickingArea(store.RECALL_AREA)) areas.removeTickingArea(store.RECALL_AREA);
    if (cell === undefined) return;
    const [from, to] = [-radius, radius].map((step) => vector([cell[0] + step, cell[1], cell[2] + step]));
    areas.createTickingArea(store.RECALL_AREA, { dimension: world.getDimension(dimension), from, to }).catch((error) => logOnce("loading a far chunk", error));
  },

  spawn(type, dimension, /** @type {Point} */ at) {
    spawned = undefined;
    spawned = world.getDimension(dimension).spawnEntity(type === "carrier" ? store.CARRIER : type, vector(at));
  },

  /** Removes an entity, if it is there, so that it drops nothing. */
  discard(id) {
    const doomed = id === "new" ? spawned : find(id);
    inventoryOf(doomed)?.clearAll();
    doomed?.remove();
  },

  set: (id, name, value) => store.writeValue(entity(id), name, value),

  tag: (id, tag, on) => void (on ? entity(id).addTag(tag) : entity(id).removeTag(tag)),

  pack: (id, key, serial) => void entity(id).addTag(store.packedTag(key, serial)),

  /** The tag goes last, so that whatever a failure leaves stored is cleared at the next look. */
  unpack(id, key) {
    steps.clearStore(key);
    for (const tag of entity(id).getTags().filter(store.isPackedTag)) entity(id).removeTag(tag);
  },

  obey: (id, order) => entity(id).triggerEvent(`${namespace}:order_${order}`),

  teleport(id, dimension, /** @type {Point} */ to) {
    entity(id).teleport(vector(to), { dimension: world.getDimension(dimension), keepVelocity: false });
  },

  tame(id, owner) {
    const tameable = must(entity(id).getComponent("minecraft:tameable"), "tameable component");
    if (!tameable.tame(must(findPlayer(owner), "owner"))) throw new Error("the unit would not be tamed");
  },

  /** Gives a new entity a record's name and looks. */
  dress(id, record) {
    const { tameEvent, looks } = pets[record.type];
    const events = Object.entries(looks).map(([look, byValue]) => byValue[record[look]]);
    entity(id).nameTag = record.name;
    // Whether `tame` fires the tame event is not documented.
    for (const event of [tameEvent, ...events]) if (event) entity(id).triggerEvent(event);
  },

  setHealth: (id, health) => void must(entity(id).getComponent("minecraft:health"), "health").setCurrentValue(health),

  mount(rider, mount) {
    if (!entity(mount).getComponent("minecraft:rideable")?.addRider(entity(rider))) throw new Error("there is no seat");
  },

  /** Parts an entity from its riders and from its mount, which is removed if it is a carrier. */
  dismount(id) {
    const rider = entity(id);
    const mount = rider.getComponent("minecraft:riding")?.entityRidingOn;
    rider.getComponent("minecraft:rideable")?.ejectRiders();
    mount?.getComponent("minecraft:rideable")?.ejectRider(rider);
    if (mount?.typeId === store.CARRIER) mount.remove();
  },

  /** Puts a new item of the project in a slot, or empties it. */
  setItem: (id, slot, /** @type {string | undefined} */ name) => inventory(id).setItem(slot, name ? ownItem(name) : undefined),

  clearItems: (id) => inventoryOf(find(id))?.clearAll(),

  /** An item whose add-on has left the world is left out, as the game would leave it out of a chest. */
  rebuildItem(id, /** @type {Fields & { slot: number }} */ fields) {
    if (ItemTypes.get(fields.type) !== undefined) inventory(id).setItem(fields.slot, buildItem(fields));
  },

  drop: (id, slot, near) => takeOut(id, slot, (stack) => dropAt(stack, entity(near))),

  /** Moves a stack to another entity's inventory if that is loaded and has room, or else to the ground. */
  handOver(id, slot, heir) {
    const container = inventoryOf(find(heir));
    const free = container?.firstEmptySlot();
    takeOut(id, slot, (stack) => (free === undefined ? dropAt(stack, entity(id)) : container?.setItem(free, stack)));
  },

  fillBall(id, slot, /** @type {string[]} */ name, token, parts) {
    const ball = ownItem(...name);
    store.writeValue(ball, "token", token);
    store.writeRecord(ball, "", parts);
    inventory(id).setItem(slot, ball);
  },

  labelBall(id, slot, /** @type {string} */ name, /** @type {Message[]} */ lines) {
    const ball = inventory(id).getSlot(slot);
    if (name !== "") ball.nameTag = `§r${name}`;
    ball.setLore(lines.map(raw));
  },

  retypeBall(id, slot, /** @type {string[]} */ name) {
    const old = must(inventory(id).getItem(slot), "ball");
    const ball = ownItem(...name);
    for (const property of old.getDynamicPropertyIds()) ball.setDynamicProperty(property, old.getDynamicProperty(property));
    ball.setLore(old.getRawLore());
    ball.nameTag = old.nameTag;
    inventory(id).setItem(slot, ball);
  },
};
