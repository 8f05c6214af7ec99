// Which part of the map is on the canvas: zooming and panning, by mouse, keys and touch.
/* global element, list */
/* exported canvas, view */

const canvas = /** @type {HTMLCanvasElement} */ (element("map"));

const view = {
  /** Pixels to a cell, and the pixel of the map's corner. */
  scale: 1,
  left: 0,
  top: 0,
  isFitted: true,
  /** @type {Point | null} The pixel under the pointer. */
  pointer: null,
  onChange() {},

  fit() {
    const [columns, rows] = list.ground.size;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight - 40];
    const scale = Math.max(Math.min((width - 24) / columns, (height - 24) / rows, 72), 0.001);
    view.scale = scale > 6 ? Math.floor(scale) : scale;
    view.left = Math.round((width - columns * view.scale) / 2);
    view.top = Math.round((height - rows * view.scale) / 2) + 40;
    view.isFitted = true;
    view.onChange();
  },

  /**
   * @param {number} factor
   * @param {Point} about The pixel that stays put.
   */
  zoom(factor, [x, y]) {
    const least = Math.min(100 / Math.max(...list.ground.size), 4);
    const change = Math.min(Math.max(view.scale * factor, least), 160) / view.scale;
    view.scale *= change;
    view.pan((x - view.left) * (1 - change), (y - view.top) * (1 - change));
  },

  /**
   * @param {number} right
   * @param {number} down
   */
  pan(right, down) {
    view.left += right;
    view.top += down;
    view.isFitted = false;
    view.onChange();
  },

  /** @type {(point: Point) => Point} */
  pixelOf: ([x, y]) => [view.left + x * view.scale, view.top + y * view.scale],

  /** @type {(point: Point) => boolean} */
  shows(point) {
    const [across, down] = view.pixelOf(point);
    return across >= 0 && down >= 0 && across <= canvas.clientWidth && down <= canvas.clientHeight;
  },

  /** @type {(point: Point) => void} Brings a point of the map back to the middle if it has left the canvas. */
  follow(point) {
    const [across, down] = view.pixelOf(point);
    if (!view.shows(point)) view.pan(canvas.clientWidth / 2 - across, canvas.clientHeight / 2 - down);
  },

  /** @returns {Point | null} */
  hoveredCell() {
    if (!view.pointer) return null;
    const x = Math.floor((view.pointer[0] - view.left) / view.scale);
    const y = Math.floor((view.pointer[1] - view.top) / view.scale);
    return x >= 0 && y >= 0 && x < list.ground.size[0] && y < list.ground.size[1] ? [x, y] : null;
  },
};

/** @type {Map<number, Point>} The pointers that are down. */
const touches = new Map();

canvas.addEventListener("pointerdown", (event) => {
  view.pointer = [event.offsetX, event.offsetY];
  touches.set(event.pointerId, view.pointer);
  canvas.setPointerCapture(event.pointerId);
  view.onChange();
});

canvas.addEventListener("pointermove", (event) => {
  const [x, y] = (view.pointer = [event.offsetX, event.offsetY]);
  const before = touches.get(event.pointerId);
  const other = [...touches.values()].find((touch) => touch !== before);
  if (before && other) {
    const apart = Math.hypot(before[0] - other[0], before[1] - other[1]);
    view.zoom(Math.hypot(x - other[0], y - other[1]) / Math.max(apart, 1), other);
  } else if (before) {
    view.pan(x - before[0], y - before[1]);
  }
  if (before) touches.set(event.pointerId, [x, y]);
  view.onChange();
});

canvas.addEventListener("pointerup", (event) => touches.delete(event.pointerId));
canvas.addEventListener("pointercancel", (event) => touches.delete(event.pointerId));
canvas.addEventListener("mouseleave", () => {
  view.pointer = null;
  view.onChange();
});

canvas.addEventListener(
  "wheel",
  (event) => {
    event.preventDefault();
    view.zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.002)), [event.offsetX, event.offsetY]);
  },
  { passive: false },
);

new ResizeObserver(() => (view.isFitted ? view.fit() : view.onChange())).observe(canvas);
