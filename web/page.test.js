// Drives the page in headless Chromium. TICKPATH names the binary, and CHROMIUM the browser.
/* global replay */
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const BODY = "0,114,178";
const GUARD = "213,94,0";
const GATE = "107,79,160";
const WALL = "57,64,77";
const TREASURE = "245,195,44";
const TEXT = "27,31,39";
const LANE = "95,127,120";
const LIMIT = "238,176,196";
const PHONE = { width: 360, height: 640 };
const example = (name) => join(fileURLToPath(import.meta.url), "../../examples", name);
const folder = mkdtempSync(join(tmpdir(), "tickpath-page-"));
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-background-networking"] });
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

const patrol = {
  name: "</script><img src=x onerror=alert(1)>",
  map: "@@......\n###..###\n###..###\n.......!",
  body: { turn: 2 },
  guard: [{ route: [[7, 0], [3, 0]] }],
  item: [{ name: "<b>parcel</b>", at: [0, 3], dwell: 2 }],
};
const guardAt = (tick) => [3 + Math.abs((tick % 8) - 4), 0];

const run = (...words) => spawnSync(process.env.TICKPATH, words, { encoding: "utf8" }).stdout;

function saved(name, value) {
  writeFileSync(join(folder, name), JSON.stringify(value));
  return join(folder, name);
}

const solved = (level) => JSON.parse(run("solve", "--json", saved("solved.json", level)));

/**
 * Opens the page of a level or a file, and fails the test if the page logs an error or makes a request.
 * With `isFrozen`, the page's time passes only by `page.clock.runFor`.
 */
async function open(context, level, { command = "show", plan, flags = [], isFrozen = false, ...options } = {}) {
  const input = typeof level === "string" ? level : saved("level.json", level);
  const output = join(folder, "level.html");
  run(command, input, "-o", output, ...flags, ...(plan ? ["--plan", saved("plan.json", plan)] : []));
  const page = await browser.newPage(options);
  const troubles = [];
  page.on("console", (message) => troubles.push(message.text()));
  page.on("pageerror", (error) => troubles.push(error.message));
  page.on("request", (request) => request.isNavigationRequest() || troubles.push(request.url()));
  if (isFrozen) await page.clock.pauseAt(0);
  await page.goto(pathToFileURL(output).href);
  context.after(() => page.close().then(() => assert.deepEqual(troubles, [])));
  return page;
}

/** The colour at a point within a cell. By default that is clear of a pivot's dot and the mark of the front. */
function colourAt(page, [x, y], [across, down] = [0.3, 0.3]) {
  return page.evaluate((point) => {
    // Chromium logs a warning when the page's own canvas is read often.
    const pen = new OffscreenCanvas(1, 1).getContext("2d");
    const [left, top] = replay.view.pixelOf(point).map(Math.floor);
    pen.drawImage(document.querySelector("canvas"), -left, -top);
    return pen.getImageData(0, 0, 1, 1).data.slice(0, 3).join();
  }, [x + across, y + down]);
}

async function assertShows(page, plan, tick) {
  const { at, facing } = [plan.start, ...plan.steps].findLast((step) => step.tick <= tick);
  const second = ["east", "west"].includes(facing) ? [at[0] + 1, at[1]] : [at[0], at[1] + 1];
  assert.equal(await page.textContent("#clock"), `tick ${tick} of ${plan.ticks}`);
  const clearOfGoal = [0.14, 0.14];
  for (const cell of [at, second]) assert.equal(await colourAt(page, cell, clearOfGoal), BODY, `the body at tick ${tick}`);
  assert.equal(await colourAt(page, guardAt(tick)), GUARD, `the guard at tick ${tick}`);
  assert.notEqual(await colourAt(page, guardAt(tick + 1)), GUARD);
}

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

test("a large map fits a dark phone, and lists only the steps in sight", async (context) => {
  const level = { map: `${".".repeat(1000)}\n`.repeat(1000), start: { at: [0, 0] }, goal: { at: [999, 999] } };
  const page = await open(context, level, { viewport: PHONE, colorScheme: "dark" });
  await page.keyboard.press("End");
  await page.locator('[data-step="1998"][aria-current]').waitFor();
  assert.ok((await page.locator("#rows li").count()) < 20);
  assert.deepEqual(await page.evaluate(() => [document.body.scrollWidth, document.documentElement.className]), [360, "dark"]);
});

test("an unreachable level shows its reason and where the body can go", async (context) => {
  const page = await open(context, { map: "@..#.!\n...#.." });
  assert.match(await page.textContent("#verdict"), /^unreachable: walls/);
  assert.notEqual(await colourAt(page, [1, 1]), await colourAt(page, [4, 1]));
});

const MIDDLE = [0.5, 0.5];
const corridor = { map: `@${".".repeat(199)}!` };
const focused = (page) => page.evaluate(() => document.activeElement.dataset.step ?? document.activeElement.id);

test("an illegal plan plays on to the tick that it blames, and lists and marks the step", async (context) => {
  const level = { map: "@....!", gate: [{ at: [3, 0], closed: { from: 3, to: 6 } }] };
  const page = await open(context, level, { plan: solved({ map: level.map }) });
  const clearOfCross = [0.5, 0.1];
  assert.equal(await colourAt(page, [3, 0], MIDDLE), GUARD);
  assert.notEqual(await colourAt(page, [3, 0], clearOfCross), GATE);
  await page.getByRole("button", { name: "illegal: east to [3, 0]" }).click();
  assert.equal(await page.textContent("#clock"), "tick 3 of 3");
  assert.equal(await page.getAttribute("[aria-current]", "data-step"), "3");
  assert.equal(await colourAt(page, [3, 0], clearOfCross), GATE);
  assert.equal(await colourAt(page, [3, 0], MIDDLE), GUARD);
  assert.match(await page.textContent("#legend"), /✕cell to blame/);
});

test("a bad step that blames no cell is marked on the body", async (context) => {
  const plan = solved({ map: "@..!" });
  plan.steps[1].action = "fly";
  const page = await open(context, { map: "@..!" }, { plan });
  await page.keyboard.press("End");
  assert.match(await page.textContent("[aria-current]"), /illegal: fly/);
  assert.equal(await colourAt(page, [1, 0], MIDDLE), GUARD);
});

test("the clock of an unreachable level runs", async (context) => {
  const page = await open(context, { map: "@#!.\n##..\n....", guard: [{ route: [[0, 2], [3, 2]] }] });
  await page.fill("#scrub", "2");
  assert.equal(await page.textContent("#clock"), "tick 2 of 5");
  assert.equal(await colourAt(page, [2, 2]), GUARD);
});

test("at Fit, a large map shows every thin wall, across and down", async (context) => {
  const isWall = (i) => i > 0 && i % 101 === 0;
  const row = Array.from({ length: 2000 }, (_, x) => (isWall(x) ? "#" : ".")).join("");
  const map = Array.from({ length: 2000 }, (_, y) => (isWall(y) ? "#".repeat(2000) : row)).join("\n");
  const page = await open(context, { map, start: { at: [0, 0] }, goal: { at: [1, 0] } });
  const counts = await page.evaluate((wall) => {
    const { width, height } = document.querySelector("canvas");
    const pen = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
    pen.drawImage(document.querySelector("canvas"), 0, 0);
    const [left, top] = replay.view.pixelOf([50, 50]).map(Math.floor);
    const length = Math.floor(1920 * replay.view.scale);
    return [pen.getImageData(left, top, length, 1), pen.getImageData(left, top, 1, length)].map(
      ({ data }) => Array.from({ length }, (_, i) => data.slice(4 * i, 4 * i + 3).join()).filter((colour) => colour === wall).length,
    );
  }, WALL);
  assert.deepEqual(counts, [19, 19]);
});

test("the doors under the body and under a treasure are seen", async (context) => {
  const page = await open(context, example("maze.toml"));
  const south = [0.5, 0.8];
  assert.equal(await colourAt(page, [0, 0], south), TEXT);
  assert.equal(await colourAt(page, [4, 0], south), "107,116,132");
  await page.keyboard.press("ArrowRight");
  assert.notEqual(await colourAt(page, [0, 0], south), TEXT);
});

test("a pick-up is seen on the body, and the legend explains its number", async (context) => {
  const page = await open(context, { map: "@$.!" });
  await page.keyboard.press("ArrowRight");
  assert.deepEqual([await colourAt(page, [1, 0], MIDDLE), await colourAt(page, [1, 0])], [TREASURE, BODY]);
  assert.match(await page.textContent("#legend"), /order of pick-ups/);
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
  assert.ok(await page.evaluate(() => replay.view.scale > 30));
  assert.deepEqual(await bodyPixel(), before);
});

test("in the dark, the goal is bright and has a dark rim, even on the body", async (context) => {
  const page = await open(context, { map: "@.!" }, { colorScheme: "dark" });
  await page.keyboard.press("End");
  assert.equal(await colourAt(page, [2, 0], [0.5, 0.14]), "92,245,180");
  assert.equal(await colourAt(page, [2, 0], [0.5, 0.225]), "28,33,42");
});

test("the footer keeps still as the clock's text grows", async (context) => {
  const level = { map: "@.!", gate: [{ at: [1, 0], closed: { from: 0, to: 1000 } }] };
  for (const viewport of [PHONE, { width: 390, height: 700 }, { width: 900, height: 600 }]) {
    const page = await open(context, level, { viewport });
    const boxes = () => Promise.all(["footer", "#scrub", "#speed"].map((part) => page.locator(part).boundingBox()));
    const before = await boxes();
    await page.keyboard.press("End");
    assert.deepEqual(await boxes(), before);
  }
});

test("hovering on a ROS map gives metres", async (context) => {
  const flags = ["--start", "2,2", "--goal", "3,2"];
  const page = await open(context, example("maps/office.yaml"), { flags });
  const [x, y] = await page.evaluate(() => replay.view.pixelOf([2.5, replay.view.size[1] - 0.5]));
  await page.hover("canvas", { position: { x, y } });
  await page.getByText("(0.25, -0.75) m").waitFor();
});

test("a wait skips no tick while a guard moves", async (context) => {
  const gate = [{ at: [1, 0], closed: { from: 0, to: 23 } }];
  const page = await open(context, { map: "@.!\n###\n...", gate, guard: [{ route: [[0, 2], [2, 2]] }] });
  for (let tick = 0; tick <= 25; tick++) {
    assert.equal(await page.textContent("#clock"), `tick ${tick} of 25`);
    await page.keyboard.press("ArrowRight");
  }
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

test("a vehicle drives along its curve in real time, turning as it goes", async (context) => {
  const angles = Array.from({ length: 8 }, (_, i) => ((i + 1) * Math.PI) / 16);
  const poses = angles.map((angle) => [4 * Math.sin(angle), 4 - 4 * Math.cos(angle), angle]);
  saved("lattice.json", {
    lattice_metadata: { grid_resolution: 1, num_of_headings: 4, heading_angles: [0, 1, 2, 3].map((i) => (i * Math.PI) / 2) },
    primitives: [{ trajectory_id: 0, start_angle_index: 0, end_angle_index: 1, poses }],
  });
  const level = {
    map: ".........\n".repeat(9),
    units: { cell: "1m" },
    body: { lattice: "lattice.json", shape: "2m x 1m", forward: "4m/s" },
    start: { at: { metres: [2.5, 2.5] }, facing: "0deg" },
    goal: { at: [6, 2], cover: "center" },
  };
  const page = await open(context, level, { isFrozen: true });
  await page.keyboard.press(" ");
  await page.clock.runFor(800);
  assert.match(await page.textContent("#clock"), /^tick (\d\d) of 15\d \(0\.\1 s\)$/);
  // Halfway round the quarter circle, it points north-east from [5.33, 5.33].
  const at = (point) => colourAt(page, point, [0, 0]);
  assert.deepEqual([await at([5.33, 5.33]), await at([4.8, 5.86])], [BODY, BODY]);
  assert.notEqual(await at([4.73, 4.73]), BODY);
  assert.equal(await at([5.78, 4.88]), "255,255,255", "the mark of the front");
  assert.equal(await at([2.5 + 4 * Math.sin(Math.PI / 8), 2.5 + 4 * Math.cos(Math.PI / 8)]), "86,180,233", "the trail");
});

test("a fleet moves together, and a click picks an agent out", async (context) => {
  const OTHER = "204,121,167";
  const page = await open(context, {
    map: ".....\n.....",
    agent: [
      { name: "<b>a</b>", start: { at: [0, 0] }, goal: { at: [2, 0] } },
      { name: "b", start: { at: [4, 1] }, goal: { at: [0, 1] } },
    ],
  });
  const colours = (...cells) => Promise.all(cells.map((cell) => colourAt(page, cell, [0.15, 0.15])));
  assert.deepEqual(await page.locator("#agent option").allTextContents(), ["<b>a</b>", "b"]);
  await page.click("#forward");
  assert.deepEqual(await colours([1, 0], [3, 1]), [BODY, OTHER]);
  const [x, y] = await page.evaluate(() => replay.view.pixelOf([3.5, 1.5]));
  await page.click("canvas", { position: { x, y } });
  assert.deepEqual(await colours([3, 1]), [BODY]);
  assert.equal(await page.locator("#rows li").count(), 5);
  assert.equal(await page.getAttribute('[data-step="2"]', "title"), "west to [2, 1]");
});

test("a thousand agents take a few fills and strokes a frame", async (context) => {
  const agent = Array.from({ length: 1000 }, (_, i) => [2 * (i % 40), Math.floor(i / 40)]).map(([x, y]) => ({
    start: { at: [x, y] },
    goal: { at: [x + 9, y] },
  }));
  const page = await open(context, { map: `${".".repeat(90)}\n`.repeat(25), agent });
  await page.evaluate(() => {
    globalThis.calls = 0;
    for (const name of ["fill", "stroke", "fillText"]) {
      const own = CanvasRenderingContext2D.prototype[name];
      CanvasRenderingContext2D.prototype[name] = function (...values) {
        globalThis.calls += 1;
        return own.apply(this, values);
      };
    }
  });
  await page.click("#forward");
  assert.notEqual(await colourAt(page, [21, 20], [0.5, 0.5]), "255,255,255");
  const calls = await page.evaluate(() => globalThis.calls);
  assert.ok(calls > 0 && calls < 200, `${calls} calls`);
});

/** Opens the page of a level under `--watch`. Saving `watched.json` changes the level. */
async function watch(context, level) {
  const output = join(folder, "watched.html");
  const watcher = spawn(process.env.TICKPATH, ["show", saved("watched.json", level), "--watch", "-o", output]);
  context.after(() => watcher.kill());
  await once(watcher.stderr, "data");
  const page = await browser.newPage();
  context.after(() => page.close());
  await page.goto(pathToFileURL(output).href);
  return page;
}

test("a page that is watched refreshes itself, from the error of a broken level on", async (context) => {
  const page = await watch(context, { map: "@.!", "<b>": 1 });
  await page.getByText("unknown key `<b>`").waitFor();
  saved("watched.json", { map: "@...!" });
  await page.getByText("solved in 4 ticks").waitFor();
  assert.equal(await page.locator("#rows li").count(), 5);
});

test("a save keeps the zoom, tick, speed, theme and agent, also by way of an error", async (context) => {
  const row = (name, y, x) => ({ name, start: { at: [0, y] }, goal: { at: [x, y] } });
  const fleet = (...agent) => ({ map: "......\n......\n......", agent });
  const page = await watch(context, fleet(row("a", 0, 4), row("b", 1, 4)));
  await page.selectOption("#agent", "b");
  await page.selectOption("#speed", "4");
  for (const id of ["#forward", "#forward", "#zoom-in", "#theme"]) await page.click(id);
  const choices = async () => [
    await page.evaluate(() => [replay.view.scale, replay.view.left, replay.view.top, document.documentElement.className]),
    (await page.textContent("#clock")).split(" of ")[0],
    await page.inputValue("#speed"),
    await page.inputValue("#agent"),
    await page.evaluate(() => replay.player.shown.mover.name),
  ];
  const before = await choices();
  assert.deepEqual(before.slice(1), ["tick 2", "4", "b", "b"]);

  saved("watched.json", fleet(row("a", 0, 5), row("b", 1, 4)));
  await page.getByText("of 5").waitFor();
  assert.deepEqual(await choices(), before);

  saved("watched.json", fleet(row("a", 0, 99)));
  await page.locator(".notice").waitFor();
  assert.doesNotMatch(await page.innerText("body"), /solved/);
  saved("watched.json", fleet(row("c", 2, 3), row("a", 0, 3), row("b", 1, 3)));
  await page.getByText("of 3").waitFor();
  assert.deepEqual(await choices(), before);
});

test("a slow guard is where the level puts it", async (context) => {
  const page = await open(context, { map: "@......!\n........", guard: [{ route: [[0, 1], [5, 1]], pace: 3 }] });
  for (let tick = 0; tick <= 7; tick++) {
    assert.equal(await colourAt(page, [Math.floor(tick / 3), 1], [0.4, 0.3]), GUARD);
    await page.click("#forward");
  }
});

test("crates move, barriers open and sight sweeps as the plan is played", async (context) => {
  const [CRATE, BARRIER, FLOOR] = ["209,189,146", "230,159,0", "255,255,255"];
  const page = await open(context, {
    map: "@op#..\n..B.!.\n####..",
    crates: { at: "o" },
    switch: [{ at: "p", flag: "door", does: "hold" }],
    barrier: [{ at: "B", on: ["door"] }],
    guard: [{ route: [[5, 1]], sight: 1, look: ["north", "south"] }],
  });
  const colours = () => Promise.all([colourAt(page, [1, 0], [0.5, 0.27]), colourAt(page, [2, 1], [0.1, 0.1]), colourAt(page, [5, 2])]);
  assert.deepEqual(await colours(), [CRATE, BARRIER, FLOOR]);
  await page.click("#forward");
  const [pushed, opened, seen] = await colours();
  assert.deepEqual([pushed, opened, await colourAt(page, [2, 0], [0.5, 0.27])], [BODY, FLOOR, CRATE]);
  assert.notEqual(seen, FLOOR);
});

test("a piece glides while the body stands, and hovering names it on each of its cells", async (context) => {
  const PIECE = "111,207,180";
  const level = {
    map: "@A!\n#A#\n#.#\n#.#",
    piece: [{ at: "A", name: "<b>van</b>", moves: "vertical", slides: true }],
    fences: { east: [1, 1] },
  };
  const page = await open(context, level, { isFrozen: true });
  const covered = () => Promise.all([0, 1, 2, 3].map(async (y) => (await colourAt(page, [1, y], [0.15, 0.5])) === PIECE));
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
