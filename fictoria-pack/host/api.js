// What an author's script imports. `fictoria.d.ts` describes each function.

/** @import { Entity } from "@minecraft/server" */
/** @import * as Api from "./fictoria.js" */

import { actors, entities, nameNumber } from "./actors.js";
import { names } from "./config.js";
import { absorb } from "./engine.js";
import { Request } from "./generated/constants.js";
import * as report from "./generated/reports.js";
import { meet } from "./strikes.js";
import { drivers, factors } from "./tactics/custom.js";

export { giveOrder as order } from "./keeping/index.js";
export { on } from "./scripting/events.js";

/**
 * @param {Entity} unit
 * @param {number} request
 * @returns {number} The engine's answer, or -1 for none.
 */
function ask(unit, request, name = "", other = -1) {
  const actor = actors.get(unit.id);
  if (actor === undefined) return -1;
  report.request(actor, request, nameNumber(name), other);
  return absorb();
}

/** @type {typeof Api.pressureOf} */
export function pressureOf(unit) {
  const pressure = ask(unit, Request.Pressure);
  return pressure < 0 ? undefined : pressure;
}

/** @type {typeof Api.targetOf} */
export const targetOf = (unit) => entities[ask(unit, Request.Target)];

/** @type {typeof Api.stateOf} */
export const stateOf = (unit) => names[ask(unit, Request.State)];

/** @type {typeof Api.phaseOf} */
export const phaseOf = (unit) => names[ask(unit, Request.Phase)];

/** @type {typeof Api.isUsing} */
export const isUsing = (unit, skill) => ask(unit, Request.Using, skill) > 0;

/** @type {typeof Api.attack} */
export const attack = (unit, target) => actors.has(unit.id) && ask(unit, Request.Attack, "", actors.get(target.id) ?? meet(target)) > 0;

/** @type {typeof Api.useSkill} */
export const useSkill = (unit, skill) => ask(unit, Request.UseSkill, skill) > 0;

/** @type {typeof Api.enterState} */
export const enterState = (unit, state) => ask(unit, Request.EnterState, state) > 0;

/** @type {typeof Api.defineDriver} */
export const defineDriver = (name, driver) => void drivers.set(name, driver);

/** @type {typeof Api.defineFactor} */
export const defineFactor = (name, factor) => void factors.set(name, factor);
