// Times the studio against its floors: node bench/studio.js [Chromium | Firefox]. Build it first.
/* global replay */
import { loadavg } from "node:os";

import { BROWSERS } from "../tests/studio/browsers.js";
import { HARD_LEVEL, User } from "../tests/studio/user.js";

const OPENINGS = 3;
const STROKES = 12;
/** In milliseconds: a designer's pause between two strokes, and a pointer's between two moves. */
const PAUSES = { stroke: 400, move: 16 };

const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

function report(what, times, floor) {
  const sorted = times.toSorted((one, other) => one - other).map(Math.round);
  console.log(`${what}: median ${sorted[sorted.length >> 1]} ms, worst ${sorted.at(-1)} ms (${floor})`);
}

/** From the beginning of the navigation until an element is there. */
async function timeOpening(browser, end, selector) {
  const context = await browser.createBrowserContext();
  const user = await User.of(context);
  await user.page.evaluateOnNewDocument((own) => {
    const note = () => (globalThis.readyAt ??= document.querySelector(own) ? performance.now() : undefined);
    new MutationObserver(note).observe(document, { subtree: true, childList: true, attributes: true });
  }, selector);
  await user.visit(end);
  const time = await (await user.until(() => globalThis.readyAt)).jsonValue();
  await context.close();
  return time;
}

/** From the press of the button until the frame that has the new answer. */
async function timeAnswers(user, example, cell) {
  await user.visit(`#example=${example}`);
  await user.sees(/Dead end/i, ".findings");
  await user.page.evaluate(() => {
    globalThis.times = [];
    replay.view.canvas.onpointerdown = ({ timeStamp }) => {
      const isAnswered = () => document.querySelector(".status").matches('[data-kind="solved"], [data-kind="unreachable"]');
      const look = () => (isAnswered() ? globalThis.times.push(performance.now() - timeStamp) : requestAnimationFrame(look));
      requestAnimationFrame(look);
    };
  });
  for (let stroke = 0; stroke < STROKES; stroke++) {
    await user.press(stroke % 2 === 0 ? "Wall" : "Erase");
    await sleep(PAUSES.stroke);
    await user.drag(cell);
    await user.until((count) => globalThis.times.length > count, stroke);
  }
  return user.page.evaluate(() => globalThis.times);
}

/** The gaps between frames, while strokes keep dropping a search that would never end. */
async function timeFrames(user) {
  await user.drop(["hard.toml", HARD_LEVEL]);
  await user.sees(/Searching|Looking for a faster/);
  await user.page.evaluate(() => {
    replay.view.canvas.onpointerdown = null;
    globalThis.frameTimes = [];
    const note = (now) => requestAnimationFrame(note, globalThis.frameTimes.push(now));
    requestAnimationFrame(note);
  });
  const way = await user.pixelsOf([8, 9, 10, 11, 12, 13, 14].map((x) => [x, 1]));
  for (const brush of ["Cost", "Floor", "Cost", "Floor"]) {
    await user.press(brush);
    await user.page.mouse.move(...way[0]);
    await user.page.mouse.down();
    for (const pixel of way) await Promise.all([user.page.mouse.move(...pixel), sleep(PAUSES.move)]);
    await user.page.mouse.up();
    await sleep(PAUSES.stroke);
  }
  return user.page.evaluate(() => globalThis.frameTimes.slice(1).map((now, index) => now - globalThis.frameTimes[index]));
}

const browser = await BROWSERS[process.argv[2] ?? "Chromium"]();
for (const [what, end, selector] of [["the gallery", "", ".card"], ["a level and its answer", "#example=factory.toml", '[data-kind="solved"]']]) {
  const times = [];
  while (times.length < OPENINGS) times.push(await timeOpening(browser, end, selector));
  report(`opening ${what}`, times, "usable within 1,000");
}
const user = await User.of(browser);
report("a stroke to its answer, crate and plate", await timeAnswers(user, "crate-and-plate.toml", [8, 1]), "within 100");
report("a stroke to its answer, the dungeon", await timeAnswers(user, "dungeon.toml", [10, 0]), "within 100");
report("between frames, drawing on a hard level", await timeFrames(user), "smooth");
console.log(`the machine's load: ${loadavg()[0].toFixed(1)}`);
await browser.close();
