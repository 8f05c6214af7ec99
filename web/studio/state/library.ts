// The user's own levels. A text is kept at once, so that a reload cannot outrun it. Files may be large, and go to a database.
import { signal } from "@preact/signals";
import { createStore, delMany, getMany, setMany, type UseStore } from "idb-keyval";

import type { Files, Source } from "../engine/protocol.js";
import { orElse } from "../or-else.js";
import { forget, remember, remembered, rememberedKeys } from "./storage.js";

export interface Entry {
  id: string;
  title: string;
  stem: string;
  text: string;
  /** The name of each file, and its key in the database. */
  files: [name: string, key: string][];
  /** It is new with each change, so a tab can tell whether another has made one. */
  revision: string;
  savedAt: number;
}

const PREFIX = "level:";
const RADIX = 36;

/** Those that the browser would not keep. They last as long as the page. */
const unkept = new Map<string, Entry>();
const keysOfFiles = new Map<Uint8Array, string>();
let hasUnkeptFiles = false;
let database: UseStore | undefined;

/** Changes whenever the list may have. */
export const libraryVersion = signal(0);
/** How many lots of files are on their way to the database. */
export const writes = signal(0);
/** Whether something would be lost with the page. */
export const isAtRisk = signal(false);

export const newId = (): string => Array.from(crypto.getRandomValues(new Uint32Array(2)), (part) => part.toString(RADIX)).join("");

const filesStore = (): UseStore => (database ??= createStore("tickpath", "files"));

function noteChange(): void {
  libraryVersion.value = libraryVersion.peek() + 1;
  isAtRisk.value = unkept.size > 0 || hasUnkeptFiles;
}

export function entryOf(id: string): Entry | null {
  const entry = unkept.get(id) ?? orElse(() => JSON.parse(remembered("browser", PREFIX + id) ?? ""), null);
  return typeof entry?.text === "string" && Array.isArray(entry.files) ? entry : null;
}

/** The latest comes first. */
export function entries(): Entry[] {
  const kept = rememberedKeys("browser").filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
  const all = [...new Set([...kept, ...unkept.keys()])].flatMap((id) => entryOf(id) ?? []);
  return all.sort((one, other) => other.savedAt - one.savedAt);
}

/** A file is written unless the entry has it already. Another tab may have deleted the entry, and its files too. */
async function keepFiles(files: Files, old: Entry | null): Promise<void> {
  for (const bytes of files.values()) keysOfFiles.set(bytes, keysOfFiles.get(bytes) ?? newId());
  const fresh = [...files.values()].filter((bytes) => !old?.files.some(([, key]) => key === keysOfFiles.get(bytes)));
  if (fresh.length === 0) return;
  writes.value = writes.peek() + 1;
  try {
    await setMany(fresh.map((bytes) => [keysOfFiles.get(bytes)!, bytes]), filesStore());
  } finally {
    writes.value = writes.peek() - 1;
  }
}

/** It gives the new revision. */
export function keep(id: string, title: string, { stem, text, files }: Source): string {
  keepFiles(files, entryOf(id)).catch(() => {
    hasUnkeptFiles = true;
    noteChange();
  });
  const named = [...files].map(([name, bytes]): [string, string] => [name, keysOfFiles.get(bytes)!]);
  const entry = { id, title, stem, text, files: named, revision: newId(), savedAt: Date.now() };
  if (remember("browser", PREFIX + id, JSON.stringify(entry))) unkept.delete(id);
  else unkept.set(id, entry);
  noteChange();
  return entry.revision;
}

async function bytesOf(keys: string[]): Promise<(Uint8Array | undefined)[]> {
  const atHand = new Map([...keysOfFiles].map(([bytes, key]) => [key, bytes]));
  if (keys.every((key) => atHand.has(key))) return keys.map((key) => atHand.get(key));
  return getMany(keys, filesStore());
}

/** A file that has been lost is left out, and the level then asks for it. */
export async function sourceOf({ stem, text, files: named }: Entry): Promise<Source> {
  const contents = await bytesOf(named.map(([, key]) => key)).catch(() => []);
  const files = new Map<string, Uint8Array>();
  named.forEach(([name, key], index) => {
    const bytes = contents[index];
    if (!bytes) return;
    files.set(name, bytes);
    keysOfFiles.set(bytes, key);
  });
  return { stem, text, files };
}

export async function discard({ id, files }: Entry): Promise<void> {
  unkept.delete(id);
  forget("browser", PREFIX + id);
  noteChange();
  const inUse = new Set(entries().flatMap((entry) => entry.files.map(([, key]) => key)));
  const unused = files.map(([, key]) => key).filter((key) => !inUse.has(key));
  for (const [bytes, key] of keysOfFiles) if (unused.includes(key)) keysOfFiles.delete(bytes);
  if (unused.length > 0) await delMany(unused, filesStore());
}
