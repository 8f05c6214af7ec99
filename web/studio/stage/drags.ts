// Follows one pointer from down to up, in cells. A second finger means a pinch, and calls the drag off.
import type { Cell } from "../level/cells.js";
import type { Replay } from "../painter.js";

export interface Drag {
  move(point: Cell): void;
  end(point: Cell): void;
  cancel(): void;
}

export const cellOf = ([x, y]: Cell): Cell => [Math.floor(x), Math.floor(y)];

/** `begin` gives null for a pointer that it leaves to others. Any that nobody takes pans the map. */
export function listenForDrags({ view }: Replay, begin: (point: Cell, event: PointerEvent) => Drag | null): void {
  const { canvas, pansWith } = view;
  const pointOf = ({ offsetX, offsetY }: PointerEvent): Cell => view.pointAt([offsetX, offsetY]);
  let current: { id: number; drag: Drag } | null = null;

  function finish(how: (drag: Drag) => void): void {
    const { drag } = current ?? {};
    current = null;
    if (drag) how(drag);
  }

  view.pansWith = (event) => {
    finish((drag) => drag.cancel());
    const drag = event.isPrimary ? begin(pointOf(event), event) : null;
    if (drag) current = { id: event.pointerId, drag };
    return !drag && pansWith(event);
  };
  canvas.addEventListener("pointermove", (event) => event.pointerId === current?.id && current.drag.move(pointOf(event)));
  canvas.addEventListener("pointerup", (event) => event.pointerId === current?.id && finish((drag) => drag.end(pointOf(event))));
  canvas.addEventListener("pointercancel", () => finish((drag) => drag.cancel()));
  // Any key may change the level under the drag.
  addEventListener("keydown", ({ key }) => key !== "Shift" && finish((drag) => drag.cancel()), { capture: true });
}
