// The side panel: the forces and their latest decisions, or one mob and its own.

/** @import { Actor, Battle } from "replay/battle.js" */
/** @import { Reason } from "./recording.js" */

import { byId, countWhile, make, seconds, valueAt } from "replay/parts.js";

const MOST_REASONS = 40;
/** The panel changes no more often than this, in milliseconds: it could not be read, and would slow the field. */
const PAUSE_MS = 200;

/** @param {string} colour */
function chip(colour) {
  const key = make("i", "key");
  key.style.background = colour;
  return key;
}

/** @param {number} share @param {string} colour */
function bar(share, colour) {
  const filling = make("i", "");
  Object.assign(filling.style, { width: `${share * 100}%`, background: colour });
  return make("div", "bar", filling);
}

/** It acts on the press, since playing replaces it before a click is over. @param {string} text @param {() => void} act */
function button(text, act) {
  const made = make("button", "", text);
  made.onpointerdown = act;
  made.onclick = (event) => void (event.detail === 0 && act());
  return made;
}

export class Panel {
  #battle;
  #select;
  #seek;
  /** What the panel shows now, so that it is made again only when that changes. */
  #shown = { card: "", feed: "" };
  #changedAt = -Infinity;

  /** @param {Battle} battle @param {(actor: Actor | undefined) => void} select @param {(tick: number) => void} seek */
  constructor(battle, select, seek) {
    this.#battle = battle;
    this.#select = select;
    this.#seek = seek;
  }

  /** Says whether it is up to date. @param {number} tick @param {Actor | undefined} actor */
  draw(tick, actor) {
    const { reasons } = actor ?? this.#battle;
    const count = countWhile(reasons, (reason) => reason.tick <= tick);
    const shown = { card: `${actor?.id} ${tick}`, feed: `${actor?.id} ${count}` };
    if (shown.card === this.#shown.card) return true;
    if (performance.now() < this.#changedAt + PAUSE_MS) return false;
    byId("card", HTMLElement).replaceChildren(...(actor ? this.#card(actor, tick) : this.#forces(tick)));
    if (shown.feed !== this.#shown.feed) {
      const items = reasons.slice(Math.max(0, count - MOST_REASONS), count).reverse().map((reason) => this.#item(reason, actor === undefined));
      const none = make("p", "faint", reasons.length > 0 ? "Nothing yet." : "The engine gave no reasons. Only the game's own goals were at work.");
      byId("feed-title", HTMLElement).textContent = actor ? "Why" : "Latest decisions";
      byId("feed", HTMLElement).replaceChildren(...(items.length > 0 ? items : [none]));
    }
    this.#shown = shown;
    this.#changedAt = performance.now();
    return true;
  }

  /** @param {number} tick */
  #forces(tick) {
    const forces = this.#battle.forces.filter(({ typeId }) => typeId !== "minecraft:player");
    const rows = forces.map(({ name, colour, members }) => {
      const alive = members.filter((member) => member.living(tick)).length;
      return make("div", "row", chip(colour), make("span", "", name), `${alive} / ${members.length}`, bar(alive / members.length, colour));
    });
    return [...rows, make("p", "faint", "Click a unit to see why it does what it does. Drag to move, and scroll to zoom.")];
  }

  /** @param {Actor} actor @param {number} tick */
  #card(actor, tick) {
    const [track, mind, { colour, typeId }] = [actor.living(tick), actor.mind(tick), actor.force];
    const heading = [
      make("div", "row", chip(colour), make("h3", "", actor.label(tick)), button("Close", () => this.#select(undefined))),
      make("p", "faint", typeId),
    ];
    if (track === undefined) {
      const death = this.#battle.deaths.findLast((it) => it.actor === actor && it.tick <= tick);
      return [...heading, make("p", "", death ? `Died at ${seconds(death.tick)}.` : "Not in the loaded overworld at this time.")];
    }
    const [health = 0, most = 1] = [valueAt(track.health, tick), valueAt(track.maxHealth, tick)];
    const target = valueAt(track.target, tick);
    /** @type {Record<string, Node | string | false | undefined>} */
    const facts = {
      Health: make("div", "row", make("span", "", `${health} / ${most}`), bar(health / most, colour)),
      Target: target ? this.#link(target, tick) : "none",
      Goal: valueAt(track.goal, tick)?.replace(/^.*behavior\./, "").replaceAll("_", " ") ?? "none",
      Stance: mind.defensive !== undefined && make("span", mind.defensive ? "defensive" : "", mind.defensive ? "defensive" : "aggressive"),
      "Aggro lock": mind.foe && this.#link(mind.foe, tick),
      Skills: mind.skills.length > 0 && make("span", "skill", mind.skills.join(", ")),
      Phase: mind.phase,
      State: mind.state,
    };
    return [...heading, make("dl", "", ...Object.entries(facts).flatMap(([name, fact]) => (fact ? [make("dt", "", name), make("dd", "", fact)] : [])))];
  }

  /** @param {string} id @param {number} tick */
  #link(id, tick) {
    const actor = this.#battle.actors.get(id);
    if (actor === undefined) return "someone unseen";
    const link = button(actor.label(tick), () => this.#select(actor));
    link.style.color = actor.force.colour;
    return link;
  }

  /** @param {Reason} reason @param {boolean} named */
  #item({ tick, id, text, mark }, named) {
    const parts = `${named ? `#${id} ` : ""}${text}`.split(/#(-?\d+|\?)/).map((part, index) => (index % 2 ? this.#link(part, tick) : part));
    const time = button(seconds(tick), () => this.#seek(tick));
    time.className = "faint";
    return make("li", "", time, make("p", mark ?? "", ...parts));
  }
}
