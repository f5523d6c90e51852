// The numbers that the engine keeps with an entity: where it is with its skills and its brain.

import { system } from "@minecraft/server";

import { dimensionIds, entities, entityIds } from "../actors.js";
import { namespace } from "../config.js";
import * as report from "../generated/reports.js";

const PROPERTY = `${namespace}:tactics`;

/** @type {number[]} */
const data = [];

/** @param {number} value */
export function datum(value) {
  data.push(value);
}

/** @param {number} actor */
export function store(actor) {
  const text = data.splice(0).join(" ");
  entities[actor].setDynamicProperty(PROPERTY, text);
}

/**
 * @param {number} actor
 * @param {number} dimension
 */
export function recall(actor, dimension) {
  const saved = entities[actor].getDynamicProperty(PROPERTY);
  const following = entities[actor].getProperty(`${namespace}:order`) === "follow";
  const [id, place, tick] = [entityIds[actor], dimensionIds[dimension], system.currentTick];
  for (const character of (id + place).split("")) report.datum(character.charCodeAt(0));
  for (const word of typeof saved === "string" ? saved.split(" ") : []) report.datum(Number(word) || 0);
  report.recalled(actor, tick, id.length, place.length, following);
}
