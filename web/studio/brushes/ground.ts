// The brushes for what the drawing itself says: walls, floor, costs, treasures, keys and locks.
import { BrickWall, Eraser, Gem, KeyRound, Lock, Square, Stamp, Weight } from "lucide";

import { type Cell, packed } from "../level/cells.js";
import type { Draft } from "../level/draft.js";
import { FLOOR, isPlainSymbol, WALL } from "../level/drawing.js";
import { listCells, stamp, unlistCells } from "../level/paint.js";
import { clearCells } from "../level/reshape.js";
import { idOf } from "../level/schema.js";
import { freeSymbol } from "../level/symbols.js";
import { isTable, type Path, setAt } from "../text/keys.js";
import { type Brush, hasDrawing, offWalls } from "./brush.js";
import { clearLayer, inWords } from "./placing.js";

/** A fence is on an edge, so a wall beside it leaves it be. */
const isFence = (slot: Path): boolean => slot[0] === "fences";

/** On a fleet's drawing, `$` and the letters are only places. */
const readsSymbols = (draft: Draft): boolean => hasDrawing(draft) && !draft.isFleet;

/** The slots of the zones that say just this. A map that is a file gets its walls and costs from such zones. */
function zonesWith(draft: Draft, key: string, value?: number | boolean): Path[] {
  return draft.tables("zone").flatMap((zone, number) => {
    const saysJustThat = key in zone && (value === undefined || zone[key] === value) && Object.keys(zone).length === ["at", key].length;
    return saysJustThat ? [["zone", number, "at"]] : [];
  });
}

function addToZone(draft: Draft, key: string, value: number | boolean, cells: Cell[]): void {
  const [slot = ["zone", draft.tables("zone").length, "at"]] = zonesWith(draft, key, value);
  listCells(draft, slot, cells);
  setAt(draft.keys, [...slot.slice(0, -1), key], value);
}

function takeFromZones(draft: Draft, key: string, cells: Cell[]): void {
  zonesWith(draft, key).forEach((slot) => unlistCells(draft, slot, packed(cells)));
}

/** Whether a cell shows nothing but its ground. */
function isBare(draft: Draft, cell: Cell): boolean {
  const symbol = draft.drawing?.at(cell) ?? FLOOR;
  return isPlainSymbol(symbol) || draft.inherited(["legend", symbol]) !== undefined;
}

/** The cost's own digit if that is free. */
function symbolOfCost(draft: Draft, cost: number): string | undefined {
  const legend = draft.inherited(["legend"]);
  const known = Object.keys(isTable(legend) ? legend : {}).find((symbol) => draft.inherited(["legend", symbol]) === cost);
  const symbol = known ?? freeSymbol(draft, String(cost));
  if (symbol && !known) setAt(draft.keys, ["legend", symbol], cost);
  return symbol;
}

const wall: Brush = {
  id: "wall", label: "Wall", group: "Ground", icon: BrickWall, ink: "wall", fills: true,
  hint: "Drag to draw walls. The right button erases.",
  paint(draft, { cells }) {
    if (draft.drawing) clearCells(draft, cells, WALL, isFence);
    else addToZone(draft, "wall", true, cells);
  },
};

const floor: Brush = {
  id: "floor", label: "Floor", group: "Ground", icon: Square, ink: "faint", fills: true,
  hint: "Makes plain floor, and leaves what stands on it.",
  paint(draft, { cells }) {
    clearLayer(draft, "floor", cells);
    ["wall", "cost"].forEach((key) => takeFromZones(draft, key, cells));
    cells.filter((cell) => isBare(draft, cell)).forEach((cell) => draft.drawing?.set(cell, FLOOR));
  },
};

const cost: Brush = {
  id: "cost", label: "Cost", group: "Ground", icon: Weight, ink: "key4", fills: true, option: "cost",
  hint: "A move that ends on this floor takes so many times as long.",
  paint(draft, stroke) {
    const cells = offWalls(draft, stroke);
    const bare = cells.filter((cell) => isBare(draft, cell));
    const symbol = draft.drawing && bare.length > 0 ? symbolOfCost(draft, stroke.options.cost) : undefined;
    takeFromZones(draft, "cost", cells);
    if (symbol) bare.forEach((cell) => draft.drawing?.set(cell, symbol));
    const rest = symbol ? cells.filter((cell) => !isBare(draft, cell)) : cells;
    if (rest.length > 0) addToZone(draft, "cost", stroke.options.cost, rest);
  },
};

export const eraser: Brush = {
  id: "erase", label: "Erase", group: "Tools", icon: Eraser, ink: "text", fills: true,
  hint: "Takes everything off a cell.",
  paint: (draft, { cells }) => clearCells(draft, cells, FLOOR),
};

const treasure: Brush = {
  id: "treasure", label: "Treasure", group: "Task", icon: Gem, ink: "key1", fills: true, isOffered: readsSymbols,
  hint: "Every treasure must be collected.",
  paint: (draft, stroke) => stamp(draft, offWalls(draft, stroke), "$"),
};

const key: Brush = {
  id: "key", label: "Key", group: "Locks", icon: KeyRound, ink: "key1", option: "letter", isOffered: readsSymbols,
  hint: "A key opens all the locks of its letter.",
  paint: (draft, { cells, options }) => stamp(draft, cells.slice(-1), options.letter),
};

const lock: Brush = {
  id: "lock", label: "Lock", group: "Locks", icon: Lock, ink: "key1", option: "letter", fills: true, isOffered: readsSymbols,
  hint: "A lock is solid until the key of its letter is held.",
  paint: (draft, stroke) => stamp(draft, offWalls(draft, stroke), stroke.options.letter.toUpperCase()),
};

export const GROUND_BRUSHES = [wall, floor, cost, eraser, treasure, key, lock];

/** A level that extends a game's rules is drawn with the symbols that those name. */
export function brushesOfBases(draft: Draft): Brush[] {
  return [...new Map(draft.drawing ? draft.symbolsOfBases() : [])].map(([symbol, slot]) => ({
    id: `symbol ${symbol}`,
    label: `${inWords(idOf(slot).replace(/\.at$/, ""))} ${symbol}`,
    group: "Inherited",
    icon: Stamp,
    ink: "key2",
    fills: true,
    hint: `Draws ${symbol}, which the file that this level extends gives a meaning.`,
    paint: (own, stroke) => stamp(own, offWalls(own, stroke), symbol),
  }));
}
