// The engine's reasons, in the content log. `/scriptevent NS:trace on` starts them, and `off` stops them.

import { system } from "@minecraft/server";

import { entityIds } from "./actors.js";
import { namespace } from "./config.js";
import { REASON_TEXTS } from "./generated/constants.js";
import * as report from "./generated/reports.js";

let tracing = false;

/**
 * @param {number} actor
 * @param {number} reason
 * @param {number} other
 * @param {number} a
 * @param {number} b
 * @param {number} c
 */
export function trace(actor, reason, other, a, b, c) {
  /** @param {number} figure */
  const rounded = (figure) => String(Math.round(figure * 10) / 10);
  /** @type {Record<string, string>} */
  const values = { other: `#${entityIds[other] ?? "?"}`, a: rounded(a), b: rounded(b), c: rounded(c) };
  const text = REASON_TEXTS[reason].replace(/\{(\w+)\}/g, (_, key) => values[key]);
  console.info(`[${namespace}:trace] #${entityIds[actor]} ${text}`);
}

/** Tells a new engine whether to trace. */
export function resumeTrace() {
  report.tracing(tracing);
}

export function watchTrace() {
  system.afterEvents.scriptEventReceive.subscribe(
    (event) => {
      if (event.id !== `${namespace}:trace`) return;
      tracing = event.message.trim() !== "off";
      resumeTrace();
    },
    { namespaces: [namespace] },
  );
}
