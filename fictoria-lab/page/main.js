// The clock and the controls. The address keeps the tick and the unit, so a moment can be linked to.

/** @import { Actor } from "replay/battle.js" */

import { Battle } from "replay/battle.js";
import { Chart } from "replay/charts.js";
import { Field } from "replay/field.js";
import { Panel } from "replay/panel.js";
import { TICKS_A_SECOND, byId, seconds } from "replay/parts.js";

const OUTCOMES = { units: "The units won", enemies: "The enemies won", none: "No side won" };

const battle = await Battle.unpack(byId("recording", HTMLScriptElement).text);
const { about, lastTick, recording } = battle;
const [play, speed, scrubber] = [byId("play", HTMLButtonElement), byId("speed", HTMLSelectElement), byId("scrubber", HTMLInputElement)];
const address = new URLSearchParams(location.hash.slice(1));

/** In ticks, with a fraction while playing. */
let time = 0;
let playing = false;
let selected = battle.actors.get(address.get("unit") ?? "");
/** When the last frame was drawn while playing. @type {number | undefined} */
let drawnAt;
let frameWanted = false;

const panel = new Panel(battle, select, seek);
const field = new Field(battle, select, redraw);
const charts = [new Chart("alive", { enemies: recording.enemies, units: recording.units }, seek), new Chart("calls", { calls: recording.calls }, seek)];

/** @param {string} id @param {string} text */
function show(id, text) {
  byId(id, HTMLElement).textContent = text;
}

function redraw() {
  if (!frameWanted) requestAnimationFrame(frame);
  frameWanted = true;
}

/** @param {number} now */
function frame(now) {
  frameWanted = false;
  if (playing) {
    // A tab that was hidden goes on from where it was.
    const elapsed = Math.min(250, now - (drawnAt ?? now));
    time = Math.min(lastTick, time + (elapsed / 1000) * TICKS_A_SECOND * Number(speed.value));
    playing = time < lastTick;
    redraw();
  }
  drawnAt = playing ? now : undefined;
  const tick = Math.floor(time);
  field.draw(time, selected);
  for (const chart of charts) chart.draw(time);
  const lags = !panel.draw(tick, selected);
  byId("feed", HTMLElement).ariaBusy = String(lags);
  if (lags) redraw();
  scrubber.value = String(tick);
  if (play.textContent !== (playing ? "Pause" : "Play")) show("play", playing ? "Pause" : "Play");
  show("clock", `${seconds(tick)} · tick ${tick}`);
  show("units-now", `${recording.units[tick]} units`);
  show("enemies-now", `${recording.enemies[tick]} enemies`);
  show("calls-now", `${recording.calls[tick]} this tick`);
}

function keepAddress() {
  history.replaceState(null, "", `#tick=${Math.floor(time)}${selected ? `&unit=${selected.id}` : ""}`);
}

/** @param {number} tick */
function seek(tick) {
  [time, playing] = [Math.min(lastTick, Math.max(0, tick)), false];
  redraw();
}

/** @param {Actor | undefined} actor */
function select(actor) {
  selected = actor;
  redraw();
}

function toggle() {
  if (time === lastTick) time = 0;
  playing = !playing;
  redraw();
}

play.onclick = toggle;
scrubber.max = String(lastTick);
scrubber.oninput = () => seek(scrubber.valueAsNumber);
byId("layers", HTMLElement).onchange = window.onresize = redraw;
document.onclick = document.onkeyup = keepAddress;
document.onkeydown = (event) => {
  const step = event.shiftKey ? TICKS_A_SECOND : 1;
  const ownsSpace = event.target !== document.body && event.target !== scrubber;
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key === " " && !ownsSpace) toggle();
  else if (event.key === "ArrowLeft") seek(Math.floor(time) - step);
  else if (event.key === "ArrowRight") seek(Math.floor(time) + step);
  else if (event.key === "Escape") select(undefined);
  else return;
  event.preventDefault();
};

document.title = `${about.title} · Fictoria replay`;
show("title", about.title);
const cut = lastTick < about.ticks ? ` The recording stops at ${seconds(lastTick)}.` : "";
show("outcome", `Seed ${about.seed}. ${OUTCOMES[about.winner]} in ${seconds(about.ticks)}.${cut}`);
seek(Math.floor(Number(address.get("tick"))) || 0);
