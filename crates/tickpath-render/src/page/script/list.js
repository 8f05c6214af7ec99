// Looks things up in a display list. No script knows a rule: every change is in a table.
/** @import { DisplayList, Point, Region, Track } from "./types.js" */

/**
 * The last of so many things that has begun. They begin in order, and the first always has.
 * @param {number} count
 * @param {(index: number) => boolean} hasBegun
 */
export function lastBegun(count, hasBegun) {
  let [low, high] = [0, count - 1];
  while (low < high) {
    const half = Math.ceil((low + high) / 2);
    if (hasBegun(half)) low = half;
    else high = half - 1;
  }
  return low;
}

/** @type {(number: number, least: number, most: number) => number} */
export const clamped = (number, least, most) => Math.min(Math.max(number, least), most);

/** @type {<T>(track: Track<T>, time: number) => T} */
export function valueAt({ offset = 0, period = Infinity, starts, values, before }, time) {
  if (before && time < before[0]) return before[1];
  const own = (time + offset) % period;
  const index = starts ? lastBegun(starts.length, (i) => starts[i] <= own) : own;
  return values[Math.min(index, values.length - 1)];
}

/** A display list that is on show: which of its movers is picked out, and what has been unpacked of it. */
export class Shown {
  /** @type {Map<string, string>} */
  #unpacked = new Map();

  /** @param {DisplayList} list */
  constructor(list) {
    const [CELLS_IN_A_WORD, BYTES_IN_A_WORD] = [64, 8];
    this.list = list;
    this.picked = list.picked;
    this.moments = list.timeline.moments;
    /** The bytes in a row of a packed grid. */
    this.pitch = BYTES_IN_A_WORD * Math.ceil(list.ground.size[0] / CELLS_IN_A_WORD);
    this.floorBytes = this.bytesOf(list.ground.floor);
    this.coverings = list.ground.covers.map(([tint, grid, mover]) => ({ tint, mover, bytes: this.bytesOf(grid) }));
    this.planes = list.ground.planes.map(([weight, grid]) => ({ weight, bytes: this.bytesOf(grid) }));
  }

  /** The mover that is picked out. */
  get mover() {
    return this.list.movers[this.picked];
  }

  /** @param {string} grid */
  bytesOf(grid) {
    const bytes = this.#unpacked.get(grid) ?? atob(grid);
    this.#unpacked.set(grid, bytes);
    return bytes;
  }

  /** @type {(bytes: string, x: number, y: number) => number} */
  bitAt(bytes, x, y) {
    return (bytes.charCodeAt(y * this.pitch + (x >> 3)) >> (x & 7)) & 1;
  }

  /** @type {(cells: Region | string, cell: Point) => boolean} Whether a region or a packed grid has a cell. */
  covers(cells, cell) {
    return typeof cells === "string" ? this.bitAt(this.bytesOf(cells), ...cell) === 1 : contains(cells, cell);
  }

  /** @type {(x: number, y: number) => number} The number of a floor cell's tint. */
  tintAt(x, y) {
    for (const { tint, mover, bytes } of this.coverings) {
      if ((mover === null || mover === this.picked) && this.bitAt(bytes, x, y)) return tint;
    }
    let sum = 0;
    for (const { weight, bytes } of this.planes) sum += weight * this.bitAt(bytes, x, y);
    return sum;
  }

  /** @type {(tick: number) => string} As in `0.12 s`, or nothing unless the level has real times. */
  inSeconds(tick) {
    const { tickLength } = this.list.timeline;
    return tickLength ? `${(tick * tickLength.seconds).toFixed(tickLength.decimals)} s` : "";
  }

  /** @type {(point: Point) => string} As in `(0.25, 1) m`, or nothing unless the map is measured in metres. */
  inMetres([x, y]) {
    const DECIMALS = 3;
    if (!this.list.ground.frame) return "";
    const { resolution, origin, rows } = this.list.ground.frame;
    const [left, bottom, yaw] = origin;
    const [right, up] = [x * resolution, (rows - y) * resolution];
    const [cos, sin] = [Math.cos(yaw), Math.sin(yaw)];
    const metres = [left + right * cos - up * sin, bottom + right * sin + up * cos];
    return `(${metres.map((part) => Number(part.toFixed(DECIMALS))).join(", ")}) m`;
  }
}

/** @type {(region: Region, cell: Point) => boolean} */
export const contains = ({ runs }, [x, y]) => runs.some((run) => run.y === y && run.from <= x && x < run.to);

/** @type {(cell: Point) => Point} */
export const middle = ([x, y]) => [x + 0.5, y + 0.5];
