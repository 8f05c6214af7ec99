// Files that come in by a drop or the picker, and those that go out.
import { signal } from "@preact/signals";

import { Lane } from "../engine/lane.js";
import type { Files, Opening } from "../engine/protocol.js";
import { withoutFolders } from "../level/bases.js";
import { orElse } from "../or-else.js";
import { syntaxOf } from "../text/syntax.js";
import { addressOf, openAsOwn, screen } from "./address.js";
import { answer, proofLimits } from "./answer.js";
import { standing } from "./game.js";
import { attach, source } from "./level.js";
import { packed } from "./link.js";
import { dismiss, tell } from "./notices.js";

/** A longer link is apt to be cut off on its way. */
const LONGEST_LINK_WITH_FILES = 60_000;
const MOST_BYTES_TO_TRY = 2 ** 21;
/** A download has begun well within so many milliseconds. */
const LIFE_OF_A_DOWNLOAD = 60_000;
const MEDIA_TYPES = { svg: "image/svg+xml", gif: "image/gif" };

const reader = new Lane();
const writer = new Lane();

/** The levels to choose from, when files can be opened as more than one. */
export const choices = signal<Opening[] | null>(null);

export async function contentsOf(files: Iterable<File>): Promise<Files> {
  return new Map(await Promise.all(Array.from(files, async (file) => [file.name, new Uint8Array(await file.arrayBuffer())] as const)));
}

/** A file that the open level is asking for joins it. Any others are opened. */
export async function receive(given: Iterable<File>): Promise<void> {
  const files = await contentsOf(given);
  if (files.size === 0) return;
  const missing = screen.peek() === "level" ? answer.peek()?.problem?.missingFile : undefined;
  if (missing && files.has(withoutFolders(missing))) return attach(files);
  const openings = await reader.run("openings", [files]);
  if (openings.length === 0) throw new Error("None of these files is a level or a map.");
  if (openings.length === 1) openAsOwn(openings[0].source);
  else choices.value = openings;
}

export function download(name: string, contents: string | Uint8Array, type = "application/octet-stream"): void {
  const href = URL.createObjectURL(new Blob([contents as BlobPart], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), LIFE_OF_A_DOWNLOAD);
}

export function saveLevel(): void {
  const { stem, text } = source.peek()!;
  download(`${stem}.${syntaxOf(text)}`, text);
}

/** Of the game that has just been won, or else of the fastest plan. */
export async function savePicture(format: keyof typeof MEDIA_TYPES): Promise<void> {
  const of = source.peek()!;
  const game = standing.peek();
  const notice = `Making the ${format.toUpperCase()}…`;
  tell(notice);
  const making = writer.run("picture", [of, format, proofLimits(), game?.won ? game.history : undefined]);
  const contents = await making.finally(() => dismiss(notice));
  download(`${of.stem}.${format}`, contents, MEDIA_TYPES[format]);
}

/** `leftOut` names the files that are too large to go with it. */
export async function shareLink(): Promise<{ link: string; leftOut: string[] }> {
  const of = source.peek()!;
  const needed = of.files.size > 0 ? await reader.run("neededFiles", [of]) : [];
  const files = new Map([...of.files].filter(([name]) => needed.includes(name)));
  const bytes = [...files.values()].reduce((sum, { length }) => sum + length, 0);
  const whole = bytes <= MOST_BYTES_TO_TRY ? orElse(() => packed({ ...of, files }), null) : null;
  const fits = whole !== null && (files.size === 0 || whole.length <= LONGEST_LINK_WITH_FILES);
  const end = addressOf("play", fits ? whole : packed({ ...of, files: new Map() }));
  return { link: location.href.replace(/#.*/, "") + end, leftOut: fits ? [] : [...files.keys()] };
}
