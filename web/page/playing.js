// The clock, the keys and the list of steps.
/* global replay */
import assert from "node:assert/strict";
import { test } from "node:test";
import { BODY, colourAt, FLOOR, GUARD, open, PHONE, quarterCircle, solved, TRAIL } from "./harness.js";

const patrol = {
  name: "</script><img src=x onerror=alert(1)>",
  map: "@@......\n###..###\n###..###\n.......!",
  body: { turn: 2 },
  guard: [{ route: [[7, 0], [3, 0]] }],
  item: [{ name: "<b>parcel</b>", at: [0, 3], dwell: 2 }],
};
const guardAt = (tick) => [3 + Math.abs((tick % 8) - 4), 0];

async function assertShows(page, plan, tick) {
  const { at, facing } = [plan.start, ...plan.steps].findLast((step) => step.tick <= tick);
  const second = ["east", "west"].includes(facing) ? [at[0] + 1, at[1]] : [at[0], at[1] + 1];
  assert.equal(await page.textContent("#clock"), `tick ${tick} of ${plan.ticks}`);
  const clearOfGoal = [0.14, 0.14];
  for (const cell of [at, second]) assert.equal(await colourAt(page, cell, clearOfGoal), BODY, `the body at tick ${tick}`);
  assert.equal(await colourAt(page, guardAt(tick)), GUARD, `the guard at tick ${tick}`);
  assert.notEqual(await colourAt(page, guardAt(tick + 1)), GUARD);
}

const corridor = { map: `@${".".repeat(199)}!` };
const focused = (page) => page.evaluate(() => document.activeElement.dataset.step ?? document.activeElement.id);

test("stepping and scrubbing put the body and the guard where the plan says", async (context) => {
  const page = await open(context, patrol);
  const plan = solved(patrol);
  for (let tick = 0; tick <= plan.ticks; tick++) {
    await assertShows(page, plan, tick);
    await (tick % 2 ? page.keyboard.press("ArrowRight") : page.click("#forward"));
  }
  for (const tick of [3, plan.ticks - 1, 0, 7]) {
    await page.fill("#scrub", String(tick));
    await assertShows(page, plan, tick);
  }
  await page.click('[data-step="5"]');
  await assertShows(page, plan, plan.steps[4].tick);
  assert.equal(await page.getAttribute("[aria-current]", "data-step"), "5");
});

test("playing runs to the end, and skips a long wait", async (context) => {
  const page = await open(context, { map: "@.!", gate: [{ at: [1, 0], closed: { from: 0, to: 1e12 } }] });
  await page.selectOption("#speed", "64");
  await page.keyboard.press(" ");
  await page.getByText("tick 1,000,000,000,002 of").waitFor();
  assert.equal(await page.textContent("#play"), "Play");
});

test("hovering names a cell after zooming and panning, and names stay text", async (context) => {
  const page = await open(context, patrol);
  await page.keyboard.press("-");
  await page.mouse.move(300, 300);
  await page.mouse.down();
  await page.mouse.move(340, 280);
  await page.mouse.up();
  const [x, y] = await page.evaluate(() => [replay.view.left + 0.5 * replay.view.scale, replay.view.top + 3.5 * replay.view.scale]);
  await page.hover("canvas", { position: { x, y } });
  await page.getByText("[0, 3] · <b>parcel</b>").waitFor();
  assert.equal(await page.textContent("h1"), patrol.name);
  assert.equal(await page.locator("img, b").count(), 0);
});

test("during play, a slow click on a step lands", async (context) => {
  const page = await open(context, corridor, { isFrozen: true });
  await page.keyboard.press(" ");
  const { x, y } = await page.locator('[data-step="12"]').boundingBox();
  await page.mouse.move(x + 60, y + 10);
  await page.mouse.down();
  await page.clock.runFor(1000);
  assert.match(await page.textContent("#clock"), /^tick [34] of/);
  await page.mouse.up();
  assert.equal(await page.textContent("#clock"), "tick 12 of 200");
});

test("during play, the list stays where it is scrolled to, until a key moves the clock", async (context) => {
  const page = await open(context, corridor, { isFrozen: true });
  const scrolled = () => page.evaluate(() => document.querySelector("#steps").scrollTop);
  await page.keyboard.press(" ");
  await page.evaluate(() => document.querySelector("#steps").scrollTo(0, 2000));
  await page.clock.runFor(1000);
  assert.equal(await scrolled(), 2000);
  await page.keyboard.press("Home");
  assert.equal(await scrolled(), 0);
});

test("the keyboard reaches Play before the steps, and works what has the focus", async (context) => {
  const page = await open(context, corridor);
  for (let tabs = 0; tabs < 6; tabs++) await page.keyboard.press("Tab");
  assert.equal(await focused(page), "play");
  await page.keyboard.press("Tab");
  await page.keyboard.press(" ");
  assert.deepEqual([await page.textContent("#clock"), await page.textContent("#play")], ["tick 1 of 200", "Play"]);
  await page.press('[data-step="5"]', "Enter");
  assert.deepEqual([await page.textContent("#clock"), await focused(page)], ["tick 5 of 200", "5"]);
});

test("zooming in keeps the body where it is", async (context) => {
  const page = await open(context, corridor);
  const bodyPixel = () => page.evaluate(() => replay.view.pixelOf(replay.player.shown.mover.keyframes[0][1]).map((part) => part.toFixed(3)));
  const before = await bodyPixel();
  for (let times = 0; times < 5; times++) await page.keyboard.press("+");
  assert.ok(await page.evaluate(() => replay.view.scale > 20));
  assert.deepEqual(await bodyPixel(), before);
});

test("a wait skips no tick while a guard moves", async (context) => {
  const gate = [{ at: [1, 0], closed: { from: 0, to: 23 } }];
  const page = await open(context, { map: "@.!\n###\n...", gate, guard: [{ route: [[0, 2], [2, 2]] }] });
  for (let tick = 0; tick <= 25; tick++) {
    assert.equal(await page.textContent("#clock"), `tick ${tick} of 25`);
    await page.keyboard.press("ArrowRight");
  }
});

test("a vehicle drives along its curve in real time, turning as it goes", async (context) => {
  const { site, trip } = quarterCircle();
  const page = await open(context, { ...site, ...trip }, { isFrozen: true });
  await page.keyboard.press(" ");
  await page.clock.runFor(800);
  assert.match(await page.textContent("#clock"), /^tick (\d\d) of 15\d \(0\.\1 s\)$/);
  // Halfway round the quarter circle, it points north-east from [5.33, 5.33].
  const at = (point) => colourAt(page, point, [0, 0]);
  assert.deepEqual([await at([5.33, 5.33]), await at([4.8, 5.86])], [BODY, BODY]);
  assert.notEqual(await at([4.73, 4.73]), BODY);
  assert.equal(await at([5.78, 4.88]), FLOOR, "the mark of the front");
  assert.equal(await at([2.5 + 4 * Math.sin(Math.PI / 8), 2.5 + 4 * Math.cos(Math.PI / 8)]), TRAIL, "the trail");

  await page.keyboard.press(" ");
  await page.clock.runFor(100);
  assert.equal(await page.textContent("#play"), "Play");
  assert.equal(await at([5.33, 5.33]), BODY, "a pause leaves it where it is");
});

test("a level in metres plays in real time, and its rows are whole and have metres", async (context) => {
  const item = [{ name: "the pallet that was left behind at the third loading bay", at: [2, 0] }];
  const level = { map: "@..!", units: { cell: "0.5m" }, body: { step: "2s" }, item };
  const page = await open(context, level, { isFrozen: true, viewport: PHONE });
  await page.keyboard.press(" ");
  await page.clock.runFor(1500);
  assert.match(await page.textContent("#clock"), /\(1\.[45]\d* s\)$/);
  assert.match(await page.textContent('[data-step="2"]'), /loading bay4(\.0+)? s · \(1\.25, 0\.25\) m$/);
  const isWhole = (row) => row.scrollWidth <= row.clientWidth && row.lastChild.offsetHeight <= row.clientHeight;
  assert.ok(await page.locator('[data-step="2"]').evaluate(isWhole));
});

test("steps of no ticks are played one by one, with their crates, in real time too", async (context) => {
  const CRATE = "209,189,146";
  const rink = { map: "@~~~.!\n.o....", ice: { at: "~", ticks: 0 }, crates: { at: "o" } };
  const page = await open(context, { ...rink, units: { tick: "10ms" } }, { isFrozen: true });
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press(" ");
  for (const x of [2, 3, 4]) {
    await page.clock.runFor(250);
    assert.deepEqual([await colourAt(page, [x, 0], [0.5, 0.25]), await colourAt(page, [1, 1], [0.5, 0.27])], [BODY, CRATE]);
  }
});

test("the page of an analysis switches among its plays, and keeps its theme", async (context) => {
  const level = { map: "@P.Q!\n.....", portal: [{ from: "P", to: "Q", name: '"><b>' }] };
  const page = await open(context, level, { command: "analyze" });
  assert.deepEqual(await page.locator("#plays option").allTextContents(), ['a bypass of "><b> in 6 ticks', "the answer"]);
  assert.equal(await page.textContent("#clock"), "tick 0 of 6");
  await page.keyboard.press("t");
  await page.keyboard.press("End");
  await page.selectOption("#plays", { label: "the answer" });
  await page.getByText(`tick 0 of ${solved(level).ticks}`).waitFor();
  assert.equal(await page.locator("html.dark").count(), 1);
  assert.equal(await page.inputValue("#plays"), "the answer");
});

test("the page of an analysis says that it plays the dead end", async (context) => {
  const level = { map: ".@..\n.o.x\n....", crates: { at: "o" }, goal: { crates: "x" } };
  const page = await open(context, level, { command: "analyze" });
  assert.match(await page.textContent("#verdict"), /^shown: the way into a dead end/);
});
