// Shows the engine's menus. A button stands for a request, which is decided afresh when it is pressed.

/** @import { Request } from "./desk.js" */
/** @import { Message } from "./text.js" */

import { ActionFormData, FormCancelationReason, FormRejectError } from "@minecraft/server-ui";

import { logOnce } from "../log.js";
import { raw } from "./text.js";
import { findPlayer } from "./world.js";

/** The players who have one of our forms open. @type {Set<string>} */
const reading = new Set();

/**
 * @param {string} id The player's.
 * @param {Message} title
 * @param {Message[]} body
 * @param {[Message, Request][]} buttons
 * @param {Request} cause The request that made the form.
 * @param {(request: Request) => void} submit
 */
export function show(id, title, body, buttons, cause, submit) {
  const player = findPlayer(id);
  if (player === undefined || reading.has(id)) return;
  const form = new ActionFormData().title(raw(title));
  if (body.length > 0) form.body(raw(["+", ...body]));
  for (const [label] of buttons) form.button(raw(label));
  const answer = form.show(player);
  reading.add(id);
  answer
    .finally(() => reading.delete(id))
    .then(({ selection, cancelationReason }) => {
      if (selection !== undefined) submit({ ...buttons[selection][1], player: id });
      else if (cancelationReason === FormCancelationReason.UserBusy) submit({ ...cause, busy: true });
    })
    .catch((error) => {
      // A form is rejected when its player leaves.
      if (!(error instanceof FormRejectError)) logOnce("a form", error);
    });
}
