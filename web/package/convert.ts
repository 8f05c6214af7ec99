// Turns JavaScript's values into what the native code takes.
import { InputError } from "./errors.js";
import type { Contents, Grid } from "./options.js";

/** The native code refuses it as a cost, and names its cell. */
export const NO_COST = 0;
const MOST_COST = 2 ** 31 - 1;
/** That of the native code. A larger map is refused before it is copied. */
const MOST_CELLS = 2 ** 28;

const isCount = (value: unknown): boolean => typeof value === "bigint" || (Number.isInteger(value) && Number(value) >= 0);

/** The native code would refuse these in the words of Rust's types. */
const NUMERIC_LIMITS = new Map([
  ["time_limit", { fits: (value: unknown) => typeof value === "number" || isCount(value), kind: "a number of seconds, such as 2 or 0.5" }],
  ["memory_limit", { fits: isCount, kind: "a whole number of bytes" }],
  ["work", { fits: isCount, kind: "a whole number, 0 or more" }],
]);

const asKeyword = (name: string): string => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

export const isLimit = (name: string): boolean => [...NUMERIC_LIMITS.keys(), "within", "any"].includes(asKeyword(name));

/** A value as it is written in code. JSON would show NaN as null. */
export function shown(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(shown).join(", ")}]`;
  return typeof value === "string" || typeof value === "object" ? JSON.stringify(value) : String(value);
}

/** JSON would make an object of a typed array, and null of a number that is not finite. */
function plain(key: string, value: unknown): unknown {
  if (typeof value === "number" && !Number.isFinite(value)) throw new InputError(`${key} must be a finite number, not ${value}`);
  if (typeof value === "bigint") return Number(value);
  return ArrayBuffer.isView(value) ? Array.from(value as Uint8Array) : value;
}

/** A member of a list is blamed by the list's name, as in `start[0]`. */
function jsonOf(keys: object, indent?: number): string {
  const namesOfLists = new Map<unknown, string>();
  function replace(this: unknown, key: string, value: unknown): unknown {
    const name = Array.isArray(this) ? `${namesOfLists.get(this) ?? ""}[${key}]` : key;
    const replacement = plain(name, value);
    if (Array.isArray(replacement)) namesOfLists.set(replacement, name);
    return replacement;
  }
  return JSON.stringify(keys, replace, indent);
}

function checkLimit(name: string, value: unknown): void {
  const limit = NUMERIC_LIMITS.get(asKeyword(name));
  const isGiven = value !== undefined && value !== null;
  if (limit && isGiven && !limit.fits(value)) throw new InputError(`${name} must be ${limit.kind}, not ${shown(value)}`);
}

/** With a line for each key, so that an error quotes the part that it is about. */
export const toJson = (keys: object): string => jsonOf(keys, 1);

export function optionsJson(options: object): string {
  if (typeof options !== "object" || options === null) throw new InputError(`the options must be an object, not ${options}`);
  const given = Object.entries(options).filter(([name, value]) => !(asKeyword(name).endsWith("_limit") && value === Infinity));
  given.forEach(([name, value]) => checkLimit(name, value));
  return jsonOf(Object.fromEntries(given.map(([name, value]) => [asKeyword(name), value])));
}

export function movesText(moves: string | readonly string[]): string {
  if (typeof moves === "string") return moves;
  if (Array.isArray(moves) && moves.every((move) => typeof move === "string")) return moves.join(" ");
  throw new InputError('moves must be a string such as "west west east", or a list of strings');
}

/** A copy, which the caller cannot change afterwards. */
export function bytesOf(contents: Contents, name: string): Uint8Array {
  if (typeof contents === "string") return new TextEncoder().encode(contents);
  if (contents instanceof ArrayBuffer) return new Uint8Array(contents.slice(0));
  if (ArrayBuffer.isView(contents)) return new Uint8Array(contents.buffer, contents.byteOffset, contents.byteLength).slice();
  throw new InputError(`the file ${name} must be bytes or a string`);
}

export const isGrid = (source: object): source is Grid => ["width", "height", "walls", "costs"].some((key) => key in source);

export const costOf = (cost: number): number => (Number.isInteger(cost) && cost > 0 && cost <= MOST_COST ? cost : NO_COST);

/** Copies, with a byte for each wall. */
export function arraysOf({ width, height, walls, costs }: Grid): [walls: Uint8Array, costs: Uint32Array | undefined] {
  if (![width, height].every((side) => Number.isInteger(side) && side > 0) || width * height > MOST_CELLS) {
    throw new InputError(`a grid cannot be ${width} wide and ${height} high: it has from 1 to 2^28 cells`);
  }
  for (const [name, array] of Object.entries({ walls, costs })) {
    if (array && array.length !== width * height) {
      throw new InputError(`${name} has ${array.length} cells, and a map of ${width}x${height} has ${width * height}`);
    }
  }
  return [wallsOf(walls ?? new Uint8Array(width * height)), costs && costsOf(costs)];
}

function wallsOf(walls: ArrayLike<number | boolean>): Uint8Array {
  if (walls instanceof Uint8Array) return new Uint8Array(walls);
  const bytes = new Uint8Array(walls.length);
  for (let cell = 0; cell < bytes.length; cell++) {
    const wall = walls[cell];
    if (typeof wall !== "number" && typeof wall !== "boolean") throw new InputError(`walls[${cell}] is no number`);
    bytes[cell] = wall === 0 || wall === false ? 0 : 1;
  }
  return bytes;
}

function costsOf(costs: ArrayLike<number>): Uint32Array {
  const whole = new Uint32Array(costs.length);
  for (let cell = 0; cell < whole.length; cell++) whole[cell] = costOf(costs[cell]);
  return whole;
}
