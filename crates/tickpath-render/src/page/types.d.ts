// The data in the page, as `render/scene.rs` and `render/page.rs` write it.

type Point = [number, number];
type Key = [letter: string, colour: number];
type Moment = [tick: number, ended: number];

interface Region {
  runs: { y: number; from: number; to: number }[];
}

interface Track<T> {
  offset: number;
  period: number | null;
  starts: number[];
  values: T[];
}

interface Step {
  tick: number;
  at: Point;
  facing: number;
  turn: number | null;
  curve: number | null;
  jumps?: true;
}

interface Stance {
  centre: Point;
  yaw: number;
}

interface Vehicle {
  outline: Point[];
  arrow: Point[];
  length: number;
}

interface Gate {
  cells: Region;
  shut: Track<boolean>;
  since: number;
}

interface Prop {
  kind: "ice" | "belt" | "portal" | "exit" | "switch" | "plate" | "barrier" | "token" | "toll" | "target";
  cells: Region;
  group: number;
  way: Point;
  detail: string;
  active: Track<boolean>;
}

type Row = [tick: number, x: number, y: number, facing: number, action: number];

interface Member {
  name: string;
  body: number;
  goal: Region;
  items: Point[];
  rows: Row[];
}

interface Crew {
  members: Member[];
  bodies: SceneData["facings"][];
  actions: string[];
  picked: number;
}

interface SceneData {
  title: string;
  verdict: string;
  size: Point;
  frame: { resolution: number; origin: [x: number, y: number, yaw: number]; rows: number } | null;
  floor: string;
  reachable: string | null;
  shades: string[] | null;
  doors: string[] | null;
  doorTurns: Track<number>;
  goal: Region;
  avoided: Region;
  lanes: { way: Point; cells: Region }[];
  speedLimits: { pace: number; grade: number; cells: Region }[];
  vehicle: Vehicle | null;
  curves: Stance[][];
  facings: { name: string; shape: Region; size: Point; centre: Point; yaw: number; front: [Point, Point] | null }[];
  turns: { pivot: Point; clockwise: boolean; swept: Region }[];
  items: { name: string; cells: Region; key: Key | null; required: boolean; taken: Point | null }[];
  locks: { cells: Region; key: Key | null; opened: number | null }[];
  gates: Gate[];
  views: Gate[];
  props: { fixed: Prop[]; crates: Track<Point>[] };
  needless: Region;
  crew: Crew | null;
  guards: { route: Point[]; at: Track<Point> }[];
  steps: Step[];
  badStep: { tick: number; phrase: string; firstMoment: number } | null;
  phrases: string[];
  moments: Moment[];
  tickLength: { seconds: number; decimals: number } | null;
  target: Region;
  blame: Point | null;
  hasFailed: boolean;
}
