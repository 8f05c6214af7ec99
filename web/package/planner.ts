import type * as native from "#built/native.js";

import { costOf, isLimit, NO_COST, optionsJson, shown } from "./convert.js";
import { InputError } from "./errors.js";
import { Kept } from "./kept.js";
import { Level } from "./level.js";
import type { Changes, LevelOptions, Limits, Place, Source, TripOptions } from "./options.js";
import type { Cell, Result, Route } from "./results.js";

/** As the native code takes it: 1 for wall or 0 for floor, and a cost. */
type Change = [x: number, y: number, wall: number, cost: number];
const UNCHANGED = -1;

function isCell(place: unknown): place is Cell {
  const parts = place as Readonly<Cell> | undefined;
  return typeof parts === "object" && parts?.length === 2 && [parts[0], parts[1]].every((part) => typeof part === "number" && part === (part | 0));
}

function checked(cell: Readonly<Cell>): Cell {
  if (!isCell(cell)) throw new InputError(`a cell is two whole numbers, [x, y], not ${shown(cell)}`);
  return [cell[0], cell[1]];
}

function checkedCost(cost: number, cell: Readonly<Cell>): number {
  if (costOf(cost) !== NO_COST) return cost;
  throw new InputError(`the cost of ${shown(cell)} must be a whole number from 1 to 1,000,000, not ${shown(cost)}`);
}

function tripJson(options: TripOptions, ends: { start: Place; goal?: Place | readonly Place[] }): string {
  const limit = Object.keys(options ?? {}).find(isLimit);
  if (!limit) return optionsJson({ ...options, ...ends });
  throw new InputError(`a planner's limits go in its constructor, and hold for each call\n  = help: new Planner(source, { ${limit}: … })`);
}

function changesOf(cells: readonly Readonly<Cell>[], { wall, cost, ...others }: Changes): Change[] {
  if (wall === undefined && cost === undefined) throw new InputError("say what the cells become, with { wall } or { cost }");
  if (Object.keys(others).length > 0) throw new InputError(`unknown option \`${Object.keys(others)[0]}\``);
  if ([wall, cost].some((each) => typeof each === "string" || (typeof each === "object" && each?.length !== cells.length))) {
    throw new InputError("wall and cost must each be one value, or one for each cell");
  }
  const own = <T>(each: T | ArrayLike<T>, index: number): T => (typeof each === "object" ? (each as ArrayLike<T>)[index] : each);
  return cells.map((cell, index) => [
    ...checked(cell),
    wall === undefined ? UNCHANGED : Number(Boolean(own(wall, index))),
    cost === undefined ? UNCHANGED : checkedCost(own(cost, index), cell),
  ]);
}

/** A level that is prepared once and then answers many queries. It needs no start and no goal. Its limits hold for each call. */
export class Planner {
  readonly #kept: Kept<native.Planner>;
  /** What each changed cell has become. */
  readonly #changes = new Map<number, Change>();
  readonly width: number;
  readonly height: number;

  constructor(source: Source | Level, options: LevelOptions & Limits = {}) {
    const { files, name, judge, agents, ...rest } = options;
    const level = source instanceof Level ? source : new Level(source, { files, name, judge, agents });
    const json = optionsJson(rest);
    this.#kept = new Kept(() => {
      const planner = level.kept.use((own) => own.planner(json));
      planner.update(Int32Array.from([...this.#changes.values()].flat()));
      return planner;
    });
    [this.width, this.height] = this.#kept.use((planner) => [planner.width(), planner.height()]);
  }

  /** A fastest way to a goal, or to the first that can be reached of several. */
  solve(start: Place, goal: Place | readonly Place[], options?: TripOptions): Route {
    return this.#kept.use((planner) => {
      const answer =
        options === undefined && isCell(start) && isCell(goal)
          ? planner.solve_between(start[0], start[1], goal[0], goal[1])
          : planner.solve(tripJson(options ?? {}, { start, goal: goal ?? [] }));
      const [status, ticks, limit] = JSON.parse(answer);
      return { status, ticks, path: planner.take_path(), limit };
    });
  }

  /** The same with every step, or with the reason why there is no plan. */
  plan(start: Place, goal: Place | readonly Place[], options: TripOptions = {}): Result {
    return JSON.parse(this.#kept.use((planner) => planner.plan(tripJson(options, { start, goal: goal ?? [] }))));
  }

  /** The ticks until the body covers each cell, or -1. It goes row by row. */
  field(start: Place, options: Omit<TripOptions, "nearest"> = {}): Float64Array {
    return this.#kept.use((planner) => planner.field(tripJson(options, { start })));
  }

  /** Changes the map, in time that follows the change. After an error, nothing has changed. */
  update(cells: Readonly<Cell> | readonly Readonly<Cell>[], to: Changes): void {
    if (!Array.isArray(cells)) throw new InputError("cells must be one [x, y], or a list of them");
    const changes = changesOf(typeof cells[0] === "number" ? [cells as unknown as Cell] : cells, to ?? {});
    this.#kept.use((planner) => planner.update(Int32Array.from(changes.flat())));
    for (const change of changes) {
      const key = change[1] * this.width + change[0];
      const earlier = this.#changes.get(key) ?? change;
      this.#changes.set(key, change.map((part, index) => (part === UNCHANGED ? earlier[index] : part)) as Change);
    }
  }

  /** Whether a cell is now a wall, or off the map. */
  isWall(cell: Readonly<Cell>): boolean {
    return this.#kept.use((planner) => planner.is_wall(...checked(cell)));
  }
}
