// The files that a level extends.
import { textOf } from "../../package/sources.js";
import type { Files } from "../engine/protocol.js";
import { orElse } from "../or-else.js";
import type { Table } from "../text/keys.js";
import { keysIn } from "../text/syntax.js";

/** The engine's own limit. */
const MOST_BASES = 16;

/** Files that are dropped on a page lose their folders. */
export const withoutFolders = (path: string): string => path.replace(/.*[/\\]/, "");

const keysOfFile = (name: string, files: Files): Table | null => orElse(() => keysIn(textOf(name, files.get(name)!)), null);

/** The keys of each, by its name. The nearest comes first. */
export function basesOf(keys: Table | null, files: Files): Map<string, Table> {
  const bases = new Map<string, Table>();
  for (let own = keys; typeof own?.extends === "string" && bases.size < MOST_BASES; ) {
    const name = withoutFolders(own.extends);
    own = bases.has(name) ? null : keysOfFile(name, files);
    if (own) bases.set(name, own);
  }
  return bases;
}
