// Levels that cannot be solved, and plans that break a rule.
import assert from "node:assert/strict";
import { test } from "node:test";
import { BODY, colourAt, countOf, FLOOR, GATE, GUARD, labelsOn, MIDDLE, ON_CROSS, open, PINK, rowsOf, solved, SWEPT, TRAIL, WALL } from "./harness.js";

const agent = (name, start, goal) => ({ name, start: { at: start }, goal: { at: goal } });

/** The plan in which each agent goes its own fastest way on a map, heedless of the others. */
function heedless(map, agents) {
  return { agents: agents.map(({ name, ...trip }) => ({ ...solved({ map, ...trip }), name })) };
}

test("an unreachable level shows its reason and where the body can go", async (context) => {
  const page = await open(context, { map: "@..#.!\n...#.." });
  assert.match(await page.textContent("#verdict"), /^unreachable: walls/);
  assert.notEqual(await colourAt(page, [1, 1]), await colourAt(page, [4, 1]));
});

test("an illegal plan plays on to the tick that it blames, and lists and marks the step", async (context) => {
  const level = { map: "@....!", gate: [{ at: [3, 0], closed: { from: 3, to: 6 } }] };
  const page = await open(context, level, { plan: solved({ map: level.map }) });
  const clearOfCross = [0.5, 0.3];
  assert.equal(await colourAt(page, [3, 0], ON_CROSS), GUARD);
  assert.notEqual(await colourAt(page, [3, 0], clearOfCross), GATE);
  await page.getByRole("button", { name: "illegal: east to [3, 0]" }).click();
  assert.equal(await page.textContent("#clock"), "tick 3 of 3");
  assert.equal(await page.getAttribute("[aria-current]", "data-step"), "3");
  assert.equal(await colourAt(page, [3, 0], clearOfCross), GATE);
  assert.equal(await colourAt(page, [3, 0], ON_CROSS), GUARD);
  assert.match(await page.textContent("#legend"), /✕cell to blame/);
});

test("a bad step that blames no cell is marked on the body", async (context) => {
  const plan = solved({ map: "@..!" });
  plan.steps[1].action = "fly";
  const page = await open(context, { map: "@..!" }, { plan });
  await page.keyboard.press("End");
  assert.match(await page.textContent("[aria-current]"), /illegal: fly/);
  assert.equal(await colourAt(page, [1, 0], ON_CROSS), GUARD);
});

test("the clock of an unreachable level runs", async (context) => {
  const page = await open(context, { map: "@#!.\n##..\n....", guard: [{ route: [[0, 2], [3, 2]] }] });
  await page.fill("#scrub", "2");
  assert.equal(await page.textContent("#clock"), "tick 2 of 5");
  assert.equal(await colourAt(page, [2, 2]), GUARD);
});

test("ice that cannot be reached has nothing of the colour of what can", async (context) => {
  const page = await open(context, { map: "@~~.#~~!", ice: { at: "~" } });
  assert.ok((await countOf(page, SWEPT, [1, 0])) > 0 && (await countOf(page, TRAIL, [6, 0])) > 0);
  assert.equal(await countOf(page, SWEPT, [6, 0]), 0);
});

test("a fleet's play stops at the bad step, whoever is chosen", async (context) => {
  const agents = [agent("ok", [0, 0], [4, 0]), agent("ghost", [0, 1], [4, 1])];
  const plan = heedless(".....\n.....", agents);
  const page = await open(context, { map: ".....\n..#..", agent: agents }, { plan, flags: ["--pick", "ok"] });
  await page.keyboard.press("End");
  assert.equal(await page.textContent("#clock"), "tick 1 of 1");
  assert.deepEqual([await colourAt(page, [1, 1]), await colourAt(page, [2, 1], MIDDLE)], [PINK, WALL]);
  await page.selectOption("#agent", "ghost");
  assert.equal(await page.getAttribute("[aria-current].failed", "title"), "illegal: east to [2, 1]");
});

test("two agents that collide are both seen and named, and their steps are marked", async (context) => {
  const map = ".....\n".repeat(5);
  const agents = [agent("alice", [0, 2], [4, 2]), agent("bob", [2, 4], [2, 0])];
  const page = await open(context, { map, agent: agents }, { plan: heedless(map, agents) });
  await page.keyboard.press("End");
  assert.deepEqual([await colourAt(page, [2, 2], [0.4, 0.4]), await colourAt(page, [2, 2], [0.6, 0.6])], [BODY, PINK]);
  const [alice, bob] = await labelsOn(page);
  assert.ok(alice.text === "alice" && bob.text === "bob" && bob.y - alice.y > 20);
  assert.equal((await rowsOf(page)).at(-1), "collides with bob: east to [2, 2]");
  await page.selectOption("#agent", "bob");
  assert.equal(await page.getAttribute("[aria-current].failed", "title"), "collides with alice: north to [2, 2]");
});

test("a sweep that collides is drawn, whoever is chosen", async (context) => {
  const SIGHT = "240,192,160";
  const map = ".....\n".repeat(4);
  const turn = { start: { at: [1, 1], facing: "east" }, goal: { at: [2, 0], facing: "south" } };
  const agents = [{ name: "arm", body: { shape: "3x1", turn: 2 }, ...turn }, agent("post", [3, 2], [3, 2])];
  const page = await open(context, { map, agent: agents }, { plan: heedless(map, agents), flags: ["--pick", "post"] });
  assert.deepEqual([await colourAt(page, [1, 0], MIDDLE), await colourAt(page, [3, 2], MIDDLE)], [SIGHT, BODY]);
  await page.selectOption("#agent", "arm");
  assert.match(await page.getAttribute("#rows .failed", "title"), /^collides with post: turn-right/);
});

test("the area that an agent can reach is shaded only while it is chosen", async (context) => {
  const level = { map: "...#.\n...#.\n...#.", agent: [agent("stuck", [0, 2], [4, 2]), agent("other", [4, 0], [4, 1])] };
  const page = await open(context, level, { flags: ["--pick", "other"] });
  assert.equal(await colourAt(page, [1, 0]), FLOOR);
  await page.selectOption("#agent", "stuck");
  assert.equal(await colourAt(page, [1, 0]), SWEPT);
});
