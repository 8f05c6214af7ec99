// A page under `--watch`.
/* global replay */
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { test } from "node:test";
import { folder, saved, visit } from "./harness.js";

/** Opens the page of a level under `--watch`. Saving `watched.json` changes the level. */
async function watch(context, level) {
  const output = join(folder, "watched.html");
  const watcher = spawn(process.env.TICKPATH, ["show", saved("watched.json", level), "--watch", "-o", output]);
  context.after(() => watcher.kill());
  await once(watcher.stderr, "data");
  return visit(context, output);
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
