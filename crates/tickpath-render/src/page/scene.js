// Looks things up in the scene. It knows no rules: every change is in a table.
/* global memberAt */
/* exported element, make, grouped, scene, lastBegun, valueAt, isShut, cellsOf, covers, groundAt, wallsAcross, doorAt, centreOf, currentStep, inSeconds, describeCell */

/** @param {string} id */
function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {number} number */
const grouped = (number) => number.toLocaleString("en");

/** @type {(tag: string, ...children: (Node | string)[]) => HTMLElement} */
function make(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/** @type {SceneData} */
const scene = JSON.parse(element("data").textContent ?? "");

/**
 * The last of so many things that has begun. They begin in order, and the first always has.
 * @param {number} count
 * @param {(index: number) => boolean} hasBegun
 */
function lastBegun(count, hasBegun) {
  let [low, high] = [0, count - 1];
  while (low < high) {
    const half = Math.ceil((low + high) / 2);
    if (hasBegun(half)) low = half;
    else high = half - 1;
  }
  return low;
}

/**
 * @template T
 * @param {Track<T>} track
 * @param {number} tick
 */
function valueAt(track, tick) {
  const own = track.period === null ? tick + track.offset : (tick + track.offset) % track.period;
  const index = track.starts.length === 0 ? own : lastBegun(track.starts.length, (i) => track.starts[i] <= own);
  return track.values[Math.min(index, track.values.length - 1)];
}

/** @type {(gate: Gate, tick: number) => boolean} */
const isShut = (gate, tick) => tick >= gate.since && valueAt(gate.shut, tick);

/**
 * @param {Region} region
 * @param {number} most
 */
function cellsOf(region, most) {
  /** @type {Point[]} */
  const cells = [];
  for (const { y, from, to } of region.runs) {
    for (let x = from; x < to && cells.length < most; x++) cells.push([x, y]);
  }
  return cells;
}

/** @type {(region: Region, cell: Point, at?: Point) => boolean} Whether a region, moved to `at`, has a cell. */
const covers = (region, [x, y], [left, top] = [0, 0]) =>
  region.runs.some((run) => run.y + top === y && run.from + left <= x && x < run.to + left);

/** The bytes in a row of a packed grid. */
const pitch = 8 * Math.ceil(scene.size[0] / 64);

/**
 * @param {string} packed
 * @returns {(x: number, y: number) => number}
 */
function unpack(packed) {
  const bytes = atob(packed);
  return (x, y) => (bytes.charCodeAt(y * pitch + (x >> 3)) >> (x & 7)) & 1;
}

const floorAt = unpack(scene.floor);
const reachableAt = unpack(scene.reachable ?? "");
const shadeBits = (scene.shades ?? []).map(unpack);
const doorBits = (scene.doors ?? []).map(unpack);

/**
 * 0 to 3 for floor by its cost, 4 for a wall, 5 for floor that the body can reach in an unreachable level.
 * @param {number} x
 * @param {number} y
 */
function groundAt(x, y) {
  if (!floorAt(x, y)) return 4;
  if (scene.reachable && reachableAt(x, y)) return 5;
  return scene.shades ? shadeBits[0](x, y) + 2 * shadeBits[1](x, y) : 0;
}

const floorBytes = atob(scene.floor);

/**
 * Lays the rows from `top` to before `bottom` on each other, to tell whether the columns from `from` to before `to` have a wall.
 * @param {number} top
 * @param {number} bottom
 * @returns {(from: number, to: number) => boolean}
 */
function wallsAcross(top, bottom) {
  const allFloor = new Uint8Array(pitch).fill(0xff);
  for (let y = top; y < bottom; y++) {
    for (let i = 0; i < pitch; i++) allFloor[i] &= floorBytes.charCodeAt(y * pitch + i);
  }
  return (from, to) => {
    for (let x = from; x < to; x++) if (!((allFloor[x >> 3] >> (x & 7)) & 1)) return true;
    return false;
  };
}

/**
 * The quarter turns from north at which a cell's door points, or -1.
 * @param {number} x
 * @param {number} y
 * @param {number} tick
 */
function doorAt(x, y, tick) {
  const first = doorBits.findIndex((bits) => bits(x, y));
  return first < 0 ? first : (first + valueAt(scene.doorTurns, tick)) % 4;
}

/**
 * @param {Step} step
 * @returns {Point}
 */
function centreOf(step) {
  const [x, y] = scene.facings[step.facing].centre;
  return [step.at[0] + x, step.at[1] + y];
}

/**
 * The legal step that is under way at a moment, or else the one that has just ended.
 * @param {Moment} moment
 */
function currentStep([tick, ended]) {
  return tick > scene.steps[ended].tick ? Math.min(ended + 1, scene.steps.length - 1) : ended;
}

/**
 * As in `0.12 s`, or nothing unless the level has real times.
 * @param {number} tick
 */
function inSeconds(tick) {
  return scene.tickLength ? `${(tick * scene.tickLength.seconds).toFixed(scene.tickLength.decimals)} s` : "";
}

/**
 * A speed limit in ticks and, on a map in metres with real times, as a speed.
 * @param {number} pace
 */
function describeLimit(pace) {
  const ticks = `speed limit: ${grouped(pace)} ${pace === 1 ? "tick" : "ticks"} a cell`;
  if (!scene.frame || !scene.tickLength) return ticks;
  const speed = scene.frame.resolution / (pace * scene.tickLength.seconds);
  return `${ticks} (${Number(speed.toPrecision(3))} m/s)`;
}

/** @type {(way: Point) => string} */
const compassName = ([x, y]) => (x === 0 ? (y < 0 ? "north" : "south") : x < 0 ? "west" : "east");

/**
 * Where the middle of a cell is, on a map that is measured in metres.
 * @param {Point} cell
 */
function inMetres([x, y]) {
  if (!scene.frame) return "";
  const { resolution, origin, rows } = scene.frame;
  const [left, bottom, yaw] = origin;
  const right = (x + 0.5) * resolution;
  const up = (rows - y - 0.5) * resolution;
  const metres = [left + right * Math.cos(yaw) - up * Math.sin(yaw), bottom + right * Math.sin(yaw) + up * Math.cos(yaw)];
  return `(${metres.map((part) => Number(part.toFixed(3))).join(", ")}) m`;
}

/** @type {Partial<Record<Prop["kind"], [string, string]>>} What a prop is called when it is not active, and when it is. */
const PROP_NAMES = {
  switch: ["switch, off:", "switch, on:"],
  plate: ["plate, off:", "plate, on:"],
  barrier: ["open barrier:", "shut barrier:"],
  token: ["token (taken)", "token"],
  toll: ["paid toll", "toll"],
  exit: ["", "portal's end"],
  target: ["", "crate's target"],
};

/** @type {(prop: Prop, ended: number) => string} */
const describeProp = (prop, ended) => `${PROP_NAMES[prop.kind]?.[Number(valueAt(prop.active, ended))] ?? prop.kind} ${prop.detail}`.trim();

/**
 * A cell's coordinates, and what is on it.
 * @param {Point} cell
 * @param {Moment} moment
 */
function describeCell([x, y], [tick, ended]) {
  /** @type {(region: Region, at?: Point) => boolean} */
  const has = (region, at) => covers(region, [x, y], at);
  const step = scene.steps[ended];
  const facing = scene.facings[step.facing];
  const things = [
    inMetres([x, y]),
    ["", "slower floor", "slower floor", "slowest floor", "wall", "reachable"][groundAt(x, y)],
    has(facing.shape, step.at) && `body, facing ${facing.name}`,
    scene.guards.some((guard) => String(valueAt(guard.at, tick)) === String([x, y])) && "guard",
    memberAt([x, y], tick) >= 0 && `agent ${scene.crew?.members[memberAt([x, y], tick)].name}`,
    has(scene.goal) && "goal",
    has(scene.avoided) && "barred to some facings",
    ...scene.speedLimits.map((limit) => floorAt(x, y) && has(limit.cells) && describeLimit(limit.pace)),
    ...scene.lanes.map((lane) => has(lane.cells) && `one-way to the ${compassName(lane.way)}`),
    doorAt(x, y, tick) >= 0 && `door to the ${["north", "east", "south", "west"][doorAt(x, y, tick)]}`,
    ...scene.items.map((item) => has(item.cells) && `${item.name}${item.taken && item.taken[0] <= ended ? " (taken)" : ""}`),
    ...scene.locks.map((lock) => has(lock.cells) && (lock.opened !== null && lock.opened <= ended ? "open lock" : "lock")),
    ...scene.gates.map((gate) => has(gate.cells) && (isShut(gate, tick) ? "shut gate" : "open gate")),
    scene.views.some((seen) => isShut(seen, tick) && has(seen.cells)) && "seen by a guard",
    ...scene.props.fixed.map((prop) => has(prop.cells) && describeProp(prop, ended)),
    scene.props.crates.some((track) => String(valueAt(track, ended)) === String([x, y])) && "crate",
    has(scene.needless) && "needless",
  ];
  return [`[${x}, ${y}]`, ...things.filter(Boolean)].join(" · ");
}
