// In a worker: solves, analyses and exports.
import { optionsJson } from "../../package/convert.js";
import type { Limits } from "../../package/options.js";
import { levelOf, playsOf } from "./levels.js";
import type { Findings, Solution, Source } from "./protocol.js";

/** The picture of a level with no plan takes a search of its own, for what can be reached. */
const PICTURE_LIMITS = { timeLimit: 1 };

export function solve(source: Source, limits: Limits): Solution {
  const level = levelOf(source);
  const { status, ticks, seconds, metres, reason, limit, lower_bound } = level.solve(limits);
  const json = optionsJson({ ...PICTURE_LIMITS, memoryLimit: limits.memoryLimit });
  const [[, list]] = playsOf(() => level.kept.use((native) => native.picture_of_outcome(json)));
  const result = { status, ticks, seconds, metres, reason, limit, lower_bound };
  return { result, list, isFleet: list.movers.some(({ name }) => name !== null), warnings: level.warnings };
}

/** `isChecked` says that the level has a `par` or a `must_use`. */
export function analyze(source: Source, limits: Limits, isChecked: boolean): Findings {
  const level = levelOf(source);
  const isCutShort = level.analyze(limits).limit !== undefined;
  const check = isChecked ? level.check(limits) : null;
  return {
    lines: JSON.parse(level.kept.use((native) => native.findings())),
    plays: playsOf(() => level.kept.use((native) => native.picture_of_analysis(optionsJson(limits)))),
    isCutShort,
    verdict: check && { passed: check.passed, message: check.message },
  };
}

/** Of the fastest plan, or of the moves of a game. */
export function picture(source: Source, format: "svg" | "gif", limits: Limits, moves?: string[]): string | Uint8Array {
  return levelOf(source)[format](moves ? { plan: moves } : limits);
}
