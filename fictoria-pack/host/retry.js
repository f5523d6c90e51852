// Work that must not be dropped because one call of it threw.

import { system } from "@minecraft/server";

import { logOnce } from "./log.js";

const RETRY_TICKS = 20;

/**
 * Does something now, and again each second until it does not throw. Doing it twice must be harmless.
 * @param {string} what
 * @param {() => void} work
 */
export function insist(what, work) {
  try {
    work();
  } catch (error) {
    logOnce(what, error);
    soon(what, work);
  }
}

/**
 * Like `insist`, but starts in a second.
 * @param {string} what
 * @param {() => void} work
 */
export function soon(what, work) {
  system.runTimeout(() => insist(what, work), RETRY_TICKS);
}
