import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";
import { format } from "node:util";

import { inRepository } from "../../build/paths.js";
import { InputError, Level, Planner, Stopped } from "./installed.js";

const read = (path) => readFileSync(inRepository(path));
const filesIn = (folder) => Object.fromEntries(readdirSync(inRepository(folder)).map((name) => [name, read(`${folder}/${name}`)]));
const ROOM = { map: "@o.x.", crates: { at: "o" }, goal: { crates: "x" } };
/** It has far too many states for the limits below. */
const HARD = { map: "ABCD\nEFGH\nIJKL\nMN.@", goal: { at: [0, 0] }, piece: [..."ABCDEFGHIJKLMN"].map((at, i) => ({ at, goal: [3 - (i % 4), 3 - (i >> 2)] })) };

function answerTo(keys) {
  try {
    const level = new Level(keys);
    const result = level.solve();
    if (result.status !== "solved") return result.status;
    assert.ok(level.verify(result).legal);
    return result.ticks;
  } catch (error) {
    if (error instanceof InputError) return "error";
    throw error;
  }
}

for (const kind of ["named", "random", "puzzles", "mechanics", "fleets"]) {
  test(`the ${kind} cases have their answers`, () => {
    const cases = String(read(`crates/tickpath/tests/cases/${kind}.jsonl`)).trim().split("\n").map((line) => JSON.parse(line));
    assert.ok(cases.length > 0);
    for (const { name, level, ticks } of cases) assert.equal(answerTo(level), ticks, name);
  });
}

test("a level is a file's text, a drawing, its keys or a grid", () => {
  assert.equal(new Level(String(read("examples/robot.toml"))).solve().ticks, 7);
  assert.equal(new Level("\ufeff@.#\r\n#.!\r\n").solve().ticks, 3);
  assert.equal(new Level("..#\n#..", { start: [0, 0], goal: "2,1", step: 2 }).solve().ticks, 6);
  assert.equal(new Level({ width: 3, height: 1, costs: [1, 5, 1] }, { start: [0, 0], goal: [2, 0] }).solve().ticks, 6);
  const level = new Level({ ...ROOM, name: "Room", par: 2 });
  assert.deepEqual([level.name, level.width, level.height, level.par, level.warnings], ["Room", 5, 1, 2, []]);
  assert.equal(level.check().passed, true);
});

test("a shift is run, and its record verified", () => {
  const level = new Level(String(read("examples/shift/site.toml")), { files: filesIn("examples/shift") });
  const record = level.simulate({ time: "5min", robots: 6, late: "5%:2s" });
  assert.deepEqual([record.status, record.agents.length, record.seconds], ["finished", 6, 300]);
  assert.ok(record.finished > 0 && level.verify(record).legal);
  assert.equal(level.verify({ ...record, finished: record.finished + 1 }).legal, false);
  const runs = [record, { ...record, finished: record.finished + 1 }].map((own) => JSON.stringify(own));
  assert.equal(level.verify(runs.join("\n")).legal, false);
});

test("a level gets the files that it names", () => {
  const files = filesIn("examples/maps");
  const trip = { start: "0.5m,2.25m", goal: "4.25m,-0.25m", body: "2x1", turn: 3 };
  assert.equal(new Level({ map: { file: "maps/office.yaml" } }, { files, ...trip }).solve().ticks, 12);
  assert.throws(() => new Level({ map: { file: "office.yaml" } }).solve(), /cannot read office.yaml: it is not among the files/);
  assert.equal(Level.open("easy.toml", { files: filesIn("examples/classics/jams") })[0].solve().ticks, 5);
  const rooms = Level.open("rooms.xsb", { files: { "rooms.xsb": read("examples/puzzles/rooms.xsb") } });
  assert.deepEqual(rooms.map((room) => room.solve().ticks), [1, 25]);
  const mazes = Level.open("in", { files: { in: read("examples/judge/maze.txt") }, judge: "maze" });
  assert.deepEqual(mazes.map((maze) => maze.solve().ticks), [2, 12]);
});

test("it analyzes, verifies and draws", () => {
  const level = new Level({ ...ROOM, name: "<script>" });
  assert.equal(level.analyze().dead_end.ticks, 3);
  assert.equal(level.analyze().plans, 1);
  assert.deepEqual(level.verify("west").cell, [-1, 0]);
  assert.equal(level.verify(["east", "east"]).ticks, 2);
  assert.equal(level.solve({ moves: "wait" }).ticks, 3);
  assert.match(level.svg(), /^<svg/);
  assert.doesNotMatch(level.svg(), /<script/);
  assert.equal(new TextDecoder().decode(level.gif().subarray(0, 6)), "GIF89a");
});

test("bad input throws the command's message, and the module still works", () => {
  assert.throws(() => new Level("map = '@.!'\n[body]\ntrun = 1"), { name: "InputError", line: 3, message: /did you mean `turn`/ });
  const level = new Level("@.!");
  for (const [options, message] of [
    [{ timeLimt: 1 }, /did you mean `time_limit`/],
    [{ timeLimit: -1 }, /0 or more/],
    [{ timeLimit: NaN }, /finite/],
    [{ within: 5 }, /within is wrong/],
  ]) {
    assert.throws(() => level.solve(options), message);
  }
  for (const source of [undefined, null, 7, ["@.!"], new Uint8Array(3)]) assert.throws(() => new Level(source), InputError);
  assert.equal(level.solve({ timeLimit: Infinity }).ticks, 2);
});

test("a wrong number, a misplaced limit and a file's name are each called what they are", () => {
  const planner = new Planner("...");
  for (const [work, message] of [
    [() => planner.update([1, 0], { cost: 1.5 }), /cost of \[1, 0\] must be a whole number .*, not 1\.5/],
    [() => planner.update([1, 0], { cost: -1 }), /not -1/],
    [() => planner.isWall([NaN, 0]), /not \[NaN, 0\]/],
    [() => planner.solve([NaN, 0], [2, 0]), /start\[0\] must be a finite number/],
    [() => planner.solve([0, 0], [2, 0], { timeLimit: 1 }), /limits go in its constructor/],
    [() => new Level("@.!").solve({ timeLimit: "2s" }), /timeLimit must be a number of seconds.*not "2s"/],
    [() => new Level("@.!").solve({ memoryLimit: "1GB" }), /whole number of bytes/],
    [() => new Level("levels/level.toml"), /Level\.open/],
  ]) {
    assert.throws(work, { name: "InputError", message });
  }
});

test("a map may be a list of rows", () => {
  assert.equal(new Level({ map: ["@..", ".#!"] }).solve().ticks, 3);
  assert.throws(() => new Level({ map: [[0, 1]] }), /each row of a map must be a string/);
});

test("a limit gives stopped, and the module still works", () => {
  const level = new Level(HARD);
  assert.equal(level.solve({ timeLimit: 0.05 }).limit, "time");
  assert.equal(level.solve({ memoryLimit: 2 ** 20 }).limit, "memory");
  assert.throws(() => level.play({ work: 1 }).hint(), Stopped);
  assert.equal(level.play().winnable({ work: 1 }), null);
  assert.equal(new Level("@.!").solve().ticks, 2);
});

test("a game is played by its hints, and an illegal move changes nothing", () => {
  const game = new Level(ROOM).play();
  assert.deepEqual(game.moves(), ["east", "wait"]);
  assert.throws(() => game.step("north"), /off the map/);
  assert.deepEqual(game.step(game.hint())[0].pushed, [[[1, 0], [2, 0]]]);
  game.step(game.hint());
  assert.deepEqual([game.won, game.tick, game.at, game.crates, game.hint()], [true, 2, [2, 0], [[3, 0]], null]);
  game.undo();
  assert.deepEqual([game.won, game.history, game.winnable()], [false, ["east"], true]);
});

test("a planner answers, and follows its updates", () => {
  const planner = new Planner({ width: 3, height: 2, walls: new Uint8Array(6) }, { diagonal: true });
  assert.deepEqual(planner.solve([0, 0], [2, 0]), { status: "solved", ticks: 2, path: Int32Array.of(0, 0, 1, 0, 2, 0), limit: null });
  planner.update([[1, 0], [1, 1]], { wall: true });
  assert.deepEqual([planner.solve([0, 0], [2, 0]).status, planner.plan([0, 0], [2, 0]).reason.kind], ["unreachable", "walls"]);
  assert.deepEqual([...planner.field([0, 0])], [0, -1, -1, 1, -1, -1]);
  assert.throws(() => planner.update([[1, 0], [9, 9]], { wall: false }), /off the map/);
  assert.ok(planner.isWall([1, 0]));
  assert.throws(() => planner.solve([0.5, 0], [2, 0]), /two whole numbers/);
  assert.throws(() => new Planner({ width: 2, height: 1, costs: [1, 1.5] }), /\[1, 0\] is not a whole number/);
  assert.throws(() => new Planner({ width: 2, height: 2, walls: [0, 0] }), /has 2 cells/);
  assert.ok(new Planner({ width: 2, height: 1, walls: Int32Array.of(0, 256) }).isWall([1, 0]));
});

test("3,000 large planners need no freeing, and what is still held keeps its state", () => {
  const game = new Level(ROOM).play();
  game.step("east");
  const held = new Planner("...\n...");
  held.update([1, 0], { cost: 2 });
  held.update([[1, 0], [1, 1]], { wall: true });
  held.update([1, 0], { wall: false });
  const grid = { width: 1000, height: 1000, walls: new Uint8Array(1e6) };
  for (let count = 0; count < 3000; count++) assert.equal(new Planner(grid).solve([0, 0], [3, 4]).ticks, 7);
  assert.ok(process.memoryUsage().rss < 2 ** 30);
  assert.deepEqual([held.solve([0, 0], [2, 0]).ticks, held.isWall([1, 1]), game.at, game.history], [3, true, [1, 0], ["east"]]);
});

test("after a crash the module starts afresh, and what is held keeps its state", () => {
  const game = new Level(ROOM).play();
  game.step("east");
  // No input is known to crash it, so this asks the native code for a verdict on no outcome.
  assert.throws(() => new Level("@.!").kept.use((level) => level.verdict("{}")), /has crashed/);
  assert.deepEqual([game.at, game.hint(), new Level("@.!").solve().ticks], [[1, 0], "east", 2]);
});

test("the examples of the documentation run", async () => {
  const blocks = [...String(read("docs/javascript.md")).matchAll(/```js\n(.*?)```/gs)].map(([, code]) => code.replace(/^import .*/m, ""));
  assert.ok(blocks.length > 0);
  const printed = [];
  const expected = blocks.flatMap((code) => [...code.matchAll(/console\.log.*\/\/ (.*)/g)].map(([, text]) => text));
  const console = { log: (...values) => printed.push(format(...values)) };
  blocks.forEach((code) => new Function("Level", "Planner", "console", code)(Level, Planner, console));
  assert.deepEqual(printed, expected);
});
