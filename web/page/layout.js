// Large maps, small screens and the dark.
/* global replay */
import assert from "node:assert/strict";
import { test } from "node:test";
import { colourAt, example, open, PHONE, WALL } from "./harness.js";

test("a large map fits a dark phone, and lists only the steps in sight", async (context) => {
  const level = { map: `${".".repeat(1000)}\n`.repeat(1000), start: { at: [0, 0] }, goal: { at: [999, 999] } };
  const page = await open(context, level, { viewport: PHONE, colorScheme: "dark" });
  await page.keyboard.press("End");
  await page.locator('[data-step="1998"][aria-current]').waitFor();
  assert.ok((await page.locator("#rows li").count()) < 20);
  assert.deepEqual(await page.evaluate(() => [document.body.scrollWidth, document.documentElement.className]), [360, "dark"]);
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

test("on a phone, a long legend leaves room for the steps", async (context) => {
  const FEWEST_PIXELS = 120;
  for (const name of ["puzzles/factory.toml", "fleets/depot.toml"]) {
    const page = await open(context, example(name), { viewport: PHONE });
    const { height } = await page.locator("#steps").boundingBox();
    assert.ok(height >= FEWEST_PIXELS, `${name}: ${height}`);
    assert.ok(await page.isHidden("#plays"));
  }
});
