// Reads a level's text in any of its three syntaxes, and writes changed keys back into it.
import { orElse } from "../or-else.js";
import { firstChange, type Reading } from "./changes.js";
import { readJson } from "./json.js";
import type { Table, Value } from "./keys.js";
import { tomlOf } from "./toml-values.js";
import { TomlReading } from "./toml.js";

/** Each is also the extension of its files. The last is a bare drawing. */
export type Syntax = "toml" | "json" | "txt";

/** Far more than any edit takes. A text that never comes right, as with a key twice in JSON, is not worked on for good. */
const MOST_CHANGES = 100_000;

export function syntaxOf(text: string): Syntax {
  if (text.trimStart().startsWith("{")) return "json";
  return /^[ \t]*(\[+[a-z]|["']?[a-z][\w."']+[ \t]*=)/m.test(text) ? "toml" : "txt";
}

const readers: Record<Syntax, (text: string) => Reading> = {
  toml: (text) => new TomlReading(text),
  json: readJson,
  txt: (text) => ({
    keys: { map: text },
    // A drawing becomes a level file once it needs a second key.
    after: (change) => (change.kind === "set" && change.path[0] === "map" && typeof change.value === "string" ? change.value : tomlOf({ map: text })),
  }),
};

/** There are none while the text breaks its syntax. */
export function keysIn(text: string): Table | null {
  return orElse(() => readers[syntaxOf(text)](text).keys, null);
}

/** The text, changed as little as it takes to hold these keys. It is read again after each change, and so is checked. */
export function rewritten(original: string, keys: Table): string {
  let text = original;
  for (let count = 0; count < MOST_CHANGES; count++) {
    const reading = readers[syntaxOf(text)](text);
    const change = firstChange(reading.keys, keys);
    if (!change) return text;
    const next = reading.after(change);
    if (next === text) break;
    text = next;
  }
  throw new Error("This change cannot be written into the text. Make it there by hand.");
}

/** What is typed into a form: a value as TOML writes it, or else plain words. */
export function valueOfTyped(typed: string): Value {
  return keysIn(`value = ${typed}`)?.value ?? typed;
}
