import * as native from "#built/native.js";

import { movesText, optionsJson, toJson } from "./convert.js";
import { InputError } from "./errors.js";
import { Game } from "./game.js";
import { call, using } from "./instance.js";
import { Kept } from "./kept.js";
import type { LevelOptions, Limits, ShiftOptions, SolveOptions, Source } from "./options.js";
import type { Analysis, Check, FleetPlan, Plan, Result, ShiftRecord, Verdict } from "./results.js";
import { levelOf, levelsOfFile } from "./sources.js";

/** A plan, a result that has one, the record of a shift, the JSON of any of those, or a list of moves. */
export type Played = Plan | FleetPlan | Result | ShiftRecord | string | readonly string[];

export interface PictureOptions extends SolveOptions {
  /** Draws this plan, and not the fastest. */
  plan?: Played;
  /** The agent of a fleet to pick out. */
  pick?: string;
}

interface Summary {
  name: string | null;
  width: number;
  height: number;
  par: number | "unreachable" | null;
  warnings: string[];
}

function textOfPlan(plan: Played): string {
  if (typeof plan === "string" || Array.isArray(plan)) return movesText(plan);
  if (typeof plan !== "object" || plan === null) throw new InputError(`a plan cannot be ${plan}`);
  return toJson(plan);
}

const solveJson = (options: SolveOptions): string => optionsJson(options?.moves ? { ...options, moves: movesText(options.moves) } : options);

/**
 * A map, a clock, and a body with its task or several agents with theirs. Its text is read at once, and the rest is checked
 * when it is first used.
 */
export class Level {
  /** @internal */
  readonly kept: Kept<native.Level>;

  constructor(source: Source, options: LevelOptions = {}) {
    this.kept = source instanceof Kept ? source : levelOf(source, options);
  }

  /** The levels of one of the `files`: a level, a map, a Sokoban collection, or with `judge` a judge's input. */
  static open(name: string, options: Omit<LevelOptions, "name">): Level[] {
    return levelsOfFile(name, options).map((kept) => new Level(kept as unknown as Source));
  }

  /** The JSON Schema of a level file. */
  static schema(): object {
    return JSON.parse(call(() => native.Level.schema()));
  }

  get #summary(): Summary {
    return JSON.parse(this.kept.use((level) => level.summary()));
  }

  get name(): string | null {
    return this.#summary.name;
  }

  get width(): number {
    return this.#summary.width;
  }

  get height(): number {
    return this.#summary.height;
  }

  /** The answer that the level says it has. */
  get par(): number | "unreachable" | null {
    return this.#summary.par;
  }

  /** What is legal in the level, but may not be what its author meant. */
  get warnings(): string[] {
    return this.#summary.warnings;
  }

  /** What was read, as `tickpath info` prints it. It needs no start and no goal. */
  info(): string {
    return this.kept.use((level) => level.info());
  }

  /** Finds a fastest plan, or proves that there is none and says why. At a limit its status is `stopped`. */
  solve(options: SolveOptions = {}): Result {
    return JSON.parse(this.kept.use((level) => level.solve(solveJson(options))));
  }

  /** Also counts the plans, solutions and states, and finds needless parts, bypasses and the quickest dead end. */
  analyze(limits: Limits = {}): Analysis {
    return JSON.parse(this.kept.use((level) => level.analyze(optionsJson(limits))));
  }

  /** Holds the level to its `par` and its `must_use`. */
  check(limits: Limits = {}): Check {
    const result = this.solve(limits);
    return { ...JSON.parse(this.kept.use((level) => level.verdict(optionsJson(limits)))), result };
  }

  /** Runs a fleet that has jobs. It gives the object of `simulate --json`. */
  simulate(options: ShiftOptions = {}): ShiftRecord {
    return JSON.parse(this.kept.use((level) => level.simulate(optionsJson(options))));
  }

  /** Replays a plan under the rules, and names the first thing that is wrong with it. */
  verify(plan: Played): Verdict {
    return JSON.parse(this.kept.use((level) => level.verify(textOfPlan(plan))));
  }

  /** A game of the level. The limits are for each of its searches. */
  play(limits: Limits = {}): Game {
    const json = optionsJson(limits);
    return new Game(() => this.kept.use((level) => level.game(json)));
  }

  /** A still of the fastest plan, or of why there is none. */
  svg(options: PictureOptions = {}): string {
    return using(() => this.picture(options), (picture) => picture.svg());
  }

  /** The same, as an animation. */
  gif(options: PictureOptions = {}): Uint8Array {
    return using(() => this.picture(options), (picture) => picture.gif());
  }

  /** @internal */
  picture({ plan, pick, ...options }: PictureOptions): native.Picture {
    return this.kept.use((level) => {
      if (plan !== undefined) return level.picture_of_plan(textOfPlan(plan), pick);
      level.solve(solveJson(options));
      return level.picture_of_outcome(optionsJson({ ...options, moves: undefined, nearest: undefined, pick }));
    });
  }
}
