// Which cells of a place get its symbol, in the present view.
import { contains } from "./list.js";
/** @import { Shown } from "./list.js" */
/** @import { Look, Point, Region, Stroke } from "./types.js" */
/** @import { View } from "./view.js" */

/** @type {(view: View, stroke: Stroke) => boolean} */
export const isDrawn = (view, { zooms: [least, beyond] }) => least <= view.scale && view.scale < beyond;

/** @type {(shown: Shown, view: View, cells: Region | string, most: number) => Point[]} */
function cellsInSight(shown, view, cells, most) {
  const [left, top] = [view.left, view.top].map((edge) => Math.max(Math.floor(-edge / view.scale), 0));
  const right = Math.min(left + view.width / view.scale + 1, view.size[0]);
  const bottom = Math.min(top + view.height / view.scale + 1, view.size[1]);
  const bytes = typeof cells === "string" ? shown.bytesOf(cells) : null;
  const wholeRows = () => Array.from({ length: Math.ceil(bottom - top) }, (_, row) => ({ y: top + row, from: left, to: right }));
  const runs = typeof cells === "string" ? wholeRows() : cells.runs.filter(({ y }) => top <= y && y < bottom);
  /** @type {Point[]} */
  const found = [];
  for (const { y, from, to } of runs) {
    for (let x = Math.max(from, left); x < Math.min(to, right) && found.length < most; x++) {
      if (bytes === null || shown.bitAt(bytes, x, y)) found.push([x, y]);
    }
  }
  return found;
}

/**
 * The parts of a place in each square of `spacing` cells a side that is in sight.
 * @param {View} view
 * @param {Region} place
 * @param {number} spacing
 */
function patchesOf(view, place, spacing) {
  /** @type {(pixels: number) => number} */
  const squareAt = (pixels) => Math.floor(pixels / view.scale / spacing);
  /** @type {Map<string, { column: number, row: number, first: Point, count: number, sum: Point }>} */
  const patches = new Map();
  for (const run of place.runs) {
    const row = Math.floor(run.y / spacing);
    if (row < squareAt(-view.top) || row > squareAt(view.height - view.top)) continue;
    const firstColumn = Math.max(Math.floor(run.from / spacing), squareAt(-view.left));
    const lastColumn = Math.min(Math.floor((run.to - 1) / spacing), squareAt(view.width - view.left));
    for (let column = firstColumn; column <= lastColumn; column++) {
      const from = Math.max(run.from, column * spacing);
      const to = Math.min(run.to, (column + 1) * spacing);
      const patch = patches.get(`${column},${row}`) ?? { column, row, first: [from, run.y], count: 0, sum: [0, 0] };
      patch.count += to - from;
      patch.sum[0] += ((to - from) * (from + to - 1)) / 2;
      patch.sum[1] += (to - from) * run.y;
      patches.set(`${column},${row}`, patch);
    }
  }
  return [...patches.values()];
}

/**
 * The cells of a place that get a stamp, chosen as in `list/stamps.rs`.
 * @param {View} view
 * @param {Region} place
 * @param {number} spacing
 */
function spacedCells(view, place, spacing) {
  /** @type {Map<string, Point>} */
  const stamps = new Map();
  for (const { column, row, first, count, sum } of patchesOf(view, place, spacing).sort((a, b) => b.count - a.count)) {
    /** @type {Point} */
    const centre = [Math.floor(sum[0] / count), Math.floor(sum[1] / count)];
    const [x, y] = count === spacing ** 2 || contains(place, centre) ? centre : first;
    const around = [-1, 0, 1].flatMap((right) => [-1, 0, 1].map((down) => stamps.get(`${column + right},${row + down}`)));
    const collides = around.some((other) => other && 2 * Math.max(Math.abs(other[0] - x), Math.abs(other[1] - y)) <= spacing);
    if (!collides) stamps.set(`${column},${row}`, [x, y]);
  }
  return [...stamps.values()];
}

/** The stamps of one list in one view. Each place's are chosen once. */
export class Stamps {
  /** @type {Map<Look["stamps"], Map<Region | string, Point[]>>} */
  #known = new Map();

  /**
   * @param {Shown} shown
   * @param {View} view
   */
  constructor(shown, view) {
    this.shown = shown;
    this.view = view;
  }

  /** @type {(cells: Region | string, look: Look) => Point[]} */
  of(cells, { strokes, stamps }) {
    const drawn = strokes.filter((stroke) => isDrawn(this.view, stroke));
    if (drawn.every(({ kind }) => kind === "fill" || kind === "outline")) return [];
    const known = this.#known.get(stamps) ?? new Map();
    this.#known.set(stamps, known);
    if (!known.has(cells)) known.set(cells, this.#choose(cells, stamps));
    return known.get(cells);
  }

  /** @type {(cells: Region | string, stamps: Look["stamps"]) => Point[]} */
  #choose(cells, stamps) {
    const { shown, view } = this;
    if ("first" in stamps) return cellsInSight(shown, view, cells, stamps.first);
    const spacing = Math.ceil(stamps.apart / view.scale);
    if (spacing === 1 || typeof cells === "string") return cellsInSight(shown, view, cells, Infinity);
    return spacedCells(view, cells, spacing);
  }
}
