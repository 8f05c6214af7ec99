// What strokes and forms do to a level's text, and what files open as. No browser is needed.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { describe, test } from "node:test";

import { inRepository } from "../../build/paths.js";
import { studio } from "./modules.js";
import { exampleFile } from "./user.js";

const { brushesOf, Draft, keysIn, Level, levelField, openings, placeKeysOf, removeTable, resize, rewritten, sketch } = studio;

const schema = levelField(Level.schema());
const OPTIONS = { cost: 3, letter: "a", way: "east" };
const ROOM = "# A room.\nmap = '''\n@.....\n......\n......\n.....!\n'''\n\n[meta]\nby = \"me\"  # mine\n";
const plain = (keys) => JSON.parse(JSON.stringify(keys));
const commentsIn = (text) => text.match(/# [A-Za-z].*/g) ?? [];
const sourceOf = (text) => ({ stem: "level", text, files: new Map() });

/** A level that is drawn on, with the selection that its strokes leave. */
class Sheet {
  selected = null;

  constructor(text = ROOM, own = schema) {
    Object.assign(this, { text, schema: own });
  }

  change(work) {
    const draft = new Draft(keysIn(this.text), { schema: this.schema, bases: [], size: [6, 4], frame: null });
    this.selected = work(draft)?.select ?? this.selected;
    this.text = rewritten(this.text, draft.finish());
    return this;
  }

  stroke(id, ...points) {
    const cells = points.map((point) => point.map(Math.floor));
    const brush = brushesOf(this.schema).find((own) => own.id === id);
    return this.change((draft) => brush.paint(draft, { cells, points, selected: this.selected, isAimed: false, agent: 1, options: OPTIONS }));
  }

  get keys() {
    return plain(keysIn(this.text));
  }

  get ticks() {
    return new Level(this.text).solve().ticks;
  }
}

describe("the text", () => {
  const edited = (text, change) => {
    const keys = structuredClone(keysIn(text));
    change(keys);
    return rewritten(text, keys);
  };

  for (const [name, before, change, after] of [
    ["a value", "par = 1  # a guess\nmap = '@!'\n", (keys) => (keys.par = 2), "par = 2  # a guess\nmap = '@!'\n"],
    ["a key at the top", "# Mine.\nmap = '@!'\n[body]\n", (keys) => (keys.par = 1), "# Mine.\npar = 1\nmap = '@!'\n[body]\n"],
    ["a dotted table", "map = ''\nholes.at = 'o'\n", (keys) => (keys.holes.crumbling = "~"), "map = ''\nholes.at = 'o'\nholes.crumbling = \"~\"\n"],
    ["an inline table", "ice = { at = '~' }\n", (keys) => (keys.ice.ticks = 0), "ice = { at = '~', ticks = 0 }\n"],
    ["the end of an inline table", "ice = { at = '~', ticks = 0 }\n", (keys) => delete keys.ice.ticks, "ice = { at = '~' }\n"],
    ["a list in lines", "gate = [\n  { at = 'a' },  # one\n]\n", (keys) => keys.gate.push({ at: "b" }), "gate = [\n  { at = 'a' },  # one\n  { at = \"b\" },\n]\n"],
    ["a list of tables", "[[gate]]\nat = 'a'\n\n[meta]\n", (keys) => keys.gate.push({ at: "b" }), "[[gate]]\nat = 'a'\n\n[[gate]]\nat = \"b\"\n\n[meta]\n"],
    ["a lost table", "map = ''\n\n[[gate]]\nat = 'a'\n\n# Two.\n[[gate]]\nat = 'b'\n", (keys) => keys.gate.shift(), "map = ''\n\n# Two.\n[[gate]]\nat = 'b'\n"],
    ["a comment in a lost value", "at = [\n  [1, 1],  # one\n  [2, 2],\n]\n", (keys) => (keys.at = "x"), "# one\nat = \"x\"\n"],
    ["JSON", '{\n  "map": "@!",\n  "meta": {"a":1}\n}', (keys) => (keys.par = 1), '{\n  "map": "@!",\n  "meta": {"a":1},\n  "par": 1\n}'],
    ["the end of JSON", '{\n  "map": "#@!",\n  "par": 1\n}', (keys) => delete keys.par, '{\n  "map": "#@!"\n}'],
    ["a bare drawing", "@.!\n", (keys) => (keys.map = "@#!\n"), "@#!\n"],
    ["a drawing that needs a key", "@.!\n", (keys) => (keys.par = 2), "par = 2\nmap = '''\n@.!\n'''\n"],
  ]) {
    test(`changes only ${name}`, () => assert.equal(edited(before, change), after));
  }

  test("a key called __proto__ is like any other", () => {
    const text = "map = '@.!'\n[meta.__proto__]\npolluted = true\n";
    assert.match(new Sheet(text).stroke("wall", [1, 0]).text, /\[meta.__proto__\]\npolluted/);
    assert.equal({}.polluted, undefined);
  });

  test("a drawing keeps its indentation and its spacing", () => {
    assert.equal(new Sheet("map = '''\n  @ . .\n  . . !\n  '''").stroke("wall", [1, 0]).text, "map = '''\n  @ # .\n  . . !\n  '''");
  });

  test("every example keeps its comments under every brush, and is still drawn", () => {
    const names = readdirSync(inRepository("examples"), { recursive: true }).filter((name) => name.endsWith(".toml"));
    const texts = names.map((name) => String(exampleFile(name)[1])).filter((text) => /^map = '/m.test(text) && !/^extends/m.test(text));
    for (const text of texts) {
      const sheet = new Sheet(text);
      for (const { id } of brushesOf(schema)) sheet.stroke(id, [1, 1], [2, 1]);
      sheet.stroke("erase", [1, 1], [2, 1]);
      assert.deepEqual(commentsIn(sheet.text), commentsIn(text));
      assert.deepEqual(sheet.keys.meta, plain(keysIn(text)).meta);
      assert.ok(sketch(sourceOf(sheet.text)).list);
    }
  });
});

describe("the brushes", () => {
  /** What must be drawn before or after a place, for the level to be whole. */
  const COMPANIONS = {
    "portal.from": [[], ["portal.to"]],
    "portal.to": [["portal.from"], []],
    "token.at": [[], ["token.pays"]],
    "token.pays": [["token.at"], []],
    "item.opens": [["item.at"], []],
    "job.to": [["job.from"], []],
    "piece.goal": [["piece.at"], []],
    "crates.slide": [["crates.at"], []],
    "agent.start.at": [[], ["agent.goal.at"]],
    "barrier.at": [["switch.at"], ["wire"]],
    "agent.item.opens": [["agent.item.at"], []],
  };

  for (const { id } of placeKeysOf(schema)) {
    test(`${id} gives a text that the engine reads`, () => {
      const [before, after] = COMPANIONS[id] ?? [[], []];
      const sheet = new Sheet();
      before.forEach((other) => sheet.stroke(other, [1, 2]));
      sheet.stroke(id, [3, 1]);
      after.forEach((other) => sheet.stroke(other, [1, 2]));
      assert.notEqual(sheet.text, ROOM);
      assert.deepEqual(commentsIn(sheet.text), commentsIn(ROOM));
      const level = new Level(sheet.text);
      // These few are read, but need more than places to be a sound level.
      if (!/^agent\.(body|item\.opens|goal\.crates)|^body|^fleet/.test(id)) level.solve();
    });
  }

  test("a table that the studio has never heard of is a brush", () => {
    const newer = Level.schema();
    const properties = { at: { $ref: "#/definitions/Place" }, heat: { type: "integer", minimum: 3 } };
    newer.properties.lava = { type: "array", items: { type: "object", description: "Hot floor.", required: ["at", "heat"], properties } };
    const sheet = new Sheet(ROOM, levelField(newer));
    const { label, hint, isOffered } = brushesOf(sheet.schema).find(({ id }) => id === "lava.at");
    assert.deepEqual([label, hint, isOffered({ keys: {} })], ["Lava", "Hot floor.", true]);
    assert.deepEqual(sheet.stroke("lava.at", [1, 1]).stroke("lava.at", [2, 1]).keys.lava, [{ at: "h", heat: 3 }]);
    assert.equal(sheet.stroke("erase", [1, 1], [2, 1]).text, ROOM);
  });

  test("a cell with a symbol takes a second place as coordinates", () => {
    const { keys } = new Sheet().stroke("crates.at", [2, 1]).stroke("ice.at", [1, 1], [2, 1]);
    assert.match(keys.map, /^\.~o\.\.\.$/m);
    assert.deepEqual(keys.ice.at, ["~", [2, 1]]);
  });

  test("a new symbol is never half of a key and a lock", () => {
    const sheet = new Sheet("@.P..\n....!").stroke("portal.from", [1, 0]).stroke("portal.to", [3, 1]);
    assert.notEqual(sheet.keys.portal[0].from, "p");
    assert.equal(sheet.ticks, 3);
  });

  test("one floor replaces another, and the start keeps what is under it", () => {
    const { keys } = new Sheet().stroke("ice.at", [1, 1], [2, 1]).stroke("holes.at", [2, 1]).stroke("start.at", [1, 1]);
    assert.deepEqual([keys.ice, keys.holes, keys.map.split("\n")[1]], [{ at: [1, 1] }, { at: "_" }, ".@_..."]);
  });

  test("the start and the goal may share a cell, and no crate goes under the body", () => {
    assert.equal(new Sheet().stroke("start.at", [5, 3]).ticks, 0);
    assert.equal(new Sheet().stroke("goal.at", [0, 0]).ticks, 0);
    assert.equal(new Sheet().stroke("crates.at", [0, 0]).text, ROOM);
  });

  test("a stroke that begins on a piece adds to it, and a token joins those that are there", () => {
    const { keys } = new Sheet().stroke("piece.at", [1, 1]).stroke("token.at", [1, 0]).stroke("piece.at", [1, 1], [2, 1]).stroke("token.at", [4, 2]);
    assert.deepEqual([keys.piece, keys.token], [[{ at: "H" }], [{ at: "*" }]]);
  });

  test("to erase what was drawn gives the first text back", () => {
    for (const id of ["wall", "cost", "door", "belt", "guard.route", "gate.at", "zone.at", "piece.at", "switch.at", "key", "treasure", "goal.crates"]) {
      assert.equal(new Sheet().stroke(id, [1, 1], [2, 1]).stroke("erase", [1, 1], [2, 1]).text, ROOM, id);
    }
  });

  test("a hole in a rectangle leaves the rest of it", () => {
    const sheet = new Sheet(`ice.at = { from = [1, 1], to = [5, 1] }\n${ROOM}`).stroke("floor", [2, 1]);
    assert.deepEqual(sheet.keys.ice.at, [[1, 1], { from: [3, 1], to: [5, 1] }]);
  });

  test("a route turns its corners, and a fence lies on the nearest edge", () => {
    assert.deepEqual(new Sheet().stroke("guard.route", [1, 1]).stroke("guard.route", [3, 2]).keys.guard, [{ route: [[1, 1], [3, 1], [3, 2]] }]);
    const sheet = new Sheet().stroke("fence", [1.9, 0.5]).stroke("fence", [0.1, 2.1], [2.1, 1.9]);
    assert.deepEqual(sheet.keys.fences, { east: [1, 0], south: [[0, 1], [1, 1]] });
    assert.equal(sheet.stroke("fence", [2.1, 0.5]).keys.fences.east, undefined);
  });

  test("a fence takes in the edges that its drag begins and ends on", () => {
    const drag = [[2.1, 0.5], [1.9, 2.4]];
    for (const points of [drag, drag.toReversed()]) {
      const sheet = new Sheet().stroke("fence", ...points);
      assert.deepEqual(sheet.keys.fences.east.sort(), [[1, 0], [1, 1], [1, 2]]);
      assert.equal(sheet.stroke("fence", ...points).text, ROOM);
    }
    assert.deepEqual(new Sheet().stroke("fence", [1.6, 2], [2.4, 2]).keys.fences, { south: [[1, 1], [2, 1]] });
  });

  test("a plate is a switch that holds, and takes a wire", () => {
    const sheet = new Sheet().stroke("switch.at", [1, 2]).stroke("plate", [1, 1]).stroke("barrier.at", [4, 1]).stroke("wire", [1, 1], [4, 1]);
    assert.deepEqual(sheet.keys.switch.map(({ does }) => does), [undefined, "hold"]);
    assert.deepEqual([sheet.keys.barrier[0].on, sheet.ticks], [[sheet.keys.switch[1].flag], 8]);
  });

  test("a wire is laid, and cut again", () => {
    const sheet = new Sheet().stroke("switch.at", [1, 1]).stroke("barrier.at", [4, 1]).stroke("wire", [1, 1], [4, 1]);
    assert.deepEqual(sheet.keys.barrier[0].on, [sheet.keys.switch[0].flag]);
    assert.equal(sheet.stroke("wire", [4, 1], [1, 1]).keys.barrier[0].on, undefined);
  });

  test("a drag moves a whole body", () => {
    assert.equal(new Sheet("@@..\n...!").stroke("select", [1, 0], [2, 1]).text, "....\n.@@!");
  });

  test("a second agent makes a fleet, whose starts and goals are pointed at", () => {
    const sheet = new Sheet().stroke("agent.start.at", [0, 3]).stroke("agent.goal.at", [5, 0]).stroke("goal.at", [1, 3]);
    assert.deepEqual(sheet.keys.agent, [{ start: { at: "@" }, goal: { at: "!" } }, { start: { at: [0, 3] }, goal: { at: [1, 3] } }]);
    assert.equal(sheet.ticks, 8 + 1);
  });

  test("a map that is a file gets its walls from a zone", () => {
    const sheet = new Sheet('map = { file = "a.png" }\n').stroke("wall", [1, 0], [1, 1], [1, 2]);
    assert.deepEqual(sheet.keys.zone, [{ at: { from: [1, 0], to: [1, 2] }, wall: true }]);
    assert.equal(sheet.stroke("floor", [1, 0], [1, 1], [1, 2]).keys.zone, undefined);
  });

  test("resizing moves coordinates and doors, and drops what falls off", () => {
    const sheet = new Sheet().stroke("guard.route", [1, 1], [2, 1]).stroke("door", [1, 2]).stroke("chaser.at", [5, 0]);
    const { keys } = sheet.change((draft) => resize(draft, { from: [-1, 0], to: [4, 2] }));
    assert.deepEqual([keys.guard[0].route, keys.doors.map, keys.chaser], [[[2, 1], [3, 1]], "......\n......\n..E...\n", undefined]);
  });

  test("to remove a table takes its symbols off the map, and no other table", () => {
    const sheet = new Sheet().stroke("gate.at", [1, 1]);
    const { text } = sheet;
    assert.equal(sheet.stroke("gate.at", [4, 2]).change((draft) => removeTable(draft, ["gate", 1])).text, text);
  });
});

describe("a half-made level is drawn", () => {
  for (const [name, keys, tables, symbols] of [
    ["with no start", { map: "...!" }, [], []],
    ["with half a portal and a loose barrier", { map: "@pB!", portal: [{ from: "p" }], barrier: [{ at: "B" }] }, [["portal", 0], ["barrier", 0]], []],
    ["with a start in two halves", { map: "@.@!" }, [], ["@"]],
    ["with a symbol that means nothing", { map: "@%.!" }, [], ["%"]],
  ]) {
    test(name, () => {
      const made = sketch(sourceOf(JSON.stringify(keys)));
      assert.deepEqual([made.tables, made.symbols, made.list.ground.size], [tables, symbols, [4, 1]]);
    });
  }
});

describe("files open", () => {
  const ticksOf = ({ source: { text, files } }) => new Level(text, { files: Object.fromEntries(files) }).solve().ticks;
  const opened = (...paths) => openings(new Map(paths.map(exampleFile)));

  for (const [paths, ticks] of [
    [["maps/cave.tmx"], [11]],
    [["maps/cave.tmj"], [4]],
    [["puzzles/rooms.xsb"], [1, 25]],
    [["classics/jams/rules.toml", "classics/jams/easy.toml"], [5]],
    [["maps/arena.map", "maps/arena.map.scen"], [2, undefined]],
  ]) {
    test(`${paths}`, () => {
      const all = opened(...paths);
      assert.equal(all.length, ticks.length);
      ticks.forEach((own, index) => own && assert.equal(ticksOf(all[index]), own));
    });
  }

  test("a judge's input is told by its text", () => {
    assert.equal(ticksOf(opened("judge/robot.txt")[0]), 7);
    assert.deepEqual(opened("judge/maze.txt").map(({ label }) => label), ["Case 1: the maze of doors", "Case 2: the maze of doors"]);
  });

  test("a map stays in its file, and a drawing does not", () => {
    assert.equal(opened("maps/office.pgm", "maps/office.yaml")[0].source.text, 'map = { file = "office.yaml" }\n');
    assert.equal(opened("maps/floor.csv")[0].source.text, 'map = { file = "floor.csv" }\n');
    assert.deepEqual(openings(new Map([["a.txt", Buffer.from("\ufeff@.#\r\n..!\r\n", "utf16le")]])).map(({ source }) => source.text), ["@.#\n..!\n"]);
  });
});

test("a level needs its base and its map's image, and no other file", () => {
  const files = new Map(["classics/jams/rules.toml", "maps/office.yaml", "maps/office.pgm", "maps/floor.csv"].map(exampleFile));
  const text = 'extends = "../rules.toml"\nmap = { file = "maps/office.yaml" }';
  assert.deepEqual(studio.neededFiles({ text, files }).sort(), ["office.pgm", "office.yaml", "rules.toml"]);
});

test("the marks of dead states are told from the others", () => {
  const [[, list]] = studio.analyze(sourceOf(String(exampleFile("puzzles/crate-and-plate.toml")[1])), {}, false).plays;
  const inksOf = ({ layers, looks }) => layers.flat().flatMap((mark) => mark.looks.values.flatMap((look) => looks[look]?.strokes[0]?.ink ?? []));
  assert.ok(inksOf(list).includes("limit"));
  assert.deepEqual(inksOf(studio.withoutDeadStates(list)), inksOf(list).filter((ink) => ink !== "limit"));
});

test("a link gives back what went into it, and a cut one is refused", () => {
  const source = { stem: "미로", text: ROOM, files: new Map([["a.bin", Uint8Array.of(0, 255, 128)]]) };
  const link = studio.packed(source);
  assert.deepEqual(studio.unpacked(link), source);
  assert.throws(() => studio.unpacked(link.slice(0, -9)), /damaged/);
});

test("an arrow finds its move", () => {
  assert.equal(studio.wordOfWay(["roll-east", "roll-west"], "west", 1, null), "roll-west");
  assert.equal(studio.wordOfWay(["east", "red_car:east", "red_car:east:2"], "east", 4, "red car"), "red_car:east:2");
});
