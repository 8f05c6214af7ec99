// Says what the symbols of a drawing are used for, and finds free ones.
import type { Path } from "../text/keys.js";
import type { Draft } from "./draft.js";
import { isPlainSymbol } from "./drawing.js";

const BUILT_IN = "@!$";
/** The first letters are left for keys, the digits for costs, and `S`, `E` and `G` may mean a start and a goal. */
const SPARE = "hijklmnpqrtuwyzfxov%&*+=?/;-αβγδεζηθικλμνξπρστφχψω";
const LETTERS = "abcdfhijklmnopqrtuvwyz";

const otherCase = (symbol: string): string => (symbol === symbol.toLowerCase() ? symbol.toUpperCase() : symbol.toLowerCase());

export const slotsNaming = (draft: Draft, symbol: string): Path[] => draft.slots().filter((slot) => draft.terms(slot).includes(symbol));

/** Whether a legend or a base gives it a meaning. */
function isSpokenFor(draft: Draft, symbol: string): boolean {
  return draft.inherited(["legend", symbol]) !== undefined || draft.symbolsOfBases().some(([named]) => named === symbol);
}

const isNamed = (draft: Draft, symbol: string): boolean => isSpokenFor(draft, symbol) || slotsNaming(draft, symbol).length > 0;

const isDrawn = (draft: Draft, symbol: string): boolean => Boolean(draft.drawing?.cellsOf(symbol).length);

/** Whether it stands for one place and nothing else, so that to draw or to rub it out changes only that. */
export function standsForOnePlace(draft: Draft, symbol: string): boolean {
  const mayBeKey = otherCase(symbol) !== symbol && isDrawn(draft, otherCase(symbol)) && !isNamed(draft, otherCase(symbol));
  const meansMore = isPlainSymbol(symbol) || BUILT_IN.includes(symbol) || mayBeKey || isSpokenFor(draft, symbol);
  return !meansMore && slotsNaming(draft, symbol).length === 1;
}

/** A letter is free only in both its cases, or the two would be a key and a lock. */
export function freeSymbol(draft: Draft, preferred = ""): string | undefined {
  const isUnused = (symbol: string): boolean => !isDrawn(draft, symbol) && !isNamed(draft, symbol);
  return Array.from(preferred + SPARE).find((symbol) => isUnused(symbol) && isUnused(otherCase(symbol)));
}

/** The letters of the keys and locks on the map, and one more for a new pair. */
export function keyLetters(draft: Draft): string[] {
  const isPaired = (letter: string): boolean => isDrawn(draft, letter) || isDrawn(draft, otherCase(letter));
  const usable = Array.from(LETTERS).filter((letter) => !isNamed(draft, letter) && !isNamed(draft, otherCase(letter)));
  const unused = usable.find((letter) => !isPaired(letter));
  return usable.filter((letter) => isPaired(letter) || letter === unused);
}
