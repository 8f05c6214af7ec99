// In a worker: makes the engine's levels, and reads its pictures and errors.
import type { Picture } from "#built/native.js";

import { InputError } from "../../package/errors.js";
import { using } from "../../package/instance.js";
import { Level } from "../../package/level.js";
import { pathOfKey } from "../text/keys.js";
import { syntaxOf } from "../text/syntax.js";
import type { Play, Problem, Source } from "./protocol.js";

/** No file that is dropped has a name like it, so an error in the level's own text can be told from one in another file. */
const OWN_STEM = "(this level)";

let latest: { source: Source; level: Level } | undefined;

export function newLevel({ text, files }: Source): Level {
  return new Level(text, { name: `${OWN_STEM}.${syntaxOf(text)}`, files: Object.fromEntries(files) });
}

/** The same level as last time, if it is the same source: it keeps its world and its latest answer. */
export function levelOf(source: Source): Level {
  const isSame = latest?.source.text === source.text && latest.source.files === source.files;
  if (!latest || !isSame) latest = { source, level: newLevel(source) };
  return latest.level;
}

export const playsOf = (make: () => Picture): Play[] => using(make, (picture) => JSON.parse(picture.plays()));

export function problemOf(error: unknown): Problem {
  const whole = error instanceof Error ? error.message : String(error);
  const [message] = whole.split("\n");
  // Advice on flags is for the command line.
  const help = (/^ *= help: (.*)/m.exec(whole)?.[1] ?? "").replace(/,? (or )?pass --[^,]*(,Y)?/g, "");
  if (!(error instanceof InputError)) return { message, help, path: [] };
  const { file, line, column, key = "" } = error;
  const otherFile = file?.startsWith(OWN_STEM) ? undefined : file;
  const missingFile = /cannot read (.+?): it is not among the files/.exec(whole)?.[1];
  return { message, help, path: otherFile ? [] : pathOfKey(key), otherFile, line, column, missingFile };
}
