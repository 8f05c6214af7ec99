// Writes values as TOML, the way the examples do.
import { isTable, type Path, type Table, type Value } from "./keys.js";

/** These say what a table is and where, so they come first. */
export const FIRST_KEYS = ["name", "start", "at", "from", "route"];

export const isListOfTables = (value: Value): value is Table[] => Array.isArray(value) && value.length > 0 && value.every(isTable);

const quoted = (text: string): string => JSON.stringify(text).replaceAll("\x7f", "\\u007f");

/** A header leaves out the numbers in a path. */
function dotted(path: Path): string {
  const keys = path.filter((step) => typeof step === "string");
  return keys.map((key) => (/^[\w-]+$/.test(key) ? key : quoted(key))).join(".");
}

/** A drawing stays a drawing, with nothing escaped. */
function ofText(text: string): string {
  const canBeLiteral = !/'''|[^\P{Cc}\n\t]/u.test(text);
  return text.includes("\n") && canBeLiteral ? `'''\n${text}'''` : quoted(text);
}

export function inline(value: Value): string {
  if (typeof value === "string") return ofText(value);
  if (Array.isArray(value)) return `[${value.map(inline).join(", ")}]`;
  if (value instanceof Date) return value.toISOString();
  if (!isTable(value)) return String(value);
  return Object.keys(value).length === 0 ? "{}" : `{ ${pairsOf(value).join(", ")} }`;
}

export const pair = (path: Path, value: Value): string => `${dotted(path)} = ${inline(value)}`;

function pairsOf(table: Table): string[] {
  const rankOf = (key: string): number => (FIRST_KEYS.includes(key) ? FIRST_KEYS.indexOf(key) : FIRST_KEYS.length);
  const entries = Object.entries(table).sort(([one], [other]) => rankOf(one) - rankOf(other));
  return entries.flatMap(([key, value]) => (value === null ? [] : pair([key], value)));
}

/** A table under its header, or each of a list of tables under theirs. */
export function sections(path: Path, value: Table | Table[]): string {
  const section = (header: string, table: Table): string => [header, ...pairsOf(table)].join("\n");
  if (!Array.isArray(value)) return section(`[${dotted(path)}]`, value);
  return value.map((table) => section(`[[${dotted(path)}]]`, table)).join("\n\n");
}

/** A whole level. */
export function tomlOf(keys: Table): string {
  const head: Table = {};
  const tail: string[] = [];
  for (const [key, value] of Object.entries(keys)) {
    if (key !== "map" && (isTable(value) || isListOfTables(value))) tail.push(sections([key], value));
    else head[key] = value;
  }
  return `${[pairsOf(head).join("\n"), ...tail].join("\n\n")}\n`;
}
