// A wire runs from a switch to each barrier that heeds its flag.
import { listOf, type Path, removeAt, setAt, type Value } from "../text/keys.js";
import type { Cell } from "./cells.js";
import type { Draft } from "./draft.js";

/** The lists of a barrier: it is open while these flags are on, and those off. */
const SENSES = ["on", "off"] as const;

export interface Wire {
  /** The numbers of the two tables. */
  switch: number;
  barrier: number;
  sense: (typeof SENSES)[number];
}

export function wiresOf(draft: Draft): Wire[] {
  const switches = draft.tables("switch");
  const switchesOf = (flags: Value[]): number[] => switches.flatMap(({ flag }, number) => (flags.includes(flag) ? number : []));
  return draft.tables("barrier").flatMap((table, barrier) =>
    SENSES.flatMap((sense) => switchesOf(listOf(table[sense])).map((number) => ({ switch: number, barrier, sense }))),
  );
}

/** The switch or the barrier on a cell. */
export function terminalAt(draft: Draft, cell: Cell): Path | undefined {
  const slots = [...draft.slots(["switch"]), ...draft.slots(["barrier"])];
  return slots.find((slot) => draft.covers(slot, cell))?.slice(0, -1);
}

/** Lays a wire, or cuts the one that is there. */
export function toggleWire(draft: Draft, switchNumber: number, barrierNumber: number): void {
  const flags = draft.tables("switch").map(({ flag }) => flag);
  const flag = flags[switchNumber];
  const barrier = draft.tables("barrier")[barrierNumber];
  const wasWired = SENSES.some((sense) => listOf(barrier[sense]).includes(flag));
  for (const sense of SENSES) {
    // The flag of a switch that has been rubbed out goes too. A base may have switches of its own.
    const kept = listOf(barrier[sense]).filter((own) => own !== flag && (flags.includes(own) || "extends" in draft.keys));
    if (sense === "on" && !wasWired) kept.push(flag);
    if (kept.length > 0) setAt(barrier, [sense], kept);
    else removeAt(barrier, [sense]);
  }
}
