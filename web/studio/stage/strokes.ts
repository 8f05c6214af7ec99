// Turns drags on the map into strokes of the brush.
import { batch, signal } from "@preact/signals";

import type { Brush, Sequel, Stroke } from "../brushes/brush.js";
import { eraser } from "../brushes/ground.js";
import { hasHandle, resizer, selector, wire } from "../brushes/pointing.js";
import { areaOf, type Box, boxBetween, type Cell, cellsIn, minus, MOST_CELLS_AT_ONCE, plus, walk } from "../level/cells.js";
import { type Draft, START } from "../level/draft.js";
import { moversAt, type Replay } from "../painter.js";
import { confirm, draft, keys, preview, revert } from "../state/level.js";
import { tell } from "../state/notices.js";
import { brush, chosenPlay, fillsRectangles, goOnWith, isAimed, mode, openForm, options, select, selected } from "../state/tools.js";
import { cellOf, type Drag, listenForDrags } from "./drags.js";

const BUTTONS = { main: 0, erasing: 2 };
const TOO_MANY_CELLS = "That is too many cells to fill at once. Write the rectangle in the text.";

/** What a drag shows before it ends: a rectangle, or a wire. */
export const band = signal<{ box: Box } | { line: [Cell, Cell] } | null>(null);

function follow(used: Brush, sequel: Sequel | void): void {
  const table = sequel?.select;
  batch(() => {
    chosenPlay.value = null;
    if (used === selector && table) openForm(table);
    else if (used === selector) select(null);
    else if (table && !isAimed.peek()) select(table.length > 0 ? table : null);
    if (sequel?.brush) goOnWith(sequel.brush);
  });
}

function strokeWith(used: Brush, first: Cell, isRectangle: boolean, agent: number): Drag {
  const before = keys.peek()!;
  const [width, height] = draft.peek()!.size;
  const onMap = ([x, y]: Cell): Cell => [Math.min(Math.max(x, 0), width - 1), Math.min(Math.max(y, 0), height - 1)];
  const inHand = { selected: selected.peek(), isAimed: isAimed.peek(), options: options.peek() };
  const stroke: Stroke = { cells: [onMap(cellOf(first))], points: [first], agent, ...inHand };
  const paint = (): Sequel | void => preview(before, (own) => used.paint(own, stroke));
  const boxTo = (point: Cell): Box => boxBetween(stroke.cells[0], onMap(cellOf(point)));

  function move(point: Cell): void {
    if (isRectangle) return void (band.value = { box: boxTo(point) });
    const fresh = walk(stroke.cells[stroke.cells.length - 1], onMap(cellOf(point)));
    stroke.cells.push(...fresh);
    stroke.points.push(point);
    if (used === wire) band.value = { line: [first, point] };
    else if (fresh.length > 0 || used.isForEdges) paint();
  }

  function end(point: Cell): void {
    band.value = null;
    if (isRectangle && areaOf(boxTo(point)) > MOST_CELLS_AT_ONCE) return tell(TOO_MANY_CELLS);
    if (isRectangle) stroke.cells = cellsIn(boxTo(point));
    follow(used, paint());
    confirm();
  }

  function cancel(): void {
    band.value = null;
    revert();
  }

  if (used !== wire && !isRectangle) paint();
  return { move, end, cancel };
}

/** A body may be far larger than the cell that its start names, and can be taken hold of anywhere. */
function dragOfBody({ player }: Replay, level: Draft, point: Cell): Drag | null {
  const [agent] = player ? moversAt(player.shown, cellOf(point), player.instant.moment) : [];
  const [start] = agent === undefined ? [] : level.boxes(level.isFleet ? ["agent", agent, ...START] : START);
  select(null);
  if (!start) return null;
  const grip = minus(start.from, cellOf(point));
  const { move, end, cancel } = strokeWith(selector, plus(point, grip), false, agent);
  return { move: (to) => move(plus(to, grip)), end: (to) => end(plus(to, grip)), cancel };
}

/** One that is half made can be selected, but is not on the map to be picked out. */
function agentInHand({ player }: Replay, level: Draft): number {
  const [table, number] = selected.peek() ?? [];
  return table === "agent" ? Number(number) : Math.min(player?.shown.picked ?? 0, level.tables("agent").length - 1);
}

export function listenForStrokes(replay: Replay): void {
  replay.view.canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  listenForDrags(replay, (point, { button, shiftKey }) => {
    const level = draft.peek();
    const used = button === BUTTONS.erasing ? eraser : brush.peek();
    const cell = cellOf(point);
    if (mode.peek() !== "draw" || !Object.values(BUTTONS).includes(button) || used === resizer) return null;
    if (!level && used !== selector) tell("Mend the text first, or undo.");
    if (!level?.has(cell)) return null;
    if (used === selector && !hasHandle(level, cell)) return dragOfBody(replay, level, point);
    return strokeWith(used, point, Boolean(used.fills) && (shiftKey || fillsRectangles.peek()), agentInHand(replay, level));
  });
}
