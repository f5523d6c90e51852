// The engine's reasons, in the content log. `/scriptevent NS:trace on` starts them, and `off` stops them.

import { system } from "@minecraft/server";

import { entityIds } from "./actors.js";
import { names, namespace } from "./config.js";
import { REASON_TEXTS } from "./generated/constants.js";
import * as report from "./generated/reports.js";
import { decided } from "./hooks.js";

let tracing = false;
let decisionsWanted = false;

/**
 * @param {number} actor
 * @param {number} reason
 * @param {number} other
 * @param {number} a
 * @param {number} b
 * @param {number} c
 */
export function trace(actor, reason, other, a, b, c) {
  if (decisionsWanted) decided.emit({ actor, reason, other, a, b, c });
  if (!tracing) return;
  /** @param {number} figure */
  const rounded = (figure) => String(Math.round(figure * 10) / 10);
  /** @type {Record<string, string>} */
  const values = {
    other: `#${entityIds[other] ?? "?"}`,
    a: rounded(a),
    b: rounded(b),
    c: rounded(c),
    // A figure may stand for an actor or a name.
    ally: `#${entityIds[a] ?? "?"}`,
    name: names[a],
    why: names[b],
  };
  const text = REASON_TEXTS[reason].replace(/\{(\w+)\}/g, (_, key) => values[key]);
  console.info(`[${namespace}:trace] #${entityIds[actor]} ${text}`);
}

/** Tells a new engine whether to trace. */
export function resumeTrace() {
  report.tracing(tracing || decisionsWanted);
}

/**
 * Starts or stops the hook `decided`.
 * @param {boolean} wanted
 */
export function wantDecisions(wanted) {
  decisionsWanted = wanted;
  resumeTrace();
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
