// The tools that work on what is already there: to select and move, to wire, and to resize.
import { Cable, MousePointer2, Scaling } from "lucide";

import { areaOf, boxOfCell, type Cell, cellsIn, distance, holds, minus, MOST_CELLS_AT_ONCE, plus } from "../level/cells.js";
import { doorsOf } from "../level/doors.js";
import { type Draft, ownerOf } from "../level/draft.js";
import { FLOOR, isPlainSymbol } from "../level/drawing.js";
import { removeCells, stamp } from "../level/paint.js";
import { emptyPlace } from "../level/reshape.js";
import { idOf } from "../level/schema.js";
import { terminalAt, toggleWire } from "../level/wires.js";
import { isSame, type Path } from "../text/keys.js";
import { type Brush, hasDrawing, type Sequel } from "./brush.js";
import { KNOWN } from "./known.js";
import { put, slotsOfLayer } from "./placing.js";

/** From the top to the bottom. */
const LAYERS = ["thing", undefined, "floor"];

function slotsAt(draft: Draft, cell: Cell): Path[] {
  const depth = (slot: Path): number => (slot[0] === "zone" || slot[0] === "fences" ? LAYERS.length : LAYERS.indexOf(KNOWN[idOf(slot)]?.layer));
  return draft.slots().filter((slot) => draft.covers(slot, cell)).sort((one, other) => depth(one) - depth(other));
}

/** Each further click goes on to the next that is there. */
function selectAt(draft: Draft, cell: Cell, selected: Path | null): Sequel {
  const tables = slotsAt(draft, cell).map(ownerOf);
  if (!isPlainSymbol(doorsOf(draft)?.at(cell) ?? FLOOR)) tables.push(["doors"]);
  const next = tables.findIndex((table) => isSame(table, selected)) + 1;
  return { select: tables[next % tables.length] };
}

/** A treasure, a key, or something that a base gives a meaning. */
function moveSymbol(draft: Draft, from: Cell, to: Cell): void {
  const symbol = draft.drawing?.at(from) ?? FLOOR;
  if (isPlainSymbol(symbol) || draft.isWall(to)) return;
  draft.drawing?.set(from, FLOOR);
  stamp(draft, [to], symbol);
}

function move(draft: Draft, from: Cell, to: Cell): Sequel | void {
  const [slot] = slotsAt(draft, from);
  if (!slot) return moveSymbol(draft, from, to);
  const { isLoose, layer } = KNOWN[idOf(slot)] ?? {};
  const boxes = isLoose ? [boxOfCell(from)] : draft.boxes(slot);
  if (boxes.some((box) => areaOf(box) > MOST_CELLS_AT_ONCE)) return;
  const cells = boxes.flatMap(cellsIn);
  const moved = cells.map((cell) => plus(cell, minus(to, from)));
  const things = layer === "thing" ? slotsOfLayer(draft, layer) : [];
  const isTaken = (cell: Cell): boolean => things.some((thing) => draft.covers(thing, cell)) && !boxes.some((box) => holds(box, cell));
  if (moved.every((cell) => draft.has(cell) && !draft.isWall(cell) && !isTaken(cell))) {
    if (isLoose) removeCells(draft, slot, cells);
    else emptyPlace(draft, slot);
    if (draft.isRoute(slot)) draft.setTerms(slot, moved);
    else put(draft, slot, moved);
  }
  return { select: ownerOf(slot) };
}

export const selector: Brush = {
  id: "select", label: "Select", group: "Tools", icon: MousePointer2, ink: "text",
  hint: "Click a part to open its form, or drag it somewhere else.",
  paint(draft, { cells, selected }) {
    const [from, to] = [cells[0], cells[cells.length - 1]];
    return distance(from, to) === 0 ? selectAt(draft, from, selected) : move(draft, from, to);
  },
};

/** Whether the selector has anything to take hold of on a cell. Elsewhere a drag moves the map. */
export function hasHandle(draft: Draft, cell: Cell): boolean {
  return slotsAt(draft, cell).length > 0 || [draft.drawing, doorsOf(draft)].some((drawing) => !isPlainSymbol(drawing?.at(cell) ?? FLOOR));
}

export const wire: Brush = {
  id: "wire", label: "Wire", group: "Locks", icon: Cable, ink: "key3",
  hint: "Drag from a switch to a barrier, or click one and then the other. Do it again to cut the wire.",
  paint(draft, { cells, selected }) {
    const [first, last] = [terminalAt(draft, cells[0]), terminalAt(draft, cells[cells.length - 1])];
    const ends = [isSame(first, last) ? selected : first, last];
    const [from, to] = ["switch", "barrier"].map((kind) => ends.find((end) => end?.[0] === kind && draft.tables(kind)[Number(end[1])]));
    if (!from || !to) return { select: last ?? first };
    toggleWire(draft, Number(from[1]), Number(to[1]));
    return { select: [] };
  },
};

/** It works by the controls that stand beside it. */
export const resizer: Brush = {
  id: "resize", label: "Resize", group: "Tools", icon: Scaling, ink: "text", isOffered: hasDrawing,
  hint: "",
  paint: () => undefined,
};
