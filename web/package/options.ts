// What the calls take. Each name may also be written as Python's keyword is, as `time_limit`.
import type { Cell } from "./results.js";

/** A cell, or a place as the command line writes it: `"1.5m,-2m"`, or a name. */
export type Place = Readonly<Cell> | string;

/** Ticks, or a quantity such as `"5s"` or `"1m/s"`. */
export type Amount = number | string;

/** A map in arrays that go row by row. */
export interface Grid {
  width: number;
  height: number;
  /** Anything but 0 is wall. With none, all is floor. */
  walls?: ArrayLike<number | boolean>;
  /** The cost of each floor cell, a whole number from 1 to 1,000,000. */
  costs?: ArrayLike<number>;
}

/** A level file's text, a drawing, an object with a level's keys, or a grid. */
export type Source = string | Grid | Readonly<Record<string, unknown>>;

export type Contents = Uint8Array | ArrayBuffer | string;

export interface Limits {
  /** In seconds. */
  timeLimit?: number;
  /** In bytes. By default 1 GiB. */
  memoryLimit?: number;
  /** Units of about a thousand poses. Unlike time, it stops a call at the same point on every machine. */
  work?: number;
  /** Ends the search once its plan is proved this near to the fastest, as in `"5%"`. */
  within?: string;
  /** Ends the search at its first plan. */
  any?: boolean;
}

export interface SolveOptions extends Limits {
  /** If the goal is unreachable, also gives the fastest plan to the closest place that is not. */
  nearest?: boolean;
  /** Makes these moves first. */
  moves?: string | readonly string[];
}

/** These are laid over a level's own keys. */
export interface Keywords {
  start?: Place;
  /** With several, the plan ends at whichever is reached first. */
  goal?: Place | readonly Place[];
  cover?: "any" | "all" | "center";
  facing?: string;
  tick?: Amount;
  /** The body's shape, such as `"3x2"` or `"1.2m x 0.8m"`. */
  body?: string;
  margin?: Amount;
  step?: Amount | false;
  forward?: Amount | false;
  backward?: Amount | false;
  sideways?: Amount | false;
  stride?: number;
  turn?: Amount | false;
  diagonal?: Amount | boolean;
  /** How hard the body speeds up and brakes, such as `"0.5m/s2"`; or the time that each start and each stop loses. */
  accel?: string;
  ramp?: Amount;
  /** The real size of a cell and of a tick, such as `"5cm"` and `"10ms"`. */
  cell?: string;
  tickLength?: string;
  /** The rest say how to read a map file. */
  negate?: boolean;
  unknown?: "wall" | "floor";
  freeThresh?: number;
  occupiedThresh?: number;
  keepout?: string;
  keepoutFrom?: number;
  speedMask?: string | Readonly<Record<string, unknown>>;
  rotate?: boolean;
  wallLayers?: readonly string[];
  wallTiles?: readonly number[];
  floorTiles?: readonly number[];
  costProperty?: string;
}

export interface LevelOptions extends Keywords {
  /** The files that the level names. One that is given with no folder is found in any. */
  files?: Readonly<Record<string, Contents>> | ReadonlyMap<string, Contents>;
  /** What errors call the level's text. Other files are looked for beside it. */
  name?: string;
  /** Reads the text as the input of a judge's problem. */
  judge?: "robot" | "maze" | "sokoban";
  /** Reads the first so many queries of a Moving AI scenario as a fleet. */
  agents?: number;
}

export interface TripOptions {
  /** Those at the start. By default they are the level's. */
  facing?: string;
  tick?: Amount;
  /** If no goal can be reached, the path leads to the closest place that can. */
  nearest?: boolean;
}

/** Each is one value, or one for each cell. */
export interface Changes {
  /** Floor comes back with the cost that it had. */
  wall?: boolean | ArrayLike<boolean | number>;
  cost?: number | ArrayLike<number>;
}

export interface ShiftOptions extends Limits {
  /** How long the shift is, such as `"1h"`. By default, until the last job is dropped. */
  time?: number | string;
  /** So many, in place of the level's own number. */
  robots?: number;
  /** Chooses the jobs that come at a rate, and the moves that are late. */
  seed?: number;
  /** Holds each move up with a chance for a time, such as `"5%:2s"`. */
  late?: string;
  effort?: number;
}
