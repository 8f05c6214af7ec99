// What the calls give. Plans, results and analyses are the objects that the command prints with `--json`.

/** The column, then the row, from the top-left. */
export type Cell = [x: number, y: number];

export type Status = "solved" | "unreachable" | "stopped";

/** `within` means that the plan is as good as was asked for. */
export type Limit = "time" | "memory" | "work" | "ticks" | "within";

/** How things stand at the start of a plan, or at the end of a step. */
export interface Pose {
  tick: number;
  /** The top-left cell of the body's box. */
  at: Cell;
  facing: string;
  collected: string[];
  pushed?: [from: Cell, to: Cell][];
  paid?: Cell[];
  flags?: string[];
  /** These three come with real units. */
  center_m?: [x: number, y: number];
  seconds?: number;
  yaw?: number;
}

export interface Step extends Pose {
  /** `wait`, `collect`, `shift`, or the name of a move. */
  action: string;
  item?: string;
  piece?: string;
  to?: Cell;
}

export interface Plan {
  ticks: number;
  start: Pose;
  steps: Step[];
  /** The key presses, if it only steps. */
  lurd?: string;
  seconds?: number;
  metres?: number;
}

export interface FleetPlan {
  ticks: number;
  sum: number;
  makespan: number;
  /** With real units: `ticks`, `sum` and `makespan` in seconds, and how far all the agents travel. */
  seconds?: number;
  sum_seconds?: number;
  makespan_seconds?: number;
  metres?: number;
  agents: (Plan & { name: string })[];
}

export interface Reason {
  kind: string;
  message: string;
  target?: string;
  cell?: Cell;
  agent?: string;
  agents?: string[];
}

/** It has the keys of its plan, if it has one. */
export interface Result extends Partial<Plan>, Partial<FleetPlan> {
  status: Status;
  reason?: Reason;
  nearest?: Plan;
  limit?: Limit;
  lower_bound?: number;
  stuck?: { agent: string; at: Cell }[];
}

export interface Bypass extends Plan {
  part: string;
}

/** A finding that a limit has cut off is left out. */
export interface Analysis extends Result {
  plans?: number;
  solutions?: number;
  needless?: string[];
  bypass?: Bypass[];
  states?: number;
  dead_share?: number;
  dead_end?: Plan | null;
}

export interface Check {
  /** It is null if a limit has left that open. */
  passed: boolean | null;
  message: string;
  bypass: Bypass[] | null;
  result: Result;
}

export interface Verdict {
  legal: boolean;
  message: string;
  /** Those of a legal plan. */
  ticks?: number;
  /** The illegal step, counted from 1, and what else is to blame. */
  step?: number | null;
  cell?: Cell | null;
  agents?: string[];
  tick?: number | null;
}

/** A planner's answer. */
export interface Route {
  status: Status;
  ticks: number | null;
  /** The start and the end of each step: x, y, x, y… It is empty if there is no plan. */
  path: Int32Array;
  limit: Limit | null;
}

/** What happened in one run of a shift. */
export interface ShiftRecord {
  status: "finished" | "jammed" | "unreachable" | "stopped";
  /** What went wrong, unless it has finished. */
  message?: string;
  robots: number;
  seed: number;
  ticks: number;
  seconds?: number;
  finished: number;
  backlog: number;
  /** Times are in seconds and rates in jobs an hour; or, with no real times, in ticks and in jobs for each 1,000. */
  summary: {
    rate: number;
    mean: number | null;
    p95: number | null;
    shares: { driving: number; waiting: number; working: number; idle: number };
    waits: [Cell, number][];
    ceiling: number | null;
    ceiling_set_by: "stations" | "robots" | null;
  };
  /** The ticks of waiting on each cell, the most first. */
  waiting: [Cell, number][];
  jobs: { name: string; release: number; from?: Cell; robot: string | null; picked: number | null; dropped: number | null }[];
  agents: FleetPlan["agents"];
}
