// Looks things up in the display list. No script knows a rule: every change is in a table.
/* exported element, make, grouped, plays, playNumber, list, moments, badStep, tickLength, lastBegun, valueAt, pitch, bytesOf, bitAt, covers, inSeconds */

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

/** Each holds a display list. The end of the address says which is shown. */
const plays = /** @type {HTMLElement[]} */ (Array.from(document.querySelectorAll("script[data-name]")));
const playNumber = Math.max(plays.findIndex((_, number) => location.hash === `#${number}`), 0);
/** @type {DisplayList} */
const list = JSON.parse(plays[playNumber].textContent ?? "");
const { moments, badStep, tickLength } = list.timeline;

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

/** @type {<T>(track: Track<T>, time: number) => T} */
function valueAt({ offset = 0, period = Infinity, starts, values, before }, time) {
  if (before && time < before[0]) return before[1];
  const own = (time + offset) % period;
  const index = starts ? lastBegun(starts.length, (i) => starts[i] <= own) : own;
  return values[Math.min(index, values.length - 1)];
}

/** The bytes in a row of a packed grid. */
const pitch = 8 * Math.ceil(list.ground.size[0] / 64);
/** @type {Map<string, string>} */
const unpacked = new Map();

/** @param {string} grid */
function bytesOf(grid) {
  if (!unpacked.has(grid)) unpacked.set(grid, atob(grid));
  return unpacked.get(grid) ?? "";
}

/** @type {(bytes: string, x: number, y: number) => number} */
const bitAt = (bytes, x, y) => (bytes.charCodeAt(y * pitch + (x >> 3)) >> (x & 7)) & 1;

/** @type {(cells: Region | string, cell: Point) => boolean} Whether a region or a packed grid has a cell. */
function covers(cells, [x, y]) {
  if (typeof cells === "string") return bitAt(bytesOf(cells), x, y) === 1;
  return cells.runs.some((run) => run.y === y && run.from <= x && x < run.to);
}

/**
 * As in `0.12 s`, or nothing unless the level has real times.
 * @param {number} tick
 */
function inSeconds(tick) {
  return tickLength ? `${(tick * tickLength.seconds).toFixed(tickLength.decimals)} s` : "";
}
