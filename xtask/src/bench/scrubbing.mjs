// Times a replay page in headless Chromium, and prints rows for the table of `lab.rs`.
/* global document, Event, performance, requestAnimationFrame */

import process from "node:process";
import { pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

const JUMPS = 200;

const browser = await chromium.launch({ executablePath: "/usr/bin/chromium" });
const page = await browser.newPage({ viewport: { width: 1440, height: 860 } });
await page.goto(pathToFileURL(process.argv[2]).href);
await page.getByText("tick 0").waitFor();
const session = await page.context().newCDPSession(page);
await session.send("Performance.enable", { timeDomain: "threadTicks" });
const { opened, frames } = await page.evaluate(async (jumps) => {
  const [opened, frames, scrubber] = [performance.now(), [], document.querySelector("#scrubber")];
  for (let jump = 1; jump <= jumps; jump++) {
    const start = performance.now();
    scrubber.value = String((jump * 457) % Number(scrubber.max));
    scrubber.dispatchEvent(new Event("input"));
    await new Promise(requestAnimationFrame);
    frames.push(performance.now() - start);
  }
  return { opened, frames: frames.sort((a, b) => a - b) };
}, JUMPS);
const { metrics } = await session.send("Performance.getMetrics");
await browser.close();

const [median, slow] = [0.5, 0.95].map((share) => frames[JUMPS * share].toFixed(0));
console.log(`| Opening it | ${(opened / 1000).toFixed(1)} s |`);
console.log(`| A frame while scrubbing: median, 95th percentile | ${median} ms, ${slow} ms |`);
const busy = (metrics.find(({ name }) => name === "TaskDuration").value * 1000) / JUMPS;
console.log(`| The page's own processor time in that frame | ${busy.toFixed(0)} ms |`);
