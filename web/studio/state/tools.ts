// What the user has in hand: the mode, the brush, the selected table and the open tab.
import { batch, computed, signal } from "@preact/signals";

import type { Brush, Options } from "../brushes/brush.js";
import { brushesOfBases } from "../brushes/ground.js";
import { KNOWN } from "../brushes/known.js";
import { brushesOf } from "../brushes/palette.js";
import { selector } from "../brushes/pointing.js";
import { ownerOf } from "../level/draft.js";
import { idOf } from "../level/schema.js";
import { keyLetters } from "../level/symbols.js";
import { type Path, valueAt } from "../text/keys.js";
import { draft, keys, schema } from "./level.js";

export type Tab = "text" | "parts" | "steps";

export const mode = signal<"draw" | "play">("draw");
export const tab = signal<Tab>("text");
export const fillsRectangles = signal(false);
/** Whether strokes go into the selected table, wherever they begin. */
export const isAimed = signal(false);
/** The name of the play of the analysis that is on show, if it is not the answer. */
export const chosenPlay = signal<string | null>(null);
export const marksFindings = signal(true);
/** They cover most of a map, so they are marked only on request. */
export const marksDeadStates = signal(false);

const brushId = signal(selector.id);
const chosenTable = signal<Path | null>(null);
const chosenOptions = signal<Options>({ cost: 2, letter: "a", way: "east" });

const ofSchema = computed(() => brushesOf(schema.value));

export const brushes = computed(() => [...ofSchema.value, ...(draft.value ? brushesOfBases(draft.value) : [])]);

export const brush = computed((): Brush => brushes.value.find(({ id }) => id === brushId.value) ?? selector);

/** An undo may take the table out of its list. */
export const selected = computed(() => {
  const path = chosenTable.value;
  const isGone = path?.some((step) => typeof step === "number") && valueAt(keys.value ?? {}, path) === undefined;
  return isGone ? null : path;
});

/** A letter that the level uses for something else is no key. */
export const options = computed((): Options => {
  const letters = draft.value && brush.value.option === "letter" ? keyLetters(draft.value) : [];
  const { letter } = chosenOptions.value;
  return { ...chosenOptions.value, letter: letters.includes(letter) ? letter : (letters[0] ?? letter) };
});

export function choose(change: Partial<Options>): void {
  chosenOptions.value = { ...chosenOptions.peek(), ...change };
}

export function select(table: Path | null): void {
  batch(() => {
    chosenTable.value = table;
    isAimed.value = false;
  });
}

/** Goes on with another brush, and the same table. */
export function goOnWith(id: string): void {
  brushId.value = id;
}

/** The selection stays, so that a piece can be given its goal. But a wire and a guard begin anew. */
export function pick(id: string): void {
  const beginsAnew = id === "wire" || id === "guard.route";
  batch(() => {
    select(beginsAnew ? null : chosenTable.peek());
    brushId.value = id;
  });
}

/** Takes up the brush of a place, to draw into that very table. */
export function aimAt(table: Path, id: string): void {
  batch(() => {
    chosenTable.value = table;
    isAimed.value = true;
    brushId.value = KNOWN[id]?.drawnWith ?? id;
  });
}

export const aimAtSlot = (slot: Path): void => aimAt(ownerOf(slot), idOf(slot));

export function openForm(table: Path): void {
  batch(() => {
    select(table);
    tab.value = "parts";
  });
}

export function putToolsDown(): void {
  batch(() => {
    select(null);
    brushId.value = selector.id;
    chosenPlay.value = null;
  });
}
