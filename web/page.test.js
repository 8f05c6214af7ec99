// Drives the page in headless Chromium. TICKPATH names the binary, and CHROMIUM the browser.
/* global view */
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const BODY = "0,114,178";
const GUARD = "213,94,0";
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

/** Opens a level's page, and fails the test if the page logs an error or makes a request. */
async function open(context, level, options = {}) {
  const [input, output] = ["json", "html"].map((extension) => join(folder, `level.${extension}`));
  writeFileSync(input, JSON.stringify(level));
  const run = (...words) => spawnSync(process.env.TICKPATH, words, { encoding: "utf8" }).stdout;
  run("show", input, "-o", output);
  const page = await browser.newPage(options);
  const troubles = [];
  page.on("console", (message) => troubles.push(message.text()));
  page.on("pageerror", (error) => troubles.push(error.message));
  page.on("request", (request) => request.isNavigationRequest() || troubles.push(request.url()));
  await page.goto(pathToFileURL(output).href);
  context.after(() => page.close().then(() => assert.deepEqual(troubles, [])));
  return { page, plan: JSON.parse(run("solve", "--json", input)) };
}

/** The colour that is painted near the middle of a cell, clear of a pivot's dot and the mark of the front. */
function colourAt(page, cell) {
  return page.evaluate(([x, y]) => {
    // Chromium logs a warning when the page's own canvas is read often.
    const pen = new OffscreenCanvas(1, 1).getContext("2d");
    const [left, top] = [view.left + (x + 0.3) * view.scale, view.top + (y + 0.3) * view.scale].map(Math.floor);
    pen.drawImage(document.querySelector("canvas"), -left, -top);
    return pen.getImageData(0, 0, 1, 1).data.slice(0, 3).join();
  }, cell);
}

async function assertShows(page, plan, tick) {
  const { at, facing } = [plan.start, ...plan.steps].findLast((step) => step.tick <= tick);
  const second = ["east", "west"].includes(facing) ? [at[0] + 1, at[1]] : [at[0], at[1] + 1];
  assert.equal(await page.textContent("#clock"), `tick ${tick} of ${plan.ticks}`);
  assert.deepEqual([await colourAt(page, at), await colourAt(page, second)], [BODY, BODY], `the body at tick ${tick}`);
  assert.equal(await colourAt(page, guardAt(tick)), GUARD, `the guard at tick ${tick}`);
  assert.notEqual(await colourAt(page, guardAt(tick + 1)), GUARD);
}

test("stepping and scrubbing put the body and the guard where the plan says", async (context) => {
  const { page, plan } = await open(context, patrol);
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
  const { page } = await open(context, { map: "@.!", gate: [{ at: [1, 0], closed: { from: 0, to: 1e12 } }] });
  await page.selectOption("#speed", "64");
  await page.keyboard.press(" ");
  await page.getByText("tick 1,000,000,000,002 of").waitFor();
  assert.equal(await page.textContent("#play"), "Play");
});

test("hovering names a cell after zooming and panning, and names stay text", async (context) => {
  const { page } = await open(context, patrol);
  await page.keyboard.press("-");
  await page.mouse.move(300, 300);
  await page.mouse.down();
  await page.mouse.move(340, 280);
  await page.mouse.up();
  const [x, y] = await page.evaluate(() => [view.left + 0.5 * view.scale, view.top + 3.5 * view.scale]);
  await page.hover("canvas", { position: { x, y } });
  await page.getByText("[0, 3] · <b>parcel</b>").waitFor();
  assert.equal(await page.textContent("h1"), patrol.name);
  assert.equal(await page.locator("img, b").count(), 0);
});

test("a large map fits a dark phone, and lists only the steps in sight", async (context) => {
  const level = { map: `${".".repeat(1000)}\n`.repeat(1000), start: { at: [0, 0] }, goal: { at: [999, 999] } };
  const { page } = await open(context, level, { viewport: { width: 360, height: 640 }, colorScheme: "dark" });
  await page.keyboard.press("End");
  await page.locator('[data-step="1998"][aria-current]').waitFor();
  assert.ok((await page.locator("#rows li").count()) < 20);
  assert.deepEqual(await page.evaluate(() => [document.body.scrollWidth, document.documentElement.className]), [360, "dark"]);
});

test("an unreachable level shows its reason and where the body can go", async (context) => {
  const { page } = await open(context, { map: "@..#.!\n...#.." });
  assert.match(await page.textContent("#verdict"), /^unreachable: walls/);
  assert.notEqual(await colourAt(page, [1, 1]), await colourAt(page, [4, 1]));
});
