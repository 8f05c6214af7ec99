// A copy of a level's keys that is being changed, and that knows where its places lie.
import { isTable, listOf, type Path, removeAt, setAt, startsWith, type Table, type Value, valueAt } from "../text/keys.js";
import { type Box, boxOfCell, boxOfSize, type Cell, holds } from "./cells.js";
import { Drawing, isWallSymbol } from "./drawing.js";
import { boxOfTerm, type Frame, isSymbol, termsOf } from "./places.js";
import { EACH, type Field, fieldAt, idOf, placeKeysOf } from "./schema.js";

/** What a level's own keys do not tell. */
export interface Setting {
  schema: Field;
  /** The keys of the files that it extends. */
  bases: Table[];
  /** Those of a map that is a file. */
  size: Cell;
  frame: Frame;
}

export const START = ["start", "at"];
export const GOAL = ["goal", "at"];

/** These places need no key while they are drawn with their usual symbols. */
export const USUAL_SYMBOLS: Record<string, string | undefined> = { "start.at": "@", "goal.at": "!" };

/** These tables say more than where something is, so they outlast their places. */
const LASTING_TABLES = ["start", "goal", "body", "body.facing", "agent.body.facing"];

/** The table that a place belongs to: the nearest member of a list, or else a table of the level's own. */
export const ownerOf = (slot: Path): Path => slot.slice(0, Math.max(slot.findLastIndex((step) => typeof step === "number") + 1, 1));

/** The paths of a pattern, with each number that its lists have. */
export function pathsOf(keys: Table, pattern: Path): Path[] {
  const index = pattern.indexOf(EACH);
  if (index < 0) return [pattern];
  return listOf(valueAt(keys, pattern.slice(0, index))).flatMap((_, number) => pathsOf(keys, pattern.with(index, number)));
}

/** A slot is the path of a key that takes a place. */
export class Draft {
  readonly keys: Table;
  readonly setting: Setting;
  /** There is none if the map is a file, or is inherited. */
  readonly drawing: Drawing | null;
  readonly #patterns: Path[];
  readonly #asFound: { map: string; symbols: string[] };
  readonly #emptied: Path[] = [];

  constructor(keys: Table, setting: Setting) {
    this.keys = structuredClone(keys);
    this.setting = setting;
    this.drawing = typeof keys.map === "string" ? new Drawing(keys.map) : null;
    this.#patterns = placeKeysOf(setting.schema).map(({ pattern }) => pattern);
    this.#asFound = { map: String(this.drawing), symbols: this.drawing?.symbols ?? [] };
  }

  get size(): Cell {
    return this.drawing?.size ?? this.setting.size;
  }

  get isFleet(): boolean {
    return this.tables("agent").length > 0;
  }

  tables(key: string): Table[] {
    return listOf(this.keys[key]).map((table) => (isTable(table) ? table : {}));
  }

  /** The level's own value, or else that of a base. */
  inherited(path: Path): Value | undefined {
    return [this.keys, ...this.setting.bases].map((keys) => valueAt(keys, path)).find((value) => value !== undefined);
  }

  has(cell: Cell): boolean {
    return holds(boxOfSize(this.size), cell);
  }

  isWall(cell: Cell): boolean {
    if (!this.drawing) return false;
    const symbol = this.drawing.at(cell);
    const meaning = this.inherited(["legend", symbol]);
    return meaning === undefined ? isWallSymbol(symbol) : meaning === "wall";
  }

  /** Those that hold a place. */
  slots(under: Path = []): Path[] {
    const all = this.#patterns.flatMap((pattern) => pathsOf(this.keys, pattern));
    return all.filter((slot) => startsWith(slot, under) && this.terms(slot).length > 0);
  }

  /** The symbols that the bases name, each with its slot there. */
  symbolsOfBases(): [symbol: string, slot: Path][] {
    return this.setting.bases.flatMap((base) => {
      const slots = this.#patterns.flatMap((pattern) => pathsOf(base, pattern));
      return slots.flatMap((slot) => termsOf(valueAt(base, slot)).filter(isSymbol).map((symbol): [string, Path] => [symbol, slot]));
    });
  }

  isRoute(slot: Path): boolean {
    return fieldAt(this.setting.schema, slot)?.kind === "route";
  }

  outlastsItsPlaces(table: Path): boolean {
    return LASTING_TABLES.includes(idOf(table));
  }

  terms(slot: Path): Value[] {
    const usual = this.#usualSymbol(slot);
    const place = valueAt(this.keys, slot);
    if (place === undefined && usual && this.drawing?.cellsOf(usual).length) return [usual];
    return termsOf(place);
  }

  setTerms(slot: Path, terms: Value[]): void {
    if (terms.length === 0) this.#emptied.push(slot);
    const isOne = terms.length === 1 && !this.isRoute(slot);
    if (terms.length === 0 || (isOne && terms[0] === this.#usualSymbol(slot))) removeAt(this.keys, slot);
    else setAt(this.keys, slot, isOne ? terms[0] : terms);
  }

  /** As far as they can be told here: only the engine knows where a polygon or a Tiled object lies. */
  boxesOfTerm(term: Value): Box[] {
    if (isSymbol(term)) return this.drawing?.cellsOf(term).map(boxOfCell) ?? [];
    const box = boxOfTerm(term, this.setting.frame);
    return box ? [box] : [];
  }

  boxes(slot: Path): Box[] {
    return this.terms(slot).flatMap((term) => this.boxesOfTerm(term));
  }

  covers(slot: Path, cell: Cell): boolean {
    return this.boxes(slot).some((box) => holds(box, cell));
  }

  /** The new keys. What lay only on symbols that are no longer drawn is gone. */
  finish(): Table {
    if (this.drawing && String(this.drawing) !== this.#asFound.map) this.keys.map = String(this.drawing);
    const lost: Value[] = this.#asFound.symbols.filter((symbol) => this.drawing?.cellsOf(symbol).length === 0);
    for (const slot of lost.length > 0 ? this.slots() : []) {
      const terms = this.terms(slot);
      if (terms.some((term) => lost.includes(term))) this.setTerms(slot, terms.filter((term) => !lost.includes(term)));
    }
    for (const symbol of lost.map(String)) {
      const isOwnCost = valueAt(this.keys, ["legend", symbol]) === Number(symbol);
      if (isOwnCost) removeAt(this.keys, ["legend", symbol]);
    }
    this.#dropEmptiedTables();
    return this.keys;
  }

  #usualSymbol(slot: Path): string | undefined {
    const usual = USUAL_SYMBOLS[idOf(slot)];
    const isInherited = usual && this.setting.bases.some((base) => valueAt(base, slot) !== undefined);
    return usual && !isInherited && !this.isFleet ? usual : undefined;
  }

  #dropEmptiedTables(): void {
    const owners = new Map(this.#emptied.map(ownerOf).map((owner) => [String(owner), owner]));
    const bare = [...owners.values()].filter((owner) => !this.outlastsItsPlaces(owner) && this.slots(owner).length === 0);
    // The innermost and the last go first, so that the others keep their numbers.
    bare.sort((one, other) => other.length - one.length || Number(other.at(-1)) - Number(one.at(-1)) || 0);
    bare.forEach((owner) => removeAt(this.keys, owner));
  }
}
