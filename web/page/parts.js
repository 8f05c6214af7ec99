// How the parts of a level look, and what hovering over them says.
/* global replay */
import assert from "node:assert/strict";
import { test } from "node:test";
import { BODY, colourAt, example, FLOOR, GUARD, hoverText, labelsOn, LANE, LIMIT, MIDDLE, MINT, open, ORANGE, PINK, TEXT, TREASURE } from "./harness.js";

test("the doors under the body and under a treasure are seen", async (context) => {
  const page = await open(context, example("maze.toml"));
  const south = [0.5, 0.8];
  assert.equal(await colourAt(page, [0, 0], south), TEXT);
  assert.equal(await colourAt(page, [4, 0], south), "107,116,132");
  await page.keyboard.press("ArrowRight");
  assert.notEqual(await colourAt(page, [0, 0], south), TEXT);
});

test("a pick-up is marked on the body as it happens, and the legend explains its number", async (context) => {
  const page = await open(context, { map: "@$.!" });
  assert.equal(await colourAt(page, [1, 0], MIDDLE), TREASURE);
  await page.keyboard.press("ArrowRight");
  assert.deepEqual((await labelsOn(page)).map(({ text }) => text), ["1"]);
  assert.equal(await colourAt(page, [1, 0], [0.15, 0.15]), BODY);
  assert.match(await page.textContent("#legend"), /order of pick-ups/);
});

test("lanes and speed limits are drawn, listed and named", async (context) => {
  const zone = [{ at: [1, 1], oneway: "west" }, { at: [2, 1], pace: 2 }, { at: [3, 1], pace: 8 }];
  const page = await open(context, { map: "@...!\n.....", zone });
  assert.equal(await colourAt(page, [1, 1], MIDDLE), LANE);
  const stripesIn = async (cell) => {
    const colours = await Promise.all(Array.from({ length: 8 }, (_, i) => colourAt(page, cell, [0.3 + i / 72, 0.5])));
    return colours.filter((colour) => colour === LIMIT).length;
  };
  assert.deepEqual([await stripesIn([2, 1]), await stripesIn([3, 1]), await stripesIn([4, 1])], [1, 3, 0]);
  assert.match(await page.textContent("#legend"), /speed limit.*one-way lane/);
  for (const [cell, words] of [[[1.5, 1.5], "one-way to the west"], [[3.5, 1.5], "speed limit: 8 ticks a cell"]]) {
    const [x, y] = await page.evaluate((point) => replay.view.pixelOf(point), cell);
    await page.hover("canvas", { position: { x, y } });
    await page.getByText(words).waitFor();
  }
});

test("a slow guard is where the level puts it", async (context) => {
  const page = await open(context, { map: "@......!\n........", guard: [{ route: [[0, 1], [5, 1]], pace: 3 }] });
  for (let tick = 0; tick <= 7; tick++) {
    assert.equal(await colourAt(page, [Math.floor(tick / 3), 1], [0.4, 0.3]), GUARD);
    await page.click("#forward");
  }
});

test("crates move, barriers open and sight sweeps as the plan is played", async (context) => {
  const CRATE = "209,189,146";
  const page = await open(context, {
    map: "@op#..\n..B.!.\n####..",
    crates: { at: "o" },
    switch: [{ at: "p", flag: "door", does: "hold" }],
    barrier: [{ at: "B", on: ["door"] }],
    guard: [{ route: [[5, 1]], sight: 1, look: ["north", "south"] }],
  });
  const colours = () => Promise.all([colourAt(page, [1, 0], [0.5, 0.27]), colourAt(page, [2, 1], [0.1, 0.1]), colourAt(page, [5, 2])]);
  assert.deepEqual(await colours(), [CRATE, ORANGE, FLOOR]);
  await page.click("#forward");
  const [pushed, opened, seen] = await colours();
  assert.deepEqual([pushed, opened, await colourAt(page, [2, 0], [0.5, 0.27])], [BODY, FLOOR, CRATE]);
  assert.notEqual(seen, FLOOR);
});

test("a piece glides while the body stands, and hovering names it on each of its cells", async (context) => {
  const level = {
    map: "@A!\n#A#\n#.#\n#.#",
    piece: [{ at: "A", name: "<b>van</b>", moves: "vertical", slides: true }],
    fences: { east: [1, 1] },
  };
  const page = await open(context, level, { isFrozen: true });
  const covered = () => Promise.all([0, 1, 2, 3].map(async (y) => (await colourAt(page, [1, y], [0.15, 0.5])) === MINT));
  const [x, y] = await page.evaluate(() => replay.view.pixelOf([1.5, 1.5]));
  await page.hover("canvas", { position: { x, y } });
  await page.clock.runFor(50);
  assert.equal(await page.textContent("#hover"), "[1, 1] · fence to the east · piece <b>van</b>, vertical, slides");
  assert.deepEqual(await covered(), [true, true, false, false]);
  await page.keyboard.press("k");
  await page.clock.runFor(130);
  assert.deepEqual(await covered(), [false, true, true, false]);
  assert.equal(await colourAt(page, [0, 0]), BODY);
});

test("a chaser takes its turn with the next step, and cells crumble behind the body", async (context) => {
  const page = await open(context, { map: "M...@c.!", holes: { crumbling: "c" }, chaser: [{ at: "M" }] });
  const colours = () => Promise.all([colourAt(page, [0, 0], [0.5, 0.75]), colourAt(page, [1, 0], [0.5, 0.75])]);
  await page.click("#forward");
  assert.equal((await colours()).indexOf(GUARD), 0);
  await page.click("#forward");
  assert.equal((await colours()).indexOf(GUARD), 1);
  assert.equal(await colourAt(page, [5, 0], [0.5, 0.25]), TEXT);
});

test("a token is marked on the body as it is taken", async (context) => {
  const page = await open(context, { map: "@t.T!", token: [{ at: "t", pays: "T" }] });
  assert.equal(await colourAt(page, [1, 0], MIDDLE), ORANGE);
  await page.keyboard.press("ArrowRight");
  assert.deepEqual([await colourAt(page, [1, 0], [0.5, 0.285]), await colourAt(page, [1, 0], [0.5, 0.36])], [ORANGE, FLOOR]);
  assert.match(await hoverText(page, [1, 0]), /token \(taken\)/);
});

test("more flags than colours have numbers, and a barrier shows all of its own", async (context) => {
  const switches = [..."abcde"].map((flag) => ({ at: flag, flag }));
  const page = await open(context, { map: "@abcde.X!", switch: switches, barrier: [{ at: "X", on: ["b", "e"] }] });
  assert.equal((await labelsOn(page)).map(({ text }) => text).join(""), "2512345");
  assert.deepEqual([await colourAt(page, [7, 0], [0.28, 0.1]), await colourAt(page, [7, 0], [0.28, 0.9])], [PINK, ORANGE]);
  assert.match(await page.textContent("#legend"), /flag 1, a.*flag 5, e/);
});

test("hovering gives a part's name and its state", async (context) => {
  const page = await open(context, {
    map: "@skXLG!\n#######\n.......",
    switch: [{ at: "s", name: "lever", flag: "power" }],
    barrier: [{ at: "X", on: ["power"] }],
    item: [{ at: "k", name: "brass key", opens: "L" }],
    gate: [{ at: "G", name: "shutter", closed: { from: 0, to: 2 } }],
    guard: [{ route: [[0, 2]], name: "Otto" }],
  });
  const parts = async () => {
    const texts = [];
    for (const x of [1, 2, 3, 4, 5]) texts.push((await hoverText(page, [x, 0])).split(" · ")[1]);
    return texts;
  };
  assert.deepEqual(await parts(), [
    "lever: switch, off: power",
    "brass key (not taken)",
    "shut barrier: needs power on",
    "shut lock: needs brass key",
    "shutter: shut gate",
  ]);
  assert.equal(await hoverText(page, [0, 2]), "[0, 2] · Otto: guard");
  await page.keyboard.press("End");
  const opened = ["lever: switch, on: power", "brass key (taken)", "open barrier: needs power on", "open lock", "shutter: open gate"];
  assert.deepEqual(await parts(), opened);
});
