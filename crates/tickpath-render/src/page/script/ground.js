// Paints the ground and its stripes, pixel by pixel.
import { clamped } from "./list.js";
/** @import { Shown } from "./list.js" */
/** @import { View } from "./view.js" */

/** A smaller cell has no line round it. */
const SMALLEST_LINED_CELL = 8;

/** @type {(colour: string) => number} A colour such as `#0072b2`, as the four bytes of a pixel. */
function packedColour(colour) {
  const OPAQUE = 255;
  const channels = [1, 3, 5].map((i) => parseInt(colour.slice(i, i + 2), 16));
  return new Uint32Array(new Uint8Array([...channels, OPAQUE]).buffer)[0];
}

/**
 * Lays the rows from `top` to before `bottom` on each other, to tell whether the columns from `from` to before `to` have a wall.
 * @param {Shown} shown
 * @param {number} top
 * @param {number} bottom
 * @returns {(from: number, to: number) => boolean}
 */
function wallsAcross({ pitch, floorBytes }, top, bottom) {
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
 * @param {number} scale
 */
function cellSpans(pixels, edge, cells, scale) {
  return Array.from({ length: pixels }, (_, pixel) => {
    const first = Math.floor((pixel - edge) / scale);
    const end = Math.max(Math.floor((pixel + 1 - edge) / scale), first + 1);
    return [first, end].map((cell) => clamped(cell, 0, cells));
  });
}

/**
 * A wall wins any pixel that it shares, so no thin wall is lost.
 * @param {Shown} shown
 * @param {View} view
 * @param {(ink: string) => string} colourOf
 */
export function groundImage(shown, view, colourOf) {
  const { ground } = shown.list;
  const pixelOf = (/** @type {string} */ ink) => packedColour(colourOf(ink));
  const [width, height] = [Math.max(view.width, 1), Math.max(view.height, 1)];
  const image = new ImageData(width, height);
  const pixels = new Uint32Array(image.data.buffer);
  const tints = ground.tints.map(([name]) => pixelOf(name));
  const [wall, gridLine] = ["wall", "grid"].map(pixelOf);
  const columns = cellSpans(width, view.left, ground.size[0], view.scale);
  const rows = cellSpans(height, view.top, ground.size[1], view.scale);
  const hasGrid = view.scale >= SMALLEST_LINED_CELL;
  rows.forEach(([top, bottom], y) => {
    if (top === bottom) return;
    const startsRow = bottom !== rows[y - 1]?.[1];
    if (!startsRow && bottom === rows[y - 2]?.[1]) return void pixels.copyWithin(y * width, (y - 1) * width, y * width);
    const hasWall = wallsAcross(shown, top, bottom);
    for (let x = 0; x < width; x++) {
      const [from, to] = columns[x];
      if (from === to) continue;
      const isLine = hasGrid && (startsRow || to !== columns[x - 1]?.[1]);
      pixels[y * width + x] = hasWall(from, to) ? wall : isLine ? gridLine : tints[shown.tintAt(from, top)];
    }
  });
  paintHatches(shown, view, pixelOf, image);
  return image;
}

/**
 * Lays stripes over the ground, but for its walls.
 * @param {Shown} shown
 * @param {View} view
 * @param {(ink: string) => number} pixelOf
 * @param {ImageData} image
 */
function paintHatches({ list }, view, pixelOf, { data, width: rowLength, height }) {
  const pixels = new Uint32Array(data.buffer);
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
