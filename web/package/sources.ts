// Reads whatever a level can be made from.
import * as native from "#built/native.js";

import { arraysOf, bytesOf, isGrid, optionsJson, toJson } from "./convert.js";
import { InputError } from "./errors.js";
import { using } from "./instance.js";
import { Kept } from "./kept.js";
import type { Contents, Grid, LevelOptions, Source } from "./options.js";

type Files = [name: string, bytes: Uint8Array][];

/** One line that ends as a level's or a map's file does, with no sign of a key or a drawing. */
const FILE_NAME = /^[^\n=@#{]*[^\n.]\.(toml|json|txt|[ct]sv|png|bmp|jpe?g|p[gbpn]m|ya?ml|tm[xj]|map|scen|xsb|sok|slc)$/i;

const entriesOf = (files: LevelOptions["files"] = {}): [string, Contents][] => (files instanceof Map ? [...files] : Object.entries(files));

function withFiles<T>(files: Files, work: (given: native.Files) => T): T {
  return using(
    () => new native.Files(),
    (given) => {
      files.forEach(([name, bytes]) => given.add(name, bytes));
      return work(given);
    },
  );
}

/** The text of a file, in whichever encoding it was saved. */
export function textOf(name: string, contents: Contents): string {
  return withFiles([[name, bytesOf(contents, name)]], (given) => given.text(name));
}

/** The levels of the file that is called `name`. */
export function levelsOfFile(name: string, { files, ...options }: LevelOptions): Kept<native.Level>[] {
  const copies: Files = entriesOf(files).map(([own, contents]) => [own, bytesOf(contents, own)]);
  const json = optionsJson(options);
  const open = (): native.Level[] => withFiles(copies, (given) => given.open(name, json));
  const openOnly = (index: number): native.Level => {
    const all = open();
    all.forEach((other, number) => number === index || other.free());
    return all[index];
  };
  const levels = open();
  const share = copies.reduce((sum, [, bytes]) => sum + bytes.length, 0) / levels.length;
  return levels.map((level, index) => new Kept(() => openOnly(index), share, level));
}

function levelOfGrid(grid: Grid, options: LevelOptions): Kept<native.Level> {
  const [walls, costs] = arraysOf(grid);
  const [width, json] = [grid.width, optionsJson(options)];
  return new Kept(() => native.Level.of_grid(width, walls, costs, json), walls.byteLength + (costs?.byteLength ?? 0));
}

function errorOfFileName(name: string): InputError {
  const quoted = JSON.stringify(name);
  const help = `read the file and give its text, or use Level.open(${quoted}, { files: { ${quoted}: bytes } })`;
  return new InputError(`${quoted} is a file's name, and tickpath reads no files itself\n  = help: ${help}`);
}

/** A level file has its drawing as one text. */
function withRowsJoined(keys: object): object {
  if (!("map" in keys) || !Array.isArray(keys.map)) return keys;
  if (keys.map.every((row) => typeof row === "string")) return { ...keys, map: keys.map.join("\n") };
  throw new InputError("each row of a map must be a string\n  = help: a map of numbers is given as { width, height, walls }");
}

export function levelOf(source: Source, { name, ...options }: LevelOptions): Kept<native.Level> {
  const isText = typeof source === "string";
  if (!isText && (typeof source !== "object" || source === null || Symbol.iterator in source)) {
    throw new InputError("a level is made from its text, from an object with its keys, or from { width, height, walls }");
  }
  if (!isText && !("map" in source) && isGrid(source)) return levelOfGrid(source, options);
  // A text that comes with a name is surely a file's contents.
  if (isText && name === undefined && FILE_NAME.test(source)) throw errorOfFileName(source);
  name ??= isText ? "level" : "level.json";
  const files = new Map(entriesOf(options.files)).set(name, isText ? source : toJson(withRowsJoined(source)));
  const levels = levelsOfFile(name, { ...options, files });
  if (levels.length !== 1) throw new InputError(`the text has ${levels.length} levels\n  = help: Level.open gives them all`);
  return levels[0];
}
