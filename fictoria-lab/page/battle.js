// The recording, arranged so that any tick can be looked up at once.

/** @import { About, Changes, RawTrack, Reason, Recording } from "./recording.js" */

import { valueAt } from "replay/parts.js";

const STEPS_A_BLOCK = 16;
/** Tracks are indexed by stretches of this many ticks. */
const STRETCH = 20;
/** How long a skill that is over at once is shown, in ticks. */
const FLASH_TICKS = 20;

const PALETTES = {
  units: ["#5ab8ff", "#6ff0e0", "#2f7fe0", "#9a9cff", "#b5e2ff", "#2fb890"],
  enemies: ["#ff7a66", "#ffb04a", "#f0cdb0", "#d9434e", "#c98a5a", "#ff9fb0"],
  neutral: ["#c4c9d1", "#b8d98a", "#a89fc9"],
};

/**
 * @typedef {{ name: string, typeId: string, side: keyof typeof PALETTES, colour: string, members: Actor[] }} Force
 * @typedef {{ defensive?: boolean, foe?: string, skills: string[], flash?: Reason, phase?: string, state?: string }} Mind
 * @typedef {RawTrack & { x: Float64Array, z: Float64Array, end: number, actor?: Actor }} Track
 */

/** @param {Mind} mind @param {Reason} reason @returns {Mind} */
function after(mind, reason) {
  const subject = reason.subject ?? "";
  const others = mind.skills.filter((skill) => skill !== subject);
  const changes = {
    aggressive: { defensive: false },
    defensive: { defensive: true },
    lock: { foe: subject },
    unlock: { foe: undefined },
    skillStart: { skills: [...others, subject] },
    skillEnd: { skills: others },
    skill: { flash: reason },
    phase: { phase: subject },
    state: { state: subject },
  };
  return { ...mind, ...(reason.mark && changes[reason.mark]) };
}

/** A mob, over all of its stays in the overworld. */
export class Actor {
  /** @type {Track[]} */
  tracks = [];
  /** @type {Reason[]} */
  reasons = [];
  /** @type {Changes<Mind>} */
  minds = [[0, { skills: [] }]];

  /** @param {string} id @param {Force} force */
  constructor(id, force) {
    this.id = id;
    this.force = force;
    this.number = force.members.push(this);
  }

  /** Its track, if it is there and alive. @param {number} tick */
  living(tick) {
    return this.tracks.find((track) => track.start <= tick && tick < track.end && valueAt(track.health, tick) !== 0);
  }

  /** Its present or latest track. @param {number} tick */
  latest(tick) {
    return this.tracks.findLast((track) => track.start <= tick) ?? this.tracks[0];
  }

  /** @param {number} tick */
  label(tick) {
    const { name, members } = this.force;
    return valueAt(this.latest(tick).name, tick) || (members.length > 1 ? `${name} ${this.number}` : name);
  }

  /** What the trace has said of it so far. @param {number} tick @returns {Mind} */
  mind(tick) {
    const mind = valueAt(this.minds, tick) ?? { skills: [] };
    const { flash } = mind;
    return flash && tick < flash.tick + FLASH_TICKS ? { ...mind, skills: [...mind.skills, flash.subject ?? ""] } : mind;
  }
}

/** @param {number[]} steps */
function integrate(steps) {
  let total = 0;
  return Float64Array.from(steps, (step) => (total += step) / STEPS_A_BLOCK);
}

export class Battle {
  /** @type {Map<string, Actor>} */
  actors = new Map();
  /** @type {Force[]} */
  forces = [];
  /** Where and when each mob fell. @type {{ tick: number, x: number, z: number, actor: Actor }[]} */
  deaths = [];
  /** @type {Track[][]} */
  #stretches = [];

  /** @param {string} base64 */
  static async unpack(base64) {
    const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
    const [about, recording] = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
    return new Battle(about, recording);
  }

  /** @param {About} about @param {Recording} recording */
  constructor(about, recording) {
    this.about = about;
    this.recording = recording;
    this.lastTick = recording.calls.length - 1;
    for (const raw of recording.tracks) {
      this.#add({ ...raw, x: integrate(raw.dx), z: integrate(raw.dz), end: raw.start + raw.dx.length });
    }
    this.reasons = recording.reasons.filter(({ id }) => this.actors.has(id));
    for (const reason of this.reasons) {
      const actor = this.actors.get(reason.id);
      actor?.reasons.push(reason);
      if (reason.mark) actor?.minds.push([reason.tick, after(actor.minds[actor.minds.length - 1][1], reason)]);
    }
  }

  /** @param {Track} track */
  #add(track) {
    for (let stretch = Math.floor(track.start / STRETCH); stretch * STRETCH < track.end; stretch++) (this.#stretches[stretch] ??= []).push(track);
    if (!track.isMob) return;
    const actor = (track.actor = this.actors.get(track.id) ?? new Actor(track.id, this.#forceOf(track)));
    this.actors.set(track.id, actor);
    actor.tracks.push(track);
    const [tick] = track.health.find(([, health]) => health === 0) ?? [];
    if (tick !== undefined) this.deaths.push({ tick, x: track.x[tick - track.start], z: track.z[tick - track.start], actor });
  }

  /** @param {Track} track */
  #forceOf({ typeId, side: stated }) {
    const side = stated ?? "neutral";
    const kin = this.forces.filter((force) => force.side === side);
    const known = kin.find((force) => force.typeId === typeId);
    if (known) return known;
    const plain = typeId.replace(/^.*:/, "").replaceAll("_", " ").replace(/^./, (first) => first.toUpperCase());
    /** @type {Force} */
    const force = { name: this.about.typeNames[typeId] ?? plain, typeId, side, colour: PALETTES[side][kin.length % PALETTES[side].length], members: [] };
    this.forces.push(force);
    return force;
  }

  /** The living mobs, the projectiles and the dropped items. @param {number} tick */
  present(tick) {
    const tracks = this.#stretches[Math.floor(tick / STRETCH)] ?? [];
    return tracks.filter((track) => track.start <= tick && tick < track.end && valueAt(track.health, tick) !== 0);
  }
}

/** Where a track is at a time that may lie between ticks. @param {Track} track @param {number} time */
export function placeOf(track, time) {
  const index = Math.floor(time) - track.start;
  const [next, share] = [Math.min(index + 1, track.x.length - 1), time % 1];
  return { x: track.x[index] + (track.x[next] - track.x[index]) * share, z: track.z[index] + (track.z[next] - track.z[index]) * share };
}
