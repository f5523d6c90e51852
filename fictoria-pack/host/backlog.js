// Spreads the work of a flood of events, as when an army loads at once, over the following ticks.

import { BACKLOG_SHARE, EVENTS_A_TICK } from "./generated/constants.js";

/** @type {[(subject: any) => void, unknown][]} */
const waiting = [];
/** The first tick has no room: starting the script takes calls enough. */
let allowance = 0;

/**
 * Handles something now if this tick has room, or else after all that already waits.
 * @template T
 * @param {(subject: T) => void} handle It must not throw. An entity may have gone by then.
 * @param {T} subject
 */
export function inTurn(handle, subject) {
  if (allowance > 0 && waiting.length === 0) {
    allowance--;
    handle(subject);
  } else {
    waiting.push([handle, subject]);
  }
}

/** Uses what is left of a tick's room, and makes room for the next. */
export function workOffBacklog() {
  if (waiting.length > 0) for (const [handle, subject] of waiting.splice(0, allowance)) handle(subject);
  allowance = EVENTS_A_TICK + Math.floor(waiting.length * BACKLOG_SHARE);
}
