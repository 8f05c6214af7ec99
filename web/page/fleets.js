// Several agents, and choosing one.
/* global replay */
import assert from "node:assert/strict";
import { test } from "node:test";
import { BODY, colourAt, countOf, example, FLOOR, hoverText, labelsOn, MINT, open, PINK, pixelOf, quarterCircle, TRAIL } from "./harness.js";

/** Each agent has a row of its own, and ends on its goal. */
function rowsFor(names, length = 3) {
  const agent = names.map((name, y) => ({ name, start: { at: [0, y] }, goal: { at: [length - 1, y] } }));
  return { map: `${".".repeat(length)}\n`.repeat(names.length), agent };
}

const chosen = async (page) => [await page.inputValue("#agent"), await page.evaluate(() => replay.player.shown.mover.name)];

test("a fleet moves together, and a click picks an agent out", async (context) => {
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
  assert.deepEqual(await colours([1, 0], [3, 1]), [BODY, PINK]);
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
  assert.notEqual(await colourAt(page, [21, 20], [0.5, 0.5]), FLOOR);
  const calls = await page.evaluate(() => globalThis.calls);
  assert.ok(calls > 0 && calls < 200, `${calls} calls`);
});

test("choosing an agent is the same as --pick, and shows its route ahead", async (context) => {
  const looks = async (page) => {
    await page.fill("#scrub", "12");
    return [await page.innerText("#rows"), await page.innerText("#legend"), await page.$eval("canvas", (map) => map.toDataURL())];
  };
  const picked = await looks(await open(context, example("fleets/depot.toml"), { flags: ["--pick", "picker"] }));
  const page = await open(context, example("fleets/depot.toml"));
  await page.selectOption("#agent", "picker");
  assert.ok((await countOf(page, TRAIL, [4, 1])) > 0);
  assert.deepEqual(await looks(page), picked);
  assert.match(picked[0], /turn-left.*collect pick/s);
});

test("a vehicle that is not chosen has its true footprint", async (context) => {
  const { site, trip } = quarterCircle();
  const idle = { name: "idle", body: { shape: "1x1", step: "1s" }, start: { at: [0, 0] }, goal: { at: [0, 0] } };
  const page = await open(context, { ...site, agent: [idle, { name: "car", ...trip }] });
  assert.deepEqual([await colourAt(page, [1, 6], [0.7, 0.5]), await colourAt(page, [1, 6], [0.3, 0.5])], [PINK, FLOOR]);
});

test("on a fine map, facings and goals can be seen at the first zoom", async (context) => {
  const page = await open(context, example("fleets/hall.toml"), { flags: ["--within", "10%"] });
  const pixelsAbout = async (colour, mover, step, [across, down]) => {
    const [x, y] = await page.evaluate((at) => replay.player.shown.list.movers[at.mover].keyframes.at(at.step)[1], { mover, step });
    return countOf(page, colour, [x - across, y - down], [x + across, y + down]);
  };
  const [INBOUND, TUG] = [1, 2];
  assert.ok((await pixelsAbout(FLOOR, INBOUND, 0, [3.7, 2.7])) >= 15, "the arrow at the front");
  assert.ok((await pixelsAbout(MINT, TUG, -1, [3, 3])) >= 15, "the ring of the goal");
});

test("after leaving and going Back, the list names the agent whose steps are shown", async (context) => {
  const page = await open(context, rowsFor(["a", "b"]));
  await page.selectOption("#agent", "b");
  await page.goto("about:blank");
  await page.goBack();
  const [listed, shown] = await chosen(page);
  assert.equal(listed, shown);
});

test("arrows and letters in the list choose an agent, which comes into view", async (context) => {
  const page = await open(context, rowsFor(["anna", "bert", ..."0123456789", "kim"]));
  await page.evaluate(() => replay.view.zoom(4, replay.view.pixelOf([0, 0])));
  await page.press("#agent", "ArrowDown");
  assert.deepEqual(await chosen(page), ["bert", "bert"]);
  await page.keyboard.press("k");
  assert.deepEqual(await chosen(page), ["kim", "kim"]);
  assert.deepEqual([await page.inputValue("#speed"), await page.textContent("#play")], ["1", "Play"]);
  assert.ok(await page.evaluate(() => replay.view.shows([0.5, 12.5])));
});

test("a drag from an agent pans the map, and chooses nobody", async (context) => {
  const page = await open(context, rowsFor(["a", "b"]));
  const [x, y] = await pixelOf(page, [0, 1]);
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 50, y + 20, { steps: 2 });
  await page.mouse.up();
  assert.deepEqual([await pixelOf(page, [0, 1]), await chosen(page)], [[x + 50, y + 20], ["a", "a"]]);
});

test("in the dark, a name is light on a dark agent and dark on a light one", async (context) => {
  const [LIGHT, DARK, DARK_FLOOR] = ["#e8ebf0", "#1b1f27", "#1c212a"];
  const page = await open(context, rowsFor([..."abcdefg"]), { colorScheme: "dark" });
  await page.keyboard.press("End");
  assert.deepEqual((await labelsOn(page)).map(({ colour }) => colour), [DARK_FLOOR, DARK, DARK, DARK, DARK, LIGHT, LIGHT]);
  assert.match(await hoverText(page, [2, 1]), /agent b.*goal of b/);
});
