import type * as native from "#built/native.js";

import { optionsJson } from "./convert.js";
import { InputError } from "./errors.js";
import { Kept } from "./kept.js";
import type { Limits } from "./options.js";
import type { Cell, Plan, Step } from "./results.js";

interface State {
  tick: number;
  at: Cell;
  facing: string;
  won: boolean;
  crates: Cell[];
  pieces: [string, Cell][];
  chasers: [string, Cell][];
  tokens: number[];
  flags: string[];
}

/** One body in a level, moved an action at a time by the verifier's rules. `level.play()` gives one. */
export class Game {
  /** @internal */
  readonly kept: Kept<native.Game>;
  readonly #made: string[] = [];

  /** @internal */
  constructor(begin: () => native.Game) {
    this.kept = new Kept(() => {
      const game = begin();
      this.#made.forEach((move) => game.step(move));
      return game;
    });
  }

  /** The actions that are legal now. Once it is won there are none. */
  moves(): string[] {
    return this.kept.use((game) => game.moves());
  }

  /**
   * Makes one move and all that it forces, and returns those steps. Unless it wins, the chasers then take their turn. An
   * illegal move throws, and changes nothing.
   */
  step(move: string): Step[] {
    if (typeof move !== "string") throw new InputError(`a move is a string such as "east", not ${move}`);
    const plan: Plan = JSON.parse(this.kept.use((game) => game.step(move)));
    this.#made.push(move);
    return plan.steps;
  }

  /** Takes back the last step. At the start it does nothing. */
  undo(): void {
    this.kept.use((game) => game.undo());
    this.#made.pop();
  }

  /** Takes back every step. */
  restart(): void {
    this.kept.use((game) => game.restart());
    this.#made.length = 0;
  }

  /** The first move of a fastest finish, or null if the level is won or cannot be. At a limit it throws `Stopped`. */
  hint(limits: Limits = {}): string | null {
    return this.kept.use((game) => game.hint(optionsJson(limits))) ?? null;
  }

  /** Whether the level is won, or still can be. It is null if a limit comes first. */
  winnable(limits: Limits = {}): boolean | null {
    return this.kept.use((game) => game.winnable(optionsJson(limits))) ?? null;
  }

  get #state(): State {
    return JSON.parse(this.kept.use((game) => game.state()));
  }

  get tick(): number {
    return this.#state.tick;
  }

  /** The top-left cell of the body's box. */
  get at(): Cell {
    return this.#state.at;
  }

  get facing(): string {
    return this.#state.facing;
  }

  get won(): boolean {
    return this.#state.won;
  }

  /** One that has filled a hole is gone. */
  get crates(): Cell[] {
    return this.#state.crates;
  }

  /** The top-left cell of each one's box, by its name. */
  get pieces(): Record<string, Cell> {
    return Object.fromEntries(this.#state.pieces);
  }

  get chasers(): Record<string, Cell> {
    return Object.fromEntries(this.#state.chasers);
  }

  /** How many are held, for each `[[token]]` table. */
  get tokens(): number[] {
    return this.#state.tokens;
  }

  /** Those that are on. */
  get flags(): string[] {
    return this.#state.flags;
  }

  /** The names of those held, in the order of their taking. */
  get items(): string[] {
    return this.kept.use((game) => game.items());
  }

  /** The moves so far, as `solve` and `verify` take them. */
  get history(): string[] {
    return this.kept.use((game) => game.history());
  }

  /** The steps so far, with the forced ones. */
  get plan(): Plan {
    return JSON.parse(this.kept.use((game) => game.plan()));
  }
}
