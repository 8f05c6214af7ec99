// In a worker: draws a level that may be half made. What the engine refuses is left out, a part at a time.
import { Drawing, isPlainSymbol } from "../level/drawing.js";
import { isSymbol } from "../level/places.js";
import { isTable, listOf, type Path, removeAt, setAt, type Table, type Value, valueAt } from "../text/keys.js";
import { keysIn } from "../text/syntax.js";
import { newLevel, playsOf, problemOf } from "./levels.js";
import type { DisplayList, Problem, Sketch, Source } from "./protocol.js";

/** Each try reads the level again. */
const MOST_TRIES = 40;
/** With only these, a map is still a map. */
const KEYS_OF_THE_GROUND = ["map", "legend", "units"];

function listOfDraft(source: Source): DisplayList {
  const level = newLevel(source);
  return playsOf(() => level.kept.use((native) => native.picture_of_draft()))[0][1];
}

function symbolsIn(value: Value | undefined): string[] {
  if (Array.isArray(value) || isTable(value)) return Object.values(value).flatMap(symbolsIn);
  return value !== undefined && isSymbol(value) ? [value] : [];
}

/** A level from which parts are being taken. */
class Remainder {
  readonly tables: Path[] = [];
  readonly symbols: string[] = [];
  readonly keys: Table;
  /** As they were at first, to tell a table's own number. */
  readonly #lists: Map<string, Value[]>;
  readonly #drawing: Drawing | null;

  constructor(keys: Table) {
    this.keys = keys;
    this.#lists = new Map(Object.entries(keys).map(([key, value]) => [key, [...listOf(value)]]));
    this.#drawing = typeof keys.map === "string" ? new Drawing(keys.map) : null;
  }

  /** False if nothing is left to take. */
  dropCauseOf({ path, message }: Problem): boolean {
    const table = path.slice(0, typeof path[1] === "number" ? 2 : 1);
    const isInTable = path.length > 0 && path[0] !== "map" && valueAt(this.keys, table) !== undefined;
    if (isInTable) return this.#dropTable(table);
    const cell = /at \[(\d+), (\d+)\]/.exec(message);
    const blamed = /^the start/.test(message) ? "@" : cell && this.#drawing?.at([Number(cell[1]), Number(cell[2])]);
    if (blamed && this.#dropSymbol(blamed)) return true;
    const others = Object.keys(this.keys).filter((key) => !KEYS_OF_THE_GROUND.includes(key));
    const dropped = [...others.map((key) => this.#dropTable([key])), ...(this.#drawing?.symbols ?? []).map((symbol) => this.#dropSymbol(symbol))];
    return dropped.includes(true);
  }

  #dropTable(path: Path): boolean {
    const table = valueAt(this.keys, path);
    this.tables.push(path.length === 1 ? path : [path[0], this.#lists.get(String(path[0]))!.indexOf(table!)]);
    removeAt(this.keys, path);
    // Left to themselves, its letters would be keys and locks.
    symbolsIn(table).filter((symbol) => !"@!$".includes(symbol)).forEach((symbol) => this.#makeFloor(symbol));
    return true;
  }

  #dropSymbol(symbol: string): boolean {
    const isNew = this.#makeFloor(symbol);
    if (isNew) this.symbols.push(symbol);
    return isNew;
  }

  #makeFloor(symbol: string): boolean {
    const isOpen = !isPlainSymbol(symbol) && Boolean(this.#drawing?.cellsOf(symbol).length) && valueAt(this.keys, ["legend", symbol]) === undefined;
    if (isOpen) setAt(this.keys, ["legend", symbol], "floor");
    return isOpen;
  }
}

export function sketch(source: Source): Sketch {
  let remainder: Remainder | undefined;
  for (let tries = 1; ; tries++) {
    try {
      const list = listOfDraft(remainder ? { ...source, text: JSON.stringify(remainder.keys) } : source);
      return { list, tables: remainder?.tables ?? [], symbols: remainder?.symbols ?? [] };
    } catch (error) {
      remainder ??= new Remainder(keysIn(source.text) ?? {});
      // The last try has only the ground.
      const problem = tries === MOST_TRIES ? problemOf("") : problemOf(error);
      if (tries > MOST_TRIES || !remainder.dropCauseOf(problem)) throw error;
    }
  }
}
