// In a worker: says which levels some files can be opened as. Each becomes a level's text, with the files that it names.
import { Level } from "../../package/level.js";
import type { LevelOptions } from "../../package/options.js";
import { textOf } from "../../package/sources.js";
import { put } from "../brushes/placing.js";
import { withoutFolders } from "../level/bases.js";
import { cellsIn } from "../level/cells.js";
import { Draft, GOAL, START } from "../level/draft.js";
import { Drawing, LONGEST_SIDE } from "../level/drawing.js";
import { type Field, levelField } from "../level/schema.js";
import { orElse } from "../or-else.js";
import { isSame, setAt, type Table } from "../text/keys.js";
import { keysIn, syntaxOf } from "../text/syntax.js";
import { tomlOf } from "../text/toml-values.js";
import { newLevel } from "./levels.js";
import type { Files, Opening, Source } from "./protocol.js";
import { sketch } from "./sketching.js";

/** A file of a later kind may be a companion of one of an earlier kind. Any other name comes third. */
const KINDS = [/\.toml$/i, /\.scen$/i, null, /\.(csv|tsv|png|bmp|jpe?g|p[gbpn]m)$/i, /\.(tsx|tsj|tx|tj|tiled-project)$|^objecttypes\.xml$/i];
const MAP_FILE = /\.(csv|tsv|png|bmp|jpe?g|p[gbpn]m|ya?ml|tmx|tmj|map)$/i;
const SOKOBAN_FILE = /\.(xsb|sok|slc)$/i;
const JUDGES = { robot: "the 2x1 robot", maze: "the maze of doors", sokoban: "Sokoban" } as const;
const FLEET_SIZES = [1, 5, 10, 20, 50, 100];
/** A row of a scenario ends in its start, its goal and its length. */
const ENDS_AND_LENGTH = 5;
/** What the objects of a Tiled map tend to be called. */
const ENDS = { start: /^(start|spawn|player)/i, goal: /^(goal|exit|end|finish)/i };
/** The places of a judge's case that read better as symbols. */
const DRAWN_SLOTS = [START, GOAL, ["crates", "at"], ["goal", "crates"]];

let schema: Field | undefined;

const stemOf = (name: string): string => name.replace(/\.[^.]*$/, "");

const open = (name: string, files: Files, options: LevelOptions = {}): Level[] => Level.open(name, { ...options, files: Object.fromEntries(files) });

const namesNeededBy = (level: Level): string[] => level.kept.use((native) => native.files()).map(withoutFolders);

function kindOf(name: string): number {
  const kind = KINDS.findIndex((pattern) => pattern?.test(name));
  return kind < 0 ? KINDS.indexOf(null) : kind;
}

/** Those that no other names. */
function mainFiles(files: Files): string[] {
  const first = Math.min(...[...files.keys()].map(kindOf));
  const names = [...files.keys()].filter((name) => kindOf(name) === first);
  const companionsOf = (name: string): string[] => orElse(() => namesNeededBy(open(name, files)[0]), []);
  const needed = names.length === 1 ? [] : names.flatMap((name) => companionsOf(name).filter((own) => own !== name));
  const main = names.filter((name) => !needed.includes(name));
  return main.length > 0 ? main : names;
}

/** A case has its places as coordinates. */
function textOfCase(keys: Table): string {
  schema ??= levelField(Level.schema());
  const { name, map, ...rest } = keys;
  const draft = new Draft({ ...(name ? { name } : {}), map, ...rest }, { schema, bases: [], size: [0, 0], frame: null });
  for (const slot of DRAWN_SLOTS) {
    const cells = draft.boxes(slot).flatMap(cellsIn);
    if (cells.length === 0) continue;
    draft.setTerms(slot, []);
    put(draft, slot, cells);
  }
  return tomlOf(draft.finish());
}

function cases(name: string, files: Files, judge: keyof typeof JUDGES): Opening[] {
  return open(name, files, { judge }).map((level, index) => {
    const keys: Table = JSON.parse(level.kept.use((native) => native.keys_of_case())!);
    const label = `Case ${index + 1}: ${keys.name ?? JUDGES[judge]}`;
    return { label, source: { stem: `${stemOf(name)}-${index + 1}`, text: textOfCase(keys), files: new Map() } };
  });
}

function fleets(name: string, files: Files): Opening[] {
  // The engine says what is wrong with it, and which map it is for.
  const [file] = namesNeededBy(open(name, files, { agents: 1 })[0]);
  const rows = textOf(name, files.get(name)!).split(/[\r\n]+/).map((line) => line.trim().split(/\s+/));
  const queries = rows.filter((row) => row.length > ENDS_AND_LENGTH).map((row) => row.slice(-ENDS_AND_LENGTH).map(Number));
  const tasks = queries.map(([x, y, goalX, goalY]) => ({ start: { at: [x, y] }, goal: { at: [goalX, goalY] } }));
  return [...new Set(FLEET_SIZES.map((size) => Math.min(size, tasks.length)))].map((count) => {
    const keys: Table = count === 1 ? { map: { file }, ...tasks[0] } : { map: { file }, agent: tasks.slice(0, count) };
    const label = count === 1 ? "The first query" : `A fleet of the first ${count} queries`;
    return { label, source: { stem: stemOf(name), text: tomlOf(keys), files } };
  });
}

function onMap(name: string, files: Files): Source {
  const keys: Table = { map: { file: name } };
  const info = orElse(() => open(name, files)[0].info(), "");
  const objects = Array.from(info.matchAll(/^place +(.+?): /gm), ([, object]) => object);
  for (const [end, usual] of Object.entries(ENDS)) {
    const object = objects.find((own) => usual.test(own));
    if (object) setAt(keys, [end, "at"], object === "start" ? { object } : object);
  }
  return { stem: stemOf(name), text: tomlOf(keys), files };
}

/** A level's own text, or a drawing, can be edited as it is. Any other grid stays in its file. */
function plainly(name: string, files: Files): Source {
  if (MAP_FILE.test(name)) return onMap(name, files);
  const text = textOf(name, files.get(name)!).replace(/\r\n?/g, "\n");
  const source = { stem: stemOf(name), text, files: new Map([...files].filter(([own]) => own !== name)) };
  const isJsonMap = /^\s*\[\s*\[\s*(true|false)\b/.test(text) || (syntaxOf(text) === "json" && keysIn(text)?.layers !== undefined);
  if (isJsonMap) return onMap(name, files);
  if (syntaxOf(text) !== "txt") return source;
  // A drawing that the engine refuses is shown as text too, where it can be mended.
  const size = orElse(() => sketch(onMap(name, files)).list.ground.size, null);
  const isDrawing = !size || (Math.max(...size) <= LONGEST_SIDE && isSame(size, new Drawing(text).size));
  return isDrawing && !text.includes("\0") ? source : onMap(name, files);
}

function openingsOfFile(name: string, files: Files): Opening[] {
  if (/\.scen$/i.test(name)) return fleets(name, files);
  if (SOKOBAN_FILE.test(name)) return cases(name, files, "sokoban");
  const plain = (): Opening[] => [{ label: "As a map", source: plainly(name, files) }];
  if (MAP_FILE.test(name) || /\.toml$/i.test(name)) return plain();
  const judged = (Object.keys(JUDGES) as (keyof typeof JUDGES)[]).flatMap((judge) => orElse(() => cases(name, files, judge), []));
  if (judged.length === 0) return plain();
  // A text that is also a sound map is offered as both.
  return [...judged, ...orElse(() => plain().filter(({ source }) => newLevel(source).info()), [])];
}

export function openings(files: Files): Opening[] {
  const names = mainFiles(files);
  if (names.length === 1) return openingsOfFile(names[0], files);
  return names.flatMap((name) => {
    const own = orElse(() => openingsOfFile(name, files), []);
    return own.map(({ label, source }) => ({ label: own.length === 1 ? name : `${name}: ${label}`, source }));
  });
}

/** Those of a level's files that it reads. If that cannot be told, all. */
export function neededFiles(source: Source): string[] {
  return orElse(() => namesNeededBy(newLevel(source)), [...source.files.keys()]);
}
