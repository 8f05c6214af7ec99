// Changes that touch every place at once: to clear cells, to drop a part, and to resize the map.
import { isSame, type Path, removeAt, type Value } from "../text/keys.js";
import { type Box, boxOfSize, type Cell, holds, minus, overlap, packed, sizeOf } from "./cells.js";
import { changeDoors, doorsOf } from "./doors.js";
import { type Draft, USUAL_SYMBOLS } from "./draft.js";
import { FLOOR } from "./drawing.js";
import { unlistCells } from "./paint.js";
import { isSymbol, termsOfBox } from "./places.js";
import { idOf } from "./schema.js";
import { standsForOnePlace } from "./symbols.js";

/** Takes all that is on some cells off them, and draws a symbol there. */
export function clearCells(draft: Draft, cells: Cell[], symbol: string, spares: (slot: Path) => boolean = () => false): void {
  const holes = packed(cells);
  for (const slot of draft.slots().filter((own) => !spares(own))) {
    const losesItsWalker = draft.isRoute(slot) && draft.boxes(slot).slice(0, 1).some(({ from }) => holes.some((hole) => holds(hole, from)));
    if (losesItsWalker) emptyPlace(draft, slot);
    else unlistCells(draft, slot, holes);
  }
  if (doorsOf(draft)) changeDoors(draft, (doors) => cells.forEach((cell) => doors.set(cell, FLOOR)));
  cells.forEach((cell) => draft.drawing?.set(cell, symbol));
}

/** Its symbols go from the map, unless something else needs them. */
export function emptyPlace(draft: Draft, slot: Path): void {
  const isOwn = (symbol: string): boolean => symbol === USUAL_SYMBOLS[idOf(slot)] || standsForOnePlace(draft, symbol);
  const cells = draft.terms(slot).filter(isSymbol).filter(isOwn).flatMap((symbol) => draft.drawing?.cellsOf(symbol) ?? []);
  cells.forEach((cell) => draft.drawing?.set(cell, FLOOR));
  draft.setTerms(slot, []);
}

export function removeTable(draft: Draft, table: Path): void {
  const slots = draft.slots(table);
  // Without its places a table goes by itself, when the draft is finished.
  slots.forEach((slot) => emptyPlace(draft, slot));
  if (slots.length === 0 || draft.outlastsItsPlaces(table)) removeAt(draft.keys, table);
}

/** `box` is the new map, in the cells of the old one. */
export function resize(draft: Draft, box: Box): void {
  const whole = boxOfSize(sizeOf(box));
  const moved = (term: Value): Value[] => {
    const [own] = isSymbol(term) ? [] : draft.boxesOfTerm(term);
    if (!own) return [term];
    const kept = overlap({ from: minus(own.from, box.from), to: minus(own.to, box.from) }, whole);
    if (isSame(kept, own)) return [term];
    return kept ? termsOfBox(kept) : [];
  };
  for (const slot of draft.slots()) {
    const terms = draft.terms(slot).flatMap(moved);
    if (!isSame(terms, draft.terms(slot))) draft.setTerms(slot, terms);
  }
  if (doorsOf(draft)) changeDoors(draft, (doors) => doors.reframe(box));
  draft.drawing?.reframe(box);
}
