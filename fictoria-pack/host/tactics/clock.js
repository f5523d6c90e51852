// The gates and events of a hand-written entity's clock tracks.

import { entities } from "../actors.js";
import { names, namespace } from "../config.js";
import * as report from "../generated/reports.js";

/**
 * @param {number} actor
 * @param {number} tracks
 */
export function readGates(actor, tracks) {
  const entity = entities[actor];
  let declared = 0;
  let open = 0;
  for (let track = 1; tracks >> track !== 0; track++) {
    const value = (tracks >> track) & 1 ? entity.getProperty(`dm:clock_time_${track}`) : undefined;
    if (value !== undefined) declared |= 1 << track;
    if (value === "on" || value === true) open |= 1 << track;
  }
  const tags = entity.getTags();
  report.gates(actor, tags.includes("dm_has_target"), tags.includes("dm_skill_on"), declared, open);
}

/**
 * @param {number} actor
 * @param {number} event
 * @param {number} track
 */
export function beat(actor, event, track) {
  try {
    entities[actor].triggerEvent(names[event]);
  } catch (error) {
    if (!String(error).includes("does not exist")) throw error;
    report.beatFailed(actor, track);
  }
}

/**
 * @param {number} kind
 * @param {number} track
 */
export function warnOfBreaker(kind, track) {
  const event = track === 0 ? "dm_scores" : `dm_scores_${track}`;
  console.warn(`[${namespace}] ${names[kind]} has no event ${event}, so that clock track is off until the next reload`);
}
