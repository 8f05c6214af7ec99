// Times the built package beside other JavaScript planners: 300 four-way queries on a 512x512 map, each with its path.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";

import EasyStar from "easystarjs";
import createL1 from "l1-path-finder";
import ndarray from "ndarray";
import PF from "pathfinding";

import { built } from "../build/paths.js";

const { Planner } = await import(pathToFileURL(built("package/tickpath.js")));
const SIDE = 512;
const QUERIES = 300;
const RUNS = 3;
/** A planner that takes longer than this is not run again. */
const SLOW_MILLISECONDS = 3000;

let seed = Number(process.argv[2] ?? 1);
const random = () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
const below = (count) => Math.floor(random() * count);

const scattered = (share) => Uint8Array.from({ length: SIDE * SIDE }, () => random() < share);

/** Each side of a room has a door, as a rule. */
function rooms(size) {
  const DOOR_SHARE = 0.85;
  const walls = Uint8Array.from({ length: SIDE * SIDE }, (_, cell) => cell % size === 0 || Math.floor(cell / SIDE) % size === 0);
  for (let y = 0; y < SIDE; y += size) {
    for (let x = 0; x < SIDE; x += size) {
      if (random() < DOOR_SHARE) walls[y * SIDE + x + 1 + below(size - 1)] = 0;
      if (random() < DOOR_SHARE) walls[(y + 1 + below(size - 1)) * SIDE + x] = 0;
    }
  }
  return walls;
}

const rowsOf = (walls) => Array.from({ length: SIDE }, (_, y) => Array.from(walls.subarray(y * SIDE, (y + 1) * SIDE)));

function breadthFirst(walls) {
  const [cameFrom, queue] = [new Int32Array(walls.length), new Int32Array(walls.length)];
  return ([x, y], [toX, toY]) => {
    const [start, goal] = [y * SIDE + x, toY * SIDE + toX];
    let end = 0;
    const visit = (cell, from) => {
      if (walls[cell] === 0 && cameFrom[cell] < 0) cameFrom[(queue[end++] = cell)] = from;
    };
    cameFrom.fill(-1);
    visit(start, start);
    for (let next = 0; next < end && cameFrom[goal] < 0; next++) {
      const cell = queue[next];
      if (cell % SIDE > 0) visit(cell - 1, cell);
      if (cell % SIDE < SIDE - 1) visit(cell + 1, cell);
      if (cell >= SIDE) visit(cell - SIDE, cell);
      if (cell < walls.length - SIDE) visit(cell + SIDE, cell);
    }
    if (cameFrom[goal] < 0) return null;
    const path = [];
    for (let cell = goal; cell !== start; cell = cameFrom[cell]) path.push(cell);
    return path.length;
  };
}

/** Each prepares a map, and gives a function from a start and a goal to the steps, or to null. */
const planners = {
  tickpath(walls) {
    const planner = new Planner({ width: SIDE, height: SIDE, walls });
    return (start, goal) => planner.solve(start, goal).ticks;
  },
  "typed-array BFS": breadthFirst,
  "l1-path-finder"(walls) {
    const planner = createL1(ndarray(walls, [SIDE, SIDE], [1, SIDE]));
    return (start, goal) => [planner.search(...start, ...goal, [])].find(Number.isFinite) ?? null;
  },
  easystarjs(walls) {
    const planner = new EasyStar.js();
    planner.setGrid(rowsOf(walls));
    planner.setAcceptableTiles([0]);
    planner.enableSync();
    return (start, goal) => {
      let steps = null;
      planner.findPath(...start, ...goal, (path) => (steps = path && Math.max(path.length - 1, 0)));
      planner.calculate();
      return steps;
    };
  },
  pathfinding(walls) {
    const [grid, finder] = [new PF.Grid(rowsOf(walls)), new PF.AStarFinder()];
    // A search uses its grid up.
    return (start, goal) => [finder.findPath(...start, ...goal, grid.clone()).length - 1].find((steps) => steps >= 0) ?? null;
  },
};

function queriesOn(walls) {
  const onFloor = () => {
    const cell = below(walls.length);
    return walls[cell] ? onFloor() : [cell % SIDE, Math.floor(cell / SIDE)];
  };
  return Array.from({ length: QUERIES }, () => [onFloor(), onFloor()]);
}

/** The best time, with the preparation, and the answers. */
function time(prepare, walls, queries) {
  const best = { milliseconds: Infinity, answers: "" };
  for (let run = 0; run < RUNS && (run === 0 || best.milliseconds < SLOW_MILLISECONDS); run++) {
    const began = performance.now();
    const ask = prepare(walls);
    best.answers = String(queries.map(([start, goal]) => ask(start, goal)));
    best.milliseconds = Math.min(best.milliseconds, performance.now() - began);
  }
  return best;
}

const names = Object.keys(planners).filter((name) => !process.env.SKIP?.includes(name));
console.log(`| map | ${names.join(" | ")} | lead over the strongest |\n|---|${"--:|".repeat(names.length + 1)}`);
for (const [map, walls] of Object.entries({ "10% walls": scattered(0.1), "25% walls": scattered(0.25), "rooms of 16": rooms(16), "rooms of 32": rooms(32) })) {
  const queries = queriesOn(walls);
  const [own, ...rivals] = names.map((name) => time(planners[name], walls, queries));
  const cells = [own, ...rivals].map(({ milliseconds, answers }) => milliseconds.toFixed(0) + (answers === own.answers ? "" : ", other answers"));
  const lead = Math.min(...rivals.map((rival) => rival.milliseconds)) / own.milliseconds;
  console.log(`| ${map} | ${cells.join(" | ")} | ${lead.toFixed(1)}x |`);
}
console.log(`\nThe module is ${gzipSync(readFileSync(built("package/tickpath.js"))).length.toLocaleString("en")} bytes gzipped.`);
