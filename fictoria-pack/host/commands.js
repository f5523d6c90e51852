// Carries out a batch of the engine's commands. One that throws does not stop the rest.

import * as actions from "./actions.js";
import { entities, forget, recycle } from "./actors.js";
import { run } from "./generated/commands.js";
import * as report from "./generated/reports.js";
import { logOnce } from "./log.js";
import * as senses from "./senses.js";
import { setSlot, tagSlot } from "./slots.js";
import { damage } from "./strikes.js";
import { handlers as tactics } from "./tactics/index.js";
import { trace } from "./trace.js";

/** @type {import("./generated/commands.js").Handlers} */
const handlers = { ...senses, ...actions, ...tactics, setSlot, tagSlot, damage, trace, forget, recycle };

/**
 * @param {unknown} error
 * @param {string} command
 * @param {number} actor The entity that the command was for, or -1.
 */
function failed(error, command, actor) {
  if (actor >= 0 && entities[actor]?.isValid !== true) report.gone(actor);
  else logOnce(`${command} failed`, error);
}

/** @param {Float64Array} commands */
export function carryOut(commands) {
  run(commands, handlers, failed);
}
