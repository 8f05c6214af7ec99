// What a host such as the studio may ask of a `Replay`.
/* global replay */
import assert from "node:assert/strict";
import { test } from "node:test";
import { open, pixelOf } from "./harness.js";

test("a replay needs only a map, and plays a last move in the time that it is given", async (context) => {
  const page = await open(context, { map: `@${".".repeat(20)}!` }, { isFrozen: true });
  await page.evaluate(() => {
    const root = document.createElement("div");
    root.append(Object.assign(document.createElement("canvas"), { id: "map" }));
    document.querySelector("main").append(root);
    const { list } = replay.player.shown;
    const bare = new replay.constructor(root);
    bare.overlay = (pen) => (globalThis.penScale = pen.getTransform().a);
    bare.show(list, { playFrom: 5, seconds: 0.2 });
    globalThis.replay = bare;
  });
  await page.clock.runFor(250);
  const state = await page.evaluate(() => [replay.player.position, replay.player.isPlaying, globalThis.penScale / replay.view.scale]);
  assert.deepEqual(state, [21, false, 1]);
});

test("a new list keeps the zoom and the chosen agent, and the host can keep a drag for itself", async (context) => {
  const agent = ["a", "b"].map((name, y) => ({ name, start: { at: [0, y] }, goal: { at: [2, y] } }));
  const page = await open(context, { map: "...\n...", agent });
  await page.selectOption("#agent", "b");
  await page.click("#zoom-in");
  const [x, y] = await pixelOf(page, [1, 1]);
  await page.evaluate(() => {
    replay.show(structuredClone(replay.player.shown.list), { at: "end" });
    replay.view.pansWith = () => false;
  });
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 50, y);
  await page.mouse.up();
  await page.getByText("tick 2 of 2").waitFor();
  assert.deepEqual([await pixelOf(page, [1, 1]), await page.inputValue("#agent")], [[x, y], "b"]);
});
