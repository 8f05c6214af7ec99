// Finds the small changes that lead from one set of keys to another.
import { isSame, isTable, type Path, type Table, type Value } from "./keys.js";

export type Change =
  | { kind: "set"; path: Path; value: Value }
  | { kind: "append"; path: Path; values: Value[] }
  | { kind: "remove"; path: Path };

/** A text that has been read. */
export interface Reading {
  keys: Table;
  /** The text, with one change and all else as it was. */
  after(change: Change): string;
}

const isCell = (list: Value[]): boolean => typeof list[0] === "number";

/** There is none if the two are the same. */
export function firstChange(from: Value, to: Value, path: Path = []): Change | null {
  if (isTable(from) && isTable(to)) return changeOfTable(from, to, path);
  if (isSame(from, to)) return null;
  if (Array.isArray(from) && Array.isArray(to) && !isCell(from) && !isCell(to)) return changeOfList(from, to, path);
  return { kind: "set", path, value: to };
}

function changeOfTable(from: Table, to: Table, path: Path): Change | null {
  for (const [key, value] of Object.entries(to)) {
    if (!Object.hasOwn(from, key)) return { kind: "set", path: [...path, key], value };
    const change = firstChange(from[key], value, [...path, key]);
    if (change) return change;
  }
  const lost = Object.keys(from).find((key) => !Object.hasOwn(to, key));
  return lost === undefined ? null : { kind: "remove", path: [...path, lost] };
}

function changeOfList(from: Value[], to: Value[], path: Path): Change | null {
  if (from.length > to.length) {
    // The one that goes is the last that differs, so that the others stay under their comments.
    const surplus = from.length - to.length;
    const lost = from.findLastIndex((value, index) => !isSame(value, to[index - surplus]));
    return { kind: "remove", path: [...path, lost] };
  }
  for (const [index, value] of from.entries()) {
    const change = firstChange(value, to[index], [...path, index]);
    if (change) return change;
  }
  return from.length < to.length ? { kind: "append", path, values: to.slice(from.length) } : null;
}
