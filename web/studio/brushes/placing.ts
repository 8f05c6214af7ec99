// The brush that every key with a place has.
import { Shapes } from "lucide";

import { type Cell, distance, minus, walk } from "../level/cells.js";
import { type Draft, GOAL, ownerOf, pathsOf, START, USUAL_SYMBOLS } from "../level/draft.js";
import { drawCells, listCells, removeCells, stamp } from "../level/paint.js";
import { inMetres } from "../level/places.js";
import { emptyPlace } from "../level/reshape.js";
import { EACH, type Field, fieldAt, idOf, type PlaceKey } from "../level/schema.js";
import { isSame, type Path, setAt } from "../text/keys.js";
import { type Brush, offWalls, type Stroke } from "./brush.js";
import { KNOWN } from "./known.js";
import { isFirstPlace, slotFor } from "./tables.js";

/** With one of these keys a body has its own shape, and starts on one cell. */
const SHAPING_KEYS = ["shape", "facing", "lattice"];
/** The length of a path such as `portal[0].to`. */
const SHALLOW_PATH = 3;

/** As in `Cut corners`. */
export const inWords = (key: string): string => key.replace(/[._]/g, " ").replace(/^./, (letter) => letter.toUpperCase());

export function slotsOfLayer(draft: Draft, layer: string | undefined): Path[] {
  return layer ? draft.slots().filter((slot) => KNOWN[idOf(slot)]?.layer === layer) : [];
}

export function clearLayer(draft: Draft, layer: string | undefined, cells: Cell[], spared: Path = []): void {
  const rivals = slotsOfLayer(draft, layer).filter((slot) => !isSame(slot, spared));
  rivals.forEach((slot) => removeCells(draft, slot, cells));
}

/** A drawing may begin at `S` and end at `E` or `G`, but only while it has no `@`. */
function spellOutEnds(draft: Draft): void {
  const cellsOf = (symbol: string): Cell[] => draft.drawing?.cellsOf(symbol) ?? [];
  if (cellsOf("S").length === 0 || draft.terms(START).length > 0 || draft.inherited(START)) return;
  stamp(draft, cellsOf("S"), "@");
  if (draft.terms(GOAL).length === 0) stamp(draft, cellsOf(cellsOf("E").length > 0 ? "E" : "G"), "!");
}

function addCells(draft: Draft, slot: Path, cells: Cell[]): void {
  const { layer, symbols, replaces } = KNOWN[idOf(slot)] ?? {};
  const usual = USUAL_SYMBOLS[idOf(slot)];
  const { frame } = draft.setting;
  clearLayer(draft, layer, cells, slot);
  if (usual && draft.drawing) {
    // The start keeps its symbol, even on the goal.
    const free = cells.filter((cell) => !draft.covers(START, cell));
    stamp(draft, free, usual);
    if (free.length > 0) draft.setTerms(slot, [usual]);
    listCells(draft, slot, cells);
  } else if (replaces && frame && !draft.drawing && cells.length === 1) {
    // A robot is placed by its centre, which is what a point in metres means.
    draft.setTerms(slot, [inMetres(cells[0], frame)]);
  } else if (symbols === "") {
    listCells(draft, slot, cells);
  } else {
    drawCells(draft, slot, cells, symbols);
  }
}

/** Adds cells to a place, or replaces it with them, as is its habit. */
export function put(draft: Draft, slot: Path, cells: Cell[]): void {
  const id = idOf(slot);
  const replaces = KNOWN[id]?.replaces;
  const hasOwnShape = id === "start.at" && SHAPING_KEYS.some((key) => draft.inherited(["body", key]) !== undefined);
  if (USUAL_SYMBOLS[id]) spellOutEnds(draft);
  if (replaces) emptyPlace(draft, slot);
  addCells(draft, slot, replaces === "cell" || hasOwnShape ? cells.slice(-1) : cells);
}

/** A route goes on through the corners of a stroke. */
function extendRoute(draft: Draft, slot: Path, cells: Cell[]): void {
  const end = draft.boxes(slot).at(-1)?.from ?? cells[0];
  const elbows: Cell[] = [[cells[0][0], end[1]], [end[0], cells[0][1]]];
  const ways = elbows.map((elbow) => [end, ...walk(end, elbow), ...walk(elbow, cells[0]), ...cells.slice(1)]);
  const way = ways.find((own) => !own.some((cell) => draft.isWall(cell))) ?? ways[0];
  const isCorner = (cell: Cell, index: number): boolean =>
    index === way.length - 1 || (index > 0 && distance(minus(cell, way[index - 1]), minus(way[index + 1], cell)) > 0);
  const terms = draft.terms(slot);
  const beginning = terms.length === 0 && way.length > 1 ? [end] : terms;
  setAt(draft.keys, slot, [...beginning, ...way.filter(isCorner)]);
}

export function placeBrush(schema: Field, { id, pattern, field }: PlaceKey): Brush {
  const known = KNOWN[id] ?? {};
  const table = fieldAt(schema, ownerOf(pattern))!;
  const isRoute = field.kind === "route";
  const isEnd = id in USUAL_SYMBOLS;

  function paint(draft: Draft, stroke: Stroke): ReturnType<Brush["paint"]> {
    const isOnBody = (cell: Cell): boolean => known.layer === "thing" && !isEnd && draft.covers(START, cell);
    const cells = offWalls(draft, stroke).filter((cell) => !isOnBody(cell));
    if (cells.length === 0) return;
    const slot = isEnd && draft.isFleet ? ["agent", stroke.agent, ...pattern] : slotFor(draft, pattern, stroke);
    if (isRoute) extendRoute(draft, slot, stroke.cells);
    else put(draft, slot, cells);
    return { select: ownerOf(slot), brush: stroke.isAimed ? undefined : known.next };
  }

  /** A key deep within a list, such as that of an agent's item, is of use only once the list has a table. */
  function isOffered(draft: Draft): boolean {
    const outermost = pattern.slice(0, pattern.indexOf(EACH) + 1);
    const isDeep = outermost.length > 0 && pattern.length > SHALLOW_PATH && !(id in KNOWN && isFirstPlace(draft, pattern));
    return !known.drawnWith && (!isDeep || pathsOf(draft.keys, outermost).length > 0);
  }

  return {
    id,
    label: known.label ?? inWords(id.replace(/\.at$/, "")),
    group: known.group ?? "More",
    icon: known.icon ?? Shapes,
    ink: known.ink ?? "faint",
    hint: known.hint ?? (/^(at|from)$/.test(field.key) ? table.description : field.description),
    fills: !isRoute && known.replaces !== "cell",
    isOffered,
    paint,
  };
}
