import type { Cell, Limit } from "./results.js";

/** A level, map, plan or move is wrong. The message is the command line's. */
export class InputError extends Error {
  override name = "InputError";
  /** Where the fault is, as far as that is known. Lines and columns count from 1. */
  file?: string;
  line?: number;
  column?: number;
  /** The level's key to blame, such as `item[2].at`. */
  key?: string;
  /** The cell to blame for an illegal move. */
  cell?: Cell;
}

/** A limit ended a call that has no result to say so. */
export class Stopped extends Error {
  override name = "Stopped";
  limit?: Limit;
}
