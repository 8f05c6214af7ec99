// Follows one pointer from down to up, in cells. A second finger means a pinch, and calls the drag off.
import { type Cell, distance } from "../level/cells.js";
import type { Replay } from "../painter.js";

export interface Drag {
  move(point: Cell): void;
  end(point: Cell): void;
  cancel(): void;
}

/** In pixels. A click that slips by less is still a click, even where cells are tiny. */
const SLACK = 5;

export const cellOf = ([x, y]: Cell): Cell => [Math.floor(x), Math.floor(y)];

/** `begin` gives null for a pointer that it leaves to others. Any that nobody takes pans the map. */
export function listenForDrags({ view }: Replay, begin: (point: Cell, event: PointerEvent) => Drag | null): void {
  const { canvas, pansWith } = view;
  const pointOf = ({ offsetX, offsetY }: PointerEvent): Cell => view.pointAt([offsetX, offsetY]);
  let current: { id: number; drag: Drag; first: Cell; hasMoved: boolean } | null = null;

  function finish(how: (drag: Drag) => void): void {
    const { drag } = current ?? {};
    current = null;
    if (drag) how(drag);
  }

  view.pansWith = (event) => {
    finish((drag) => drag.cancel());
    const drag = event.isPrimary ? begin(pointOf(event), event) : null;
    if (drag) current = { id: event.pointerId, drag, first: pointOf(event), hasMoved: false };
    return !drag && pansWith(event);
  };
  canvas.addEventListener("pointermove", (event) => {
    if (event.pointerId !== current?.id) return;
    current.hasMoved ||= distance(current.first, pointOf(event)) * view.scale > SLACK;
    if (current.hasMoved) current.drag.move(pointOf(event));
  });
  canvas.addEventListener("pointerup", (event) => {
    if (event.pointerId !== current?.id) return;
    const last = current.hasMoved ? pointOf(event) : current.first;
    finish((drag) => drag.end(last));
  });
  canvas.addEventListener("pointercancel", () => finish((drag) => drag.cancel()));
  // Any key may change the level under the drag.
  addEventListener("keydown", ({ key }) => key !== "Shift" && finish((drag) => drag.cancel()), { capture: true });
}
