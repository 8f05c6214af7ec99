// Keeps the drawing and the answer up with the text. An answer names its source, so an old one is never taken for current.
import { computed, effect, signal, untracked } from "@preact/signals";

import type { Limits } from "../../package/options.js";
import { wantsOf } from "../brushes/wants.js";
import { Lane, problemIn } from "../engine/lane.js";
import type { Findings, Problem, Solution, Source } from "../engine/protocol.js";
import { draft, editor, keys, session, sketch, source } from "./level.js";

export interface Answer {
  of: Source;
  /** What is still being worked on. */
  work: "solving" | "analysing" | null;
  solution?: Solution;
  findings?: Findings;
  problem?: Problem;
}

const MEBIBYTE = 2 ** 20;
const MEMORY_LIMITS = { atFirst: 512 * MEBIBYTE, later: 1536 * MEBIBYTE };
/** In seconds. The first try is so brief that the next stroke waits for it, and keeps its worker. */
const TIME_LIMITS = { glance: 0.06, firstPlan: 3, proof: 10, analysis: 5 };
/** In milliseconds. */
const GRACE = { glance: 400, sketch: 1000 };
/** The milliseconds without a stroke after which longer work begins. */
const LULL = 200;
/** Each "keep searching" allows so many times as long. */
const MORE_PATIENCE = 6;

/** `patience` is 1 at first. More of it allows more memory too. */
export function limitsOf(seconds: number, patience = 1): Limits {
  return { timeLimit: seconds * patience, memoryLimit: patience > 1 ? MEMORY_LIMITS.later : MEMORY_LIMITS.atFirst };
}

const searcher = new Lane();
const sketcher = new Lane();
const latest = signal<Answer | null>(null);
let patience = 1;

export const answer = computed(() => (latest.value?.of === source.value ? latest.value : null));

/** Whether the text is so broken that the map is still that of an earlier one. */
export const isUndrawable = signal(false);

const isProved = ({ result }: Solution): boolean => result.status !== "stopped";

/** It may be proved that there is no plan before it is known why. */
const isSettled = (solution: Solution): boolean => isProved(solution) && solution.result.reason?.kind !== "unknown";

export const proofLimits = (): Limits => limitsOf(TIME_LIMITS.proof, patience);

/** A later search that was cut off may know less than an earlier one. */
function better(old: Solution | undefined, fresh: Solution): Solution {
  const ticksOf = ({ result }: Solution): number => result.ticks ?? Infinity;
  return old && !isProved(fresh) && (isProved(old) || ticksOf(old) < ticksOf(fresh)) ? old : fresh;
}

async function search(of: Source, known?: Solution): Promise<void> {
  const isChecked = ["par", "must_use"].some((key) => keys.peek()?.[key] !== undefined);
  let solution = known ?? (await searcher.run("solve", [of, limitsOf(TIME_LIMITS.glance)], GRACE.glance));
  for (const limits of [{ ...limitsOf(TIME_LIMITS.firstPlan), any: true }, proofLimits()]) {
    const isWithoutPlan = !isProved(solution) && solution.result.ticks === undefined;
    if ("any" in limits ? !isWithoutPlan : isSettled(solution)) continue;
    latest.value = { of, work: "solving", solution };
    await searcher.pause(LULL);
    solution = better(solution, await searcher.run("solve", [of, limits]));
  }
  // With no plan every state is dead and every part needless, which would only hide the reason.
  const canAnalyse = solution.result.status === "solved" && !solution.isFleet;
  latest.value = { of, work: canAnalyse ? "analysing" : null, solution };
  if (!canAnalyse) return;
  await searcher.pause(LULL);
  const findings = await searcher.run("analyze", [of, limitsOf(TIME_LIMITS.analysis, patience), isChecked]);
  latest.value = { of, work: null, solution, findings };
}

function begin(of: Source, known?: Solution): void {
  search(of, known).catch((error) => (latest.value = { of, work: null, solution: answer.peek()?.solution, problem: problemIn(error) }));
}

export function keepSearching(): void {
  const { of, solution } = answer.peek()!;
  patience *= MORE_PATIENCE;
  begin(of, solution);
}

/** The sketch that is being made, if any. */
let sketching: { since: number; session: number } | null = null;

/** A sketch under way is let finish, or a long stroke on a large map would show nothing until it ended. */
async function redraw(): Promise<void> {
  if (sketching?.session === session.peek() && performance.now() - sketching.since < GRACE.sketch) return;
  const of = source.peek()!;
  sketching = { since: performance.now(), session: session.peek() };
  // Where there is nothing to draw, the search says why.
  const made = await sketcher.run("sketch", [of]).catch(() => null);
  sketching = null;
  isUndrawable.value = !made;
  if (made) sketch.value = made;
  if (source.peek() !== of) await redraw();
}

/** What a half-made level still wants is no mistake in its text. */
const mistake = computed(() => {
  const problem = answer.value?.problem;
  const isWant = problem && draft.value && wantsOf(draft.value, problem).length > 0;
  return problem && !isWant ? problem : null;
});

export function followTheText(): void {
  effect(() => {
    const of = source.value;
    if (!of) return;
    patience = 1;
    untracked(() => {
      void redraw();
      begin(of);
    });
  });
  effect(() => {
    const current = mistake.value;
    // The editor takes no change while it is telling of one.
    if (source.peek()) queueMicrotask(() => editor.mark(current));
  });
}
