// The display list, as `list/` defines and explains it.

export type Point = [number, number];
export type Moment = [tick: number, ended: number];
export type Keyframed = [tick: number, centre: Point, way: "line" | "jump" | number];

export interface Region {
  runs: { y: number; from: number; to: number }[];
}

export interface Track<T> {
  offset?: number;
  period?: number;
  starts?: number[];
  values: T[];
  before?: [end: number, value: T];
}

export interface Stance {
  centre: Point;
  yaw: number;
}

export type Shape =
  | { kind: "fill" }
  | { kind: "outline"; width: number }
  | { kind: "disc"; radius: number }
  | { kind: "ring"; radius: number; width: number }
  | { kind: "polygon"; points: Point[] }
  | { kind: "line"; points: Point[]; width: number }
  | { kind: "label"; height: number; text: string }
  | { kind: "name"; size: Point; side: "above" | "below" | null };

export type Stroke = Shape & { ink: string; at: Point; scale: "symbols" | "cells" | "pixels"; zooms: Point };

export interface Look {
  strokes: Stroke[];
  hover: string;
  stamps: { first: number } | { apart: number };
  cells?: [cells: Region, corner: Point];
  covered?: number;
}

export type Anchor =
  | { kind: "cells"; at: Region }
  | { kind: "grid"; at: string }
  | { kind: "stances"; at: Stance[] }
  | { kind: "walk"; at: Track<Point> }
  | { kind: "dash"; at: [way: Point[], reached: Track<number>] }
  | { kind: "mover" | "ahead" | "trail" | "route" };

export interface Mark {
  place: Anchor;
  looks: Track<number>;
  mover?: number;
  ifPicked?: boolean;
}

export interface Mover {
  name: string | null;
  ink: string;
  lettering: string;
  keyframes: Keyframed[];
  curves: Stance[][];
  isSmooth: boolean;
  phrases: Track<number>;
  badStep: { step: number; tick: number; phrase: string; firstMoment: number } | null;
}

export interface DisplayList {
  title: string;
  verdict: string;
  hasFailed: boolean;
  ground: {
    size: Point;
    frame: { resolution: number; origin: [x: number, y: number, yaw: number]; rows: number } | null;
    floor: string;
    planes: [weight: number, cells: string][];
    covers: [tint: number, cells: string, ifPicked: number | null][];
    tints: [ink: string, hover: string][];
  };
  hatches: { cells: Region; ink: string; spacing: number; width: number; hover: string }[];
  looks: Look[];
  layers: Mark[][];
  movers: Mover[];
  phrases: [before: string, cell: [toCentre: Point, after: string] | null][];
  picked: number;
  timeline: {
    moments: Moment[];
    tickLength: { seconds: number; decimals: number } | null;
  };
  legend: { ink: string; symbol: string; text: string }[];
  chart?: { name: string; points: [tick: number, value: number][]; lastTick: number };
}

// What the script works out for itself.

/** A moment, and a part of the way on to the next one. */
export interface Instant {
  moment: Moment;
  next: Moment;
  part: number;
}

/** Where a mover is at an instant: the step that has ended, the one under way, and how much of that is shown. */
export interface Progress {
  ended: number;
  ahead: number;
  part: number;
}

/** All that has one look and one colour of its own, in one layer. */
export interface Batch {
  look: Look;
  ownInk: string;
  areas: Region[];
  spots: (Stance & { mover?: number })[];
  trails: Path2D[];
}

/** Where `Replay.show` puts the clock. */
export interface ShowOptions {
  /** The moment to pause at. It is the start by default. */
  at?: "start" | "end" | number;
  /** A moment from which to play on to the end at once. */
  playFrom?: number;
  /** The longest that this may take. */
  seconds?: number;
}
