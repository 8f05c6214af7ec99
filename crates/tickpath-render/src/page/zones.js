// Where the hatching of speed limits and the arrows of one-way lanes go, in the present view.
/* global scene, canvas, view, covers */
/* exported hatchSpeedLimits, laneArrows */

/** In pixels. A stripe is as wide as its limit's grade. */
const STRIPE_SPACING = 8;
const ARROW_SPACING = 26;

/**
 * Lays stripes over the ground, but for its walls.
 * @param {Uint32Array} pixels
 * @param {number} width
 * @param {{ stripe: number, wall: number }} colours
 */
function hatchSpeedLimits(pixels, width, { stripe, wall }) {
  const height = pixels.length / width;
  for (const { grade, cells } of scene.speedLimits) {
    for (const run of cells.runs) {
      const [left, top] = view.pixelOf([run.from, run.y]).map((pixel) => Math.max(Math.ceil(pixel), 0));
      const [right, bottom] = view.pixelOf([run.to, run.y + 1]);
      for (let y = top; y < Math.min(bottom, height); y++) {
        for (let x = left; x < Math.min(right, width); x++) {
          const isOnStripe = (x + height - y) % STRIPE_SPACING < grade;
          if (isOnStripe && pixels[y * width + x] !== wall) pixels[y * width + x] = stripe;
        }
      }
    }
  }
}

/**
 * The parts of a lane in each square of `spacing` cells a side that is in sight.
 * @param {Region} lane
 * @param {number} spacing
 */
function patchesOf(lane, spacing) {
  /** @type {(pixels: number) => number} */
  const squareAt = (pixels) => Math.floor(pixels / view.scale / spacing);
  /** @type {Map<string, { column: number, row: number, first: Point, count: number, sum: Point }>} */
  const patches = new Map();
  for (const run of lane.runs) {
    const row = Math.floor(run.y / spacing);
    if (row < squareAt(-view.top) || row > squareAt(canvas.clientHeight - view.top)) continue;
    const firstColumn = Math.max(Math.floor(run.from / spacing), squareAt(-view.left));
    const lastColumn = Math.min(Math.floor((run.to - 1) / spacing), squareAt(canvas.clientWidth - view.left));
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
 * The cells of a lane that get an arrow, chosen as in `render/zones.rs`.
 * @param {Region} lane
 * @param {number} spacing
 */
function arrowCells(lane, spacing) {
  /** @type {Map<string, Point>} */
  const arrows = new Map();
  for (const { column, row, first, count, sum } of patchesOf(lane, spacing).sort((a, b) => b.count - a.count)) {
    /** @type {Point} */
    const centre = [Math.floor(sum[0] / count), Math.floor(sum[1] / count)];
    const [x, y] = count === spacing ** 2 || covers(lane, centre) ? centre : first;
    const around = [-1, 0, 1].flatMap((right) => [-1, 0, 1].map((down) => arrows.get(`${column + right},${row + down}`)));
    const collides = around.some((other) => other && 2 * Math.max(Math.abs(other[0] - x), Math.abs(other[1] - y)) <= spacing);
    if (!collides) arrows.set(`${column},${row}`, [x, y]);
  }
  return [...arrows.values()];
}

function laneArrows() {
  const spacing = Math.ceil(ARROW_SPACING / view.scale);
  return scene.lanes.flatMap(({ way, cells }) => arrowCells(cells, spacing).map((cell) => ({ cell, way })));
}
