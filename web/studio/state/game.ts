// The game that is being played. Moves are made in one worker, and searches in another, so a search never holds up a move.
import { batch, computed, effect, signal, untracked } from "@preact/signals";

import { Lane, problemIn } from "../engine/lane.js";
import type { Position, Problem, Source } from "../engine/protocol.js";
import type { Way } from "../level/cells.js";
import { limitsOf } from "./answer.js";
import { keys, source } from "./level.js";
import { isOfPiece, wordOfWay } from "./moves.js";
import { forget, remember, remembered } from "./storage.js";
import { mode } from "./tools.js";

export interface Standing extends Position {
  of: Source;
  /** The moment of the list from which it differs from the one before, if a move has been made. */
  newFrom?: number;
}

export type Advice = { kind: "lost" | "thinking" | "unknown" } | { kind: "hint"; word: string };

/** In seconds. */
const TIME_LIMITS = { winnable: 2, hint: 20 };
/** In milliseconds. */
const GRACE = 300;
const KEY_OF_MOVES = "moves";

const mover = new Lane();
const adviser = new Lane();
const latest = signal<Standing | null>(null);
/** Key presses come faster than answers, and each is meant for the position after the one before. */
let queue = Promise.resolve();

export const advice = signal<Advice | null>(null);
export const gameProblem = signal<Problem | null>(null);
/** The piece that the arrows move, in place of the body. */
export const heldPiece = signal<string | null>(null);

export const isFleet = computed(() => keys.value?.agent !== undefined);

export const standing = computed(() => (mode.value === "play" && latest.value?.of === source.value ? latest.value : null));

async function lookAhead({ of, history }: Standing): Promise<void> {
  const canWin = await adviser.run("winnable", [of, history, limitsOf(TIME_LIMITS.winnable)], GRACE);
  if (canWin === false) advice.value = { kind: "lost" };
}

async function reach(of: Source, history: string[], move?: string): Promise<void> {
  const position = await mover.run("position", [of, history, move]);
  const before = standing.peek();
  const hasMoved = move !== undefined && !position.refusal;
  const next = { ...position, of, newFrom: hasMoved ? before!.list.timeline.moments.length - 1 : undefined };
  // What is lost stays lost until a move is taken back.
  const keepsAdvice = position.refusal || (hasMoved && advice.peek()?.kind === "lost");
  batch(() => {
    latest.value = next;
    if (!keepsAdvice) advice.value = null;
  });
  remember("tab", KEY_OF_MOVES, JSON.stringify([location.hash, next.history]));
  if (!keepsAdvice) lookAhead(next).catch(noteProblem);
}

function noteProblem(error: unknown): void {
  gameProblem.value = problemIn(error);
}

function enqueue(turn: (now: Standing) => Promise<void> | void): void {
  queue = queue.then(() => (standing.peek() ? turn(standing.peek()!) : undefined)).catch(noteProblem);
}

/** `choice` names the move, once the position is known. */
export function makeMove(choice: (now: Standing) => string | undefined): void {
  enqueue((now) => (now.won ? undefined : reach(now.of, now.history, choice(now))));
}

export function go(way: Way, cells = 1, piece = heldPiece.peek()): void {
  makeMove(({ moves }) => wordOfWay(moves.map(({ word }) => word), way, cells, piece));
}

export const undoMove = (): void => enqueue(({ of, history }) => reach(of, history.slice(0, -1)));

export const restart = (): void => enqueue(({ of }) => reach(of, []));

async function findHint(now: Standing): Promise<void> {
  const { of, history, pieces } = now;
  // An earlier refusal would be read as the hint.
  latest.value = { ...now, refusal: null };
  advice.value = { kind: "thinking" };
  const word = await adviser.run("hint", [of, history, limitsOf(TIME_LIMITS.hint)], GRACE);
  // Its button must be among those on show.
  if (word) heldPiece.value = pieces.find((piece) => isOfPiece(word, piece)) ?? null;
  advice.value = word ? { kind: "hint", word } : { kind: word === null ? "lost" : "unknown" };
}

export const askForHint = (): void => enqueue((now) => void (now.won || findHint(now).catch(noteProblem)));

/** After a reload, the game goes on where it was. */
function movesToResume(): string[] {
  const [address, moves] = JSON.parse(remembered("tab", KEY_OF_MOVES) ?? "[]");
  return address === location.hash && !latest.peek() ? moves : [];
}

function begin(of: Source): void {
  advice.value = gameProblem.value = heldPiece.value = null;
  const history = latest.peek()?.of === of ? latest.peek()!.history : movesToResume();
  queue = reach(of, history).catch(() => reach(of, [])).catch(noteProblem);
}

export function followTheMode(): void {
  effect(() => {
    const of = source.value;
    mover.drop();
    adviser.drop();
    if (of && mode.value === "draw") forget("tab", KEY_OF_MOVES);
    if (of && mode.value === "play" && !isFleet.value) untracked(() => begin(of));
  });
}
