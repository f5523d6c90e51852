// Items, field by field.

import { EnchantmentType, ItemLockMode, ItemStack, Potions } from "@minecraft/server";

import { stacksIn } from "./world.js";

/**
 * @typedef {object} Fields
 * @property {string} type
 * @property {number} count
 * @property {number} damage
 * @property {string} name
 * @property {string[]} lore
 * @property {{ type: string, level: number }[]} enchantments
 * @property {{ effect: string, delivery: string } | null} potion
 * @property {number[] | null} dye
 */

/**
 * An item's fields, whether it is seen to have more than those, and the types of the items in it.
 * @param {ItemStack} stack
 */
export function readItem(stack) {
  const durability = stack.getComponent("minecraft:durability");
  const potion = stack.getComponent("minecraft:potion");
  const color = stack.getComponent("minecraft:dyeable")?.color;
  const lore = stack.getRawLore();
  const enchantments = stack.getComponent("minecraft:enchantable")?.getEnchantments() ?? [];
  /** @type {Fields} */
  const fields = {
    type: stack.typeId,
    count: stack.amount,
    damage: durability?.damage ?? 0,
    name: stack.nameTag ?? "",
    lore: lore.flatMap((line) => line.text ?? []),
    enchantments: enchantments.map(({ type, level }) => ({ type: type.id, level })),
    potion: potion ? { effect: potion.potionEffectType.id, delivery: potion.potionDeliveryType.id } : null,
    dye: color ? [color.red, color.green, color.blue] : null,
  };
  const stackable = stack.isStackable;
  const bundle = stack.getComponent("minecraft:inventory")?.container;
  const holds = stacksIn(bundle).map((inner) => inner.stack.typeId);
  const copy = tryToBuild(fields);
  if (copy === undefined) return { type: fields.type, count: fields.count, holds, stackable, opaque: true };
  // Two items stack only if all their data is the same, even what a script cannot read.
  const differs = stackable ? !copy.isStackableWith(stack) : hasOtherState(stack) || durability?.unbreakable;
  return { ...fields, holds, stackable, opaque: differs || fields.lore.length < lore.length };
}

/**
 * The game holds names and enchantments that it does not let a script set.
 * @param {Fields} fields
 */
function tryToBuild(fields) {
  try {
    return buildItem(fields);
  } catch {
    return undefined;
  }
}

/** @param {ItemStack} stack */
function hasOtherState(stack) {
  const lists = [stack.getCanDestroy(), stack.getCanPlaceOn(), stack.getDynamicPropertyIds()];
  return stack.keepOnDeath || stack.lockMode !== ItemLockMode.none || lists.some((list) => list.length > 0);
}

/** @param {Fields} fields */
export function buildItem({ type, count, damage, name, lore, enchantments, potion, dye }) {
  const stack = potion ? Potions.resolve(potion.effect, potion.delivery) : new ItemStack(type, count);
  if (name !== "") stack.nameTag = name;
  if (lore.length > 0) stack.setLore(lore);
  const durability = damage > 0 ? stack.getComponent("minecraft:durability") : undefined;
  if (durability) durability.damage = damage;
  for (const { type, level } of enchantments) {
    stack.getComponent("minecraft:enchantable")?.addEnchantment({ type: new EnchantmentType(type), level });
  }
  if (dye) {
    const dyeable = stack.getComponent("minecraft:dyeable");
    if (dyeable) dyeable.color = { red: dye[0], green: dye[1], blue: dye[2] };
  }
  return stack;
}
