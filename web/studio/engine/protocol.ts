// What passes between the page and its workers.
import type { DisplayList } from "../../../crates/tickpath-render/src/page/script/types.js";
import type { Result } from "../../package/results.js";
import type { Cell } from "../level/cells.js";
import type { Path } from "../text/keys.js";

export type { DisplayList };

/** By their names, with no folders. */
export type Files = ReadonlyMap<string, Uint8Array>;

/** A level's text, and the files that it names. */
export interface Source {
  /** The name of its own file, with no extension. */
  stem: string;
  text: string;
  files: Files;
}

/** An error, in parts. */
export interface Problem {
  message: string;
  help: string;
  /** The key to blame. */
  path: Path;
  /** The file to blame, if it is not the level's own text. */
  otherFile?: string;
  line?: number;
  column?: number;
  missingFile?: string;
}

/** A level with no plan, as far as it can be drawn. */
export interface Sketch {
  list: DisplayList;
  /** The tables and the symbols that had to be left out. */
  tables: Path[];
  symbols: string[];
}

export type Play = [name: string, list: DisplayList];

export interface Solution {
  /** Without its steps, which the list has. */
  result: Pick<Result, "status" | "ticks" | "seconds" | "metres" | "reason" | "limit" | "lower_bound">;
  list: DisplayList;
  isFleet: boolean;
  warnings: string[];
}

export interface Findings {
  lines: [label: string, sentence: string][];
  plays: Play[];
  isCutShort: boolean;
  /** How the level stands to its `par` and `must_use`, if it has either. */
  verdict: { passed: boolean | null; message: string } | null;
}

/** How a game stands. */
export interface Position {
  list: DisplayList;
  history: string[];
  tick: number;
  won: boolean;
  /** The legal moves. Of those that share a name, it says how the body's centre shifts. */
  moves: { word: string; shift?: Cell }[];
  pieces: string[];
  /** Items, tokens and flags, in words. */
  holdings: string[];
  /** Why the last move that was asked for was not made. */
  refusal: string | null;
}

/** One of the levels that some files can be opened as. */
export interface Opening {
  label: string;
  source: Source;
}

export type Reply = { output: unknown } | { problem: Problem };
