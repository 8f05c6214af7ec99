// Paints the ground and its stripes, pixel by pixel.
/* global list, canvas, view, pitch, bytesOf, bitAt */
/* exported ink, inks, tintAt, paintGround */

/** A smaller cell has no line round it. */
const SMALLEST_LINED_CELL = 8;
const style = getComputedStyle(document.documentElement);
/** @type {Map<string, string>} */
const inks = new Map();
const floorBytes = bytesOf(list.ground.floor);
const coverings = list.ground.covers.map(([tint, grid]) => ({ tint, bytes: bytesOf(grid) }));
const planes = list.ground.planes.map(([weight, grid]) => ({ weight, bytes: bytesOf(grid) }));

/** @param {string} name */
function ink(name) {
  if (!inks.has(name)) inks.set(name, style.getPropertyValue(`--${name}`).trim());
  return inks.get(name) ?? "";
}

/** @type {(name: string) => number} An ink as the four bytes of a pixel. */
function pixelOf(name) {
  const channels = [1, 3, 5].map((i) => parseInt(ink(name).slice(i, i + 2), 16));
  return new Uint32Array(new Uint8Array([...channels, 255]).buffer)[0];
}

/** @type {(x: number, y: number) => number} The number of a floor cell's tint. */
function tintAt(x, y) {
  for (const { tint, bytes } of coverings) if (bitAt(bytes, x, y)) return tint;
  let sum = 0;
  for (const { weight, bytes } of planes) sum += weight * bitAt(bytes, x, y);
  return sum;
}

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
 * For each pixel along an axis, its first cell and the one after its last. They are equal off the map.
 * @param {number} pixels
 * @param {number} edge The pixel at which the map begins.
 * @param {number} cells
 */
function cellSpans(pixels, edge, cells) {
  return Array.from({ length: pixels }, (_, pixel) => {
    const first = Math.floor((pixel - edge) / view.scale);
    const end = Math.max(Math.floor((pixel + 1 - edge) / view.scale), first + 1);
    return [first, end].map((cell) => Math.min(Math.max(cell, 0), cells));
  });
}

/** @type {(target: HTMLCanvasElement) => void} A wall wins any pixel that it shares, so no thin wall is lost. */
function paintGround(target) {
  const [width, height] = [Math.max(canvas.clientWidth, 1), Math.max(canvas.clientHeight, 1)];
  const image = new ImageData(width, height);
  const pixels = new Uint32Array(image.data.buffer);
  const tints = list.ground.tints.map(([name]) => pixelOf(name));
  const [wall, gridLine] = ["wall", "grid"].map(pixelOf);
  const columns = cellSpans(width, view.left, list.ground.size[0]);
  const rows = cellSpans(height, view.top, list.ground.size[1]);
  const hasGrid = view.scale >= SMALLEST_LINED_CELL;
  rows.forEach(([top, bottom], y) => {
    if (top === bottom) return;
    const startsRow = bottom !== rows[y - 1]?.[1];
    if (!startsRow && bottom === rows[y - 2]?.[1]) return void pixels.copyWithin(y * width, (y - 1) * width, y * width);
    const hasWall = wallsAcross(top, bottom);
    for (let x = 0; x < width; x++) {
      const [from, to] = columns[x];
      if (from === to) continue;
      const isLine = hasGrid && (startsRow || to !== columns[x - 1]?.[1]);
      pixels[y * width + x] = hasWall(from, to) ? wall : isLine ? gridLine : tints[tintAt(from, top)];
    }
  });
  paintHatches(pixels, width);
  Object.assign(target, { width, height });
  target.getContext("2d")?.putImageData(image, 0, 0);
}

/** @type {(pixels: Uint32Array, rowLength: number) => void} Lays stripes over the ground, but for its walls. */
function paintHatches(pixels, rowLength) {
  const height = pixels.length / rowLength;
  for (const { cells, ink, spacing, width } of list.hatches) {
    const [stripe, wall] = [ink, "wall"].map(pixelOf);
    for (const run of cells.runs) {
      const [left, top] = view.pixelOf([run.from, run.y]).map((pixel) => Math.max(Math.ceil(pixel), 0));
      const [right, bottom] = view.pixelOf([run.to, run.y + 1]);
      for (let y = top; y < Math.min(bottom, height); y++) {
        for (let x = left; x < Math.min(right, rowLength); x++) {
          const isOnStripe = (x + height - y) % spacing < width;
          if (isOnStripe && pixels[y * rowLength + x] !== wall) pixels[y * rowLength + x] = stripe;
        }
      }
    }
  }
}
