// Packs a level into the end of a link, and unpacks one that may come from anybody.
import { deflateSync, Inflate, strFromU8, strToU8 } from "fflate";

import type { Source } from "../engine/protocol.js";
import { orElse } from "../or-else.js";

const MOST_MEBIBYTES = 4;
const MOST_BYTES = MOST_MEBIBYTES * 2 ** 20;
/** A byte unpacks to about a thousand at most, so no bite goes far past the cap. */
const BITE = 512;
const TOO_LARGE = `The link is refused: it would hold more than ${MOST_MEBIBYTES} MiB.`;
const DAMAGED = "The link is damaged. Perhaps its end was cut off.";

function toBase64(bytes: Uint8Array): string {
  return btoa(strFromU8(bytes, true)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export const fromBase64 = (text: string): Uint8Array => strToU8(atob(text.replaceAll("-", "+").replaceAll("_", "/")), true);

export function packed({ stem, text, files }: Source): string {
  const bytes = strToU8(JSON.stringify([stem, text, [...files].map(([name, contents]) => [name, toBase64(contents)])]));
  if (bytes.length > MOST_BYTES) throw new Error(TOO_LARGE);
  return toBase64(deflateSync(bytes, { level: 9 }));
}

/** There is none if it passes the cap. */
function inflated(deflated: Uint8Array): string | null {
  const decoder = new TextDecoder();
  let [text, length] = ["", 0];
  const inflater = new Inflate((chunk) => {
    length += chunk.length;
    text += decoder.decode(chunk, { stream: true });
  });
  for (let at = 0; at < deflated.length && length <= MOST_BYTES; at += BITE) {
    inflater.push(deflated.subarray(at, at + BITE), at + BITE >= deflated.length);
  }
  return length <= MOST_BYTES ? text : null;
}

function sourceOf(json: string): Source {
  const [stem, text, files]: [unknown, unknown, [unknown, string][]] = JSON.parse(json);
  if (typeof stem !== "string" || typeof text !== "string") throw new Error(DAMAGED);
  return { stem, text, files: new Map(files.map(([name, contents]) => [String(name), fromBase64(contents)])) };
}

export function unpacked(link: string): Source {
  const json = orElse(() => inflated(fromBase64(link)), "");
  if (json === null) throw new Error(TOO_LARGE);
  const source = orElse(() => sourceOf(json), null);
  if (!source) throw new Error(DAMAGED);
  return source;
}
