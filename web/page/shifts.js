// The replay of a shift.
import assert from "node:assert/strict";
import { test } from "node:test";
import { open } from "./harness.js";

const job = (release) => ({ from: [2, 0], to: [4, 0], release });
const HALL = { map: "p....\n.....", fleet: { robots: 1, park: "p" }, job: [job(0), job(0), job(1)] };

test("the chart shows the backlog, and a click on it goes to that time", async (context) => {
  const page = await open(context, HALL, { command: "simulate", isFrozen: true });
  assert.equal(await page.textContent("#chart-caption"), "backlog: 2 now, 3 at most");
  const { width } = await page.locator("#chart-plot").boundingBox();
  await page.click("#chart-plot", { position: { x: 0.9 * width, y: 5 } });
  await page.clock.runFor(20);
  assert.equal(await page.textContent("#chart-caption"), "backlog: 1 now, 3 at most");
});

test("a plan has no chart", async (context) => {
  const page = await open(context, { map: "@.!" });
  assert.equal(await page.isVisible("#chart"), false);
});
