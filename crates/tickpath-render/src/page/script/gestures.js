// Pans and zooms a view by mouse, wheel and touch, and tells a tap from a drag.
/** @import { Point } from "./types.js" */
/** @import { View } from "./view.js" */

/** A pointer that strays by more pixels than this is dragging. */
const TAP_SLACK = 4;
/** How much a wheel zooms for each pixel, or each line, that it would scroll. */
const WHEEL_ZOOM = { pixel: 0.002, line: 0.05 };

/** @type {(event: MouseEvent) => Point} */
const pixelOfEvent = (event) => [event.offsetX, event.offsetY];

/** @type {(one: Point, other: Point) => number} */
const distance = ([x, y], [otherX, otherY]) => Math.hypot(x - otherX, y - otherY);

/** @type {(view: View, from: Point, to: Point, other: Point) => void} One of two fingers moves, and the map sticks to both. */
function pinch(view, from, to, other) {
  const factor = distance(to, other) / Math.max(distance(from, other), 1);
  view.zoom(factor, [(from[0] + other[0]) / 2, (from[1] + other[1]) / 2]);
  view.pan((to[0] - from[0]) / 2, (to[1] - from[1]) / 2);
}

/** @type {(view: View, onTap: () => void) => void} A pointer that the host keeps from panning does not tap either. */
export function listenForGestures(view, onTap) {
  const { canvas } = view;
  /** @type {Map<number, { at: Point, pans: boolean, isDragging: boolean }>} The pointers that are down. */
  const touches = new Map();

  /** @param {Point | null} pixel */
  function point(pixel) {
    view.pointer = pixel;
    view.onChange();
  }

  canvas.addEventListener("pointerdown", (event) => {
    const at = pixelOfEvent(event);
    touches.set(event.pointerId, { at, pans: view.pansWith(event), isDragging: false });
    if (touches.size > 1) touches.forEach((touch) => (touch.isDragging = true));
    canvas.setPointerCapture(event.pointerId);
    point(at);
  });

  canvas.addEventListener("pointermove", (event) => {
    const to = pixelOfEvent(event);
    point(to);
    const touch = touches.get(event.pointerId);
    if (!touch) return;
    touch.isDragging ||= distance(touch.at, to) > TAP_SLACK;
    if (!touch.isDragging) return;
    const other = [...touches.values()].find((any) => any !== touch);
    if (other) pinch(view, touch.at, to, other.at);
    else if (touch.pans) view.pan(to[0] - touch.at[0], to[1] - touch.at[1]);
    touch.at = to;
  });

  canvas.addEventListener("pointerup", (event) => {
    const touch = touches.get(event.pointerId);
    touches.delete(event.pointerId);
    if (touch?.pans && !touch.isDragging && event.button === 0) onTap();
  });
  canvas.addEventListener("pointercancel", (event) => touches.delete(event.pointerId));
  canvas.addEventListener("mouseleave", () => point(null));

  /** @param {WheelEvent} event */
  function zoomByWheel(event) {
    event.preventDefault();
    const rate = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? WHEEL_ZOOM.pixel : WHEEL_ZOOM.line;
    view.zoom(Math.exp(-event.deltaY * rate), pixelOfEvent(event));
  }
  canvas.addEventListener("wheel", zoomByWheel, { passive: false });
}
