// In a worker: plays a game. Each call names all the moves so far, so any worker can take over from one that was dropped.
import { InputError, Stopped } from "../../package/errors.js";
import type { Game } from "../../package/game.js";
import type { Level } from "../../package/level.js";
import type { Limits } from "../../package/options.js";
import { type Cell, minus } from "../level/cells.js";
import { levelOf, playsOf, problemOf } from "./levels.js";
import type { DisplayList, Position, Source } from "./protocol.js";

let latest: { level: Level; game: Game } | undefined;

/** It takes back and makes only the moves that differ, and so keeps what earlier hints have worked out. */
function gameAfter(source: Source, history: string[]): Game {
  const level = levelOf(source);
  if (latest?.level !== level) latest = { level, game: level.play() };
  const { game } = latest;
  const made = game.history;
  let shared = 0;
  while (shared < made.length && made[shared] === history[shared]) shared++;
  made.slice(shared).forEach(() => game.undo());
  history.slice(shared).forEach((move) => game.step(move));
  return game;
}

const listOf = (game: Game): DisplayList => playsOf(() => game.kept.use((native) => native.picture()))[0][1];

const centreIn = ({ movers }: DisplayList): Cell => movers[0].keyframes.at(-1)![1];

function shiftOf(game: Game, word: string, from: Cell): Cell {
  game.step(word);
  const shift = minus(centreIn(listOf(game)), from);
  game.undo();
  return shift;
}

function refusalOf(game: Game, move: string): string | null {
  try {
    game.step(move);
    return null;
  } catch (error) {
    if (error instanceof InputError) return problemOf(error).message;
    throw error;
  }
}

export function position(source: Source, history: string[], move?: string): Position {
  const game = gameAfter(source, history);
  const refusal = move === undefined ? null : refusalOf(game, move);
  const list = listOf(game);
  const tokens = game.tokens.map((count) => `${count} ${count === 1 ? "token" : "tokens"}`);
  return {
    list,
    history: game.history,
    tick: game.plan.ticks,
    won: game.won,
    moves: game.moves().map((word) => ({ word, shift: /@[^:]*$/.test(word) ? shiftOf(game, word, centreIn(list)) : undefined })),
    pieces: Object.keys(game.pieces),
    holdings: [...game.items, ...tokens, ...game.flags.map((flag) => `${flag} is on`)],
    refusal,
  };
}

export const winnable = (source: Source, history: string[], limits: Limits): boolean | null => gameAfter(source, history).winnable(limits);

/** It is null if the level cannot be won, and undefined if a limit comes first. */
export function hint(source: Source, history: string[], limits: Limits): string | null | undefined {
  try {
    return gameAfter(source, history).hint(limits);
  } catch (error) {
    if (error instanceof Stopped) return undefined;
    throw error;
  }
}
