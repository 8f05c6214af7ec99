// Puts cells into places, and takes them out. It draws a symbol where it can, and lists coordinates where it cannot.
import { isSame, type Path, type Value } from "../text/keys.js";
import { around, type Box, type Cell, holds, overlap, packed } from "./cells.js";
import { type Draft, USUAL_SYMBOLS } from "./draft.js";
import { FLOOR, isPlainSymbol } from "./drawing.js";
import { isSymbol, termsOfBox } from "./places.js";
import { freeSymbol, slotsNaming, standsForOnePlace } from "./symbols.js";

const termsOfCells = (cells: Cell[]): Value[] => packed(cells).flatMap(termsOfBox);

function outside(draft: Draft, slot: Path, cells: Cell[]): Cell[] {
  const boxes = draft.boxes(slot);
  return cells.filter((cell) => !boxes.some((box) => holds(box, cell)));
}

export function listCells(draft: Draft, slot: Path, cells: Cell[]): void {
  const added = termsOfCells(outside(draft, slot, cells));
  if (added.length > 0) draft.setTerms(slot, [...draft.terms(slot), ...added]);
}

/** `preferred` has the symbols to try first, if the place has none of its own yet. */
export function drawCells(draft: Draft, slot: Path, cells: Cell[], preferred?: string): void {
  const { drawing } = draft;
  const bare = drawing ? outside(draft, slot, cells).filter((cell) => isPlainSymbol(drawing.at(cell))) : [];
  if (drawing && bare.length > 0) {
    const own = draft.terms(slot).filter(isSymbol).find((symbol) => standsForOnePlace(draft, symbol));
    const symbol = own ?? freeSymbol(draft, preferred);
    if (symbol && !own) draft.setTerms(slot, [...draft.terms(slot), symbol]);
    bare.forEach((cell) => drawing.set(cell, symbol ?? FLOOR));
  }
  listCells(draft, slot, cells);
}

function cut(boxes: Box[], holes: Box[]): Box[] {
  const without = (box: Box, hole: Box): Box[] => {
    const shared = overlap(box, hole);
    return shared ? around(box, shared) : [box];
  };
  return holes.reduce((left, hole) => left.flatMap((box) => without(box, hole)), boxes);
}

/** Takes cells out of those terms of a place that are no symbols. */
export function unlistCells(draft: Draft, slot: Path, holes: Box[]): void {
  const terms = draft.terms(slot);
  const left = terms.flatMap((term) => {
    const boxes = isSymbol(term) ? [] : draft.boxesOfTerm(term);
    const rest = cut(boxes, holes);
    return isSame(rest, boxes) ? [term] : rest.flatMap(termsOfBox);
  });
  if (!isSame(left, terms)) draft.setTerms(slot, left);
}

/** Takes cells out of one place, and leaves all else on them. */
export function removeCells(draft: Draft, slot: Path, cells: Cell[]): void {
  const { drawing } = draft;
  for (const symbol of draft.terms(slot).filter(isSymbol)) {
    const lost = cells.filter((cell) => drawing?.at(cell) === symbol);
    if (lost.length === 0) continue;
    if (standsForOnePlace(draft, symbol)) {
      lost.forEach((cell) => drawing?.set(cell, FLOOR));
      continue;
    }
    // The symbol has to stay on the map, so the place names its cells instead.
    const spelledOut = termsOfCells(drawing?.cellsOf(symbol) ?? []);
    draft.setTerms(slot, draft.terms(slot).flatMap((term) => (term === symbol ? spelledOut : [term])));
  }
  unlistCells(draft, slot, packed(cells));
}

/** Draws a symbol that has a meaning of its own. A place whose symbol it hides keeps the cell, as coordinates. */
export function stamp(draft: Draft, cells: Cell[], symbol: string): void {
  const { drawing } = draft;
  if (!drawing) return;
  for (const hidden of new Set(cells.map((cell) => drawing.at(cell)))) {
    const own = cells.filter((cell) => drawing.at(cell) === hidden);
    const keepers = hidden === USUAL_SYMBOLS["goal.at"] || standsForOnePlace(draft, hidden) ? slotsNaming(draft, hidden) : [];
    own.forEach((cell) => drawing.set(cell, symbol));
    for (const slot of keepers) {
      if (draft.isRoute(slot)) draft.setTerms(slot, draft.terms(slot).map((term) => (term === hidden ? own[0] : term)));
      else listCells(draft, slot, own);
    }
  }
}
