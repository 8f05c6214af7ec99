// The end of the address says what is open: the gallery, an example, one of the user's levels, or the level of a link.
// An example or a link becomes a level of the user's own at its first change, so neither ever replaces their work.
import { batch, effect, signal, untracked } from "@preact/signals";
import examples, { type Example } from "studio:examples";

import { Lane } from "../engine/lane.js";
import type { Source } from "../engine/protocol.js";
import { keysIn } from "../text/syntax.js";
import { edited, load, title, titleOf } from "./level.js";
import { type Entry, entryOf, isAtRisk, keep, libraryVersion, newId, sourceOf, writes } from "./library.js";
import { fromBase64, unpacked } from "./link.js";
import { dismiss, warn, warnOf } from "./notices.js";
import { remember, remembered } from "./storage.js";
import { mode, putToolsDown } from "./tools.js";

const AT_RISK = "This browser will not keep your work: its storage is full or refused. Save the level to a file before you leave.";
const KEY_OF_MODE = "mode";

export const screen = signal<"gallery" | "level" | null>(null);
/** Whether the open level is in the user's list. */
export const isOwn = signal(false);

const opener = new Lane();
/** The entry of the open level, as this tab last saw it. */
let own: { id: string; revision: string } | null = null;

export const addressOf = (kind: "example" | "level" | "play", what: string): string => `#${kind}=${what}`;

export async function sourceOfExample({ id, files, opening }: Example, lane: Lane): Promise<Source> {
  const contents = new Map(files.map(([name, base64]) => [name, fromBase64(base64)]));
  if (opening !== undefined) return (await lane.run("openings", [contents]))[opening].source;
  const text = new TextDecoder().decode(contents.get(id));
  contents.delete(id);
  return { stem: id.replace(/\.toml$/, ""), text, files: contents };
}

const keepAs = (id: string, source: Source, earlierTitle?: string): string => keep(id, titleOf(source, keysIn(source.text), earlierTitle), source);

/** Adds a level to the user's own, and goes to it. */
export function openAsOwn(source: Source): void {
  const id = newId();
  keepAs(id, source);
  location.hash = addressOf("level", id);
}

function keepEdit(source: Source): void {
  const theirs = own && entryOf(own.id);
  const isOvertaken = theirs && theirs.revision !== own?.revision;
  if (isOvertaken) warn("Another tab has changed this level. Both are kept: this one is now a copy.");
  const id = own && !isOvertaken ? own.id : newId();
  if (id !== own?.id) history.replaceState(null, "", addressOf("level", id));
  own = { id, revision: keepAs(id, source, title.peek()) };
  isOwn.value = true;
}

async function find(kind: string, what: string): Promise<{ source: Source; entry?: Entry }> {
  if (kind === "play") return { source: unpacked(what) };
  const example = kind === "example" && examples.find(({ id }) => id === what);
  if (example) return { source: await sourceOfExample(example, opener) };
  const entry = kind === "level" && entryOf(what);
  if (entry) return { source: await sourceOf(entry), entry };
  throw new Error("This browser has no such level. To pass a level on, use Share.");
}

function showGallery(): void {
  screen.value = "gallery";
  mode.value = "draw";
}

async function follow(): Promise<void> {
  const address = location.hash;
  const [, kind, what] = /^#(\w+)=(.*)/.exec(address) ?? [];
  const found = kind ? await find(kind, what).catch(warnOf) : undefined;
  if (location.hash !== address) return;
  if (!found) return showGallery();
  const [modeAddress, lastMode] = JSON.parse(remembered("tab", KEY_OF_MODE) ?? "[]");
  const isReload = screen.peek() === null && modeAddress === address;
  const firstMode = kind === "play" ? "play" : "draw";
  own = found.entry ?? null;
  batch(() => {
    load(found.source, found.entry?.title);
    putToolsDown();
    isOwn.value = own !== null;
    mode.value = isReload ? lastMode : firstMode;
    screen.value = "level";
  });
  scrollTo(0, 0);
}

export function followTheAddress(): void {
  addEventListener("hashchange", follow);
  addEventListener("storage", () => libraryVersion.value++);
  addEventListener("beforeunload", (event) => (isAtRisk.peek() || writes.peek() > 0) && event.preventDefault());
  effect(() => {
    const source = edited.value;
    if (source) untracked(() => keepEdit(source));
  });
  effect(() => (isAtRisk.value ? warn : dismiss)(AT_RISK));
  effect(() => void (screen.value === "level" && remember("tab", KEY_OF_MODE, JSON.stringify([location.hash, mode.value]))));
  void follow();
}
