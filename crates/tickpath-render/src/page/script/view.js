// Which part of the map is on the canvas.
import { clamped } from "./list.js";
/** @import { Point } from "./types.js" */

/** In pixels: what a fitted map leaves free all round, and above that for the zoom buttons. */
const FIT_MARGIN = 12;
const BUTTONS_HEIGHT = 40;
/** The pixels to a cell of a fitted map. Beyond the last they are a whole number, so that all cells are alike. */
const FITTED_SCALE = { least: 0.001, most: 72, mostFractional: 6 };
const MOST_SCALE = 160;
/** Zooming out ends once the map and its cells both have no more pixels than this. */
const SMALLEST = { map: 100, cell: 4 };

export class View {
  /** Pixels to a cell, and the pixel of the map's corner. */
  scale = 1;
  left = 0;
  top = 0;
  isFitted = true;
  /** @type {Point} The map's columns and rows. */
  size = [1, 1];
  /** @type {Point | null} The pixel under the pointer. */
  pointer = null;
  /** @type {(event: PointerEvent) => boolean} Whether a drag that begins with this event pans the map. */
  pansWith = () => true;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {() => void} onChange
   */
  constructor(canvas, onChange) {
    this.canvas = canvas;
    this.onChange = onChange;
    new ResizeObserver(() => this.refit()).observe(canvas);
  }

  get width() {
    return this.canvas.clientWidth;
  }

  get height() {
    return this.canvas.clientHeight;
  }

  fit() {
    const [columns, rows] = this.size;
    const [width, height] = [this.width, this.height - BUTTONS_HEIGHT];
    const room = Math.min((width - 2 * FIT_MARGIN) / columns, (height - 2 * FIT_MARGIN) / rows);
    const scale = clamped(room, FITTED_SCALE.least, FITTED_SCALE.most);
    this.scale = scale > FITTED_SCALE.mostFractional ? Math.floor(scale) : scale;
    this.left = Math.round((width - columns * this.scale) / 2);
    this.top = Math.round((height - rows * this.scale) / 2) + BUTTONS_HEIGHT;
    this.isFitted = true;
    this.onChange();
  }

  /** For when the map or the canvas has a new size. A view that the reader has chosen is kept. */
  refit() {
    if (this.isFitted) this.fit();
    else this.onChange();
  }

  /** @type {(factor: number, about: Point) => void} The pixel `about` stays put. */
  zoom(factor, [x, y]) {
    const least = Math.min(SMALLEST.map / Math.max(...this.size), SMALLEST.cell);
    const change = clamped(this.scale * factor, least, MOST_SCALE) / this.scale;
    this.scale *= change;
    this.pan((x - this.left) * (1 - change), (y - this.top) * (1 - change));
  }

  /** @type {(right: number, down: number) => void} */
  pan(right, down) {
    this.left += right;
    this.top += down;
    this.isFitted = false;
    this.onChange();
  }

  /** @type {(point: Point) => Point} */
  pixelOf([x, y]) {
    return [this.left + x * this.scale, this.top + y * this.scale];
  }

  /** @type {(pixel: Point) => Point} In cells and parts of them, also off the map. */
  pointAt([across, down]) {
    return [(across - this.left) / this.scale, (down - this.top) / this.scale];
  }

  /** @type {(point: Point) => boolean} */
  shows(point) {
    const [across, down] = this.pixelOf(point);
    return across >= 0 && down >= 0 && across <= this.width && down <= this.height;
  }

  /** @type {(point: Point) => void} Brings a point of the map back to the middle if it has left the canvas. */
  follow(point) {
    if (this.isFitted || this.shows(point)) return;
    const [across, down] = this.pixelOf(point);
    this.pan(this.width / 2 - across, this.height / 2 - down);
  }

  /** @returns {Point | null} */
  hoveredCell() {
    if (!this.pointer) return null;
    const [x, y] = this.pointAt(this.pointer).map(Math.floor);
    return x >= 0 && y >= 0 && x < this.size[0] && y < this.size[1] ? [x, y] : null;
  }
}
