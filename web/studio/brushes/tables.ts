// Finds the table that a stroke goes into, and makes it if there is none.
import { type Cell, holds, plus, WAYS } from "../level/cells.js";
import { type Draft, GOAL, ownerOf, START } from "../level/draft.js";
import { EACH, fieldAt, idOf, placeKeysOf, requiredKeys } from "../level/schema.js";
import { listOf, type Path, removeAt, setAt, startsWith, type Table, valueAt } from "../text/keys.js";
import type { Stroke } from "./brush.js";
import { KNOWN } from "./known.js";

/** The first place of a table says where the thing is. Any other adds to one that is there. */
export function isFirstPlace(draft: Draft, pattern: Path): boolean {
  const table = fieldAt(draft.setting.schema, ownerOf(pattern))!;
  return idOf([...ownerOf(pattern), ...placeKeysOf(table)[0].pattern]) === idOf(pattern);
}

function joins(draft: Draft, slot: Path, cell: Cell): boolean {
  const habit = KNOWN[idOf(slot)]?.joins ?? "beside";
  const boxes = draft.boxes(slot);
  const shifts: Cell[] = habit === "on" ? [[0, 0]] : [[0, 0], ...Object.values(WAYS)];
  if (habit === "anywhere" || draft.terms(slot).length === 0) return true;
  return habit !== "never" && shifts.some((shift) => boxes.some((box) => holds(box, plus(cell, shift))));
}

/** The body that a level has becomes the first agent of its fleet. */
function beginFleet(draft: Draft): void {
  const [start, goal] = [draft.terms(START), draft.terms(GOAL)];
  const agent: Table = {};
  for (const key of ["start", "goal", "item"].filter((own) => own in draft.keys)) {
    agent[key] = draft.keys[key];
    removeAt(draft.keys, [key]);
  }
  if (start.length === 0) return;
  draft.keys.agent = [agent];
  draft.setTerms(["agent", 0, ...START], start);
  if (goal.length > 0) draft.setTerms(["agent", 0, ...GOAL], goal);
}

/** Adds a table to a list, with the keys that it must have, and gives its path. */
export function addTable(draft: Draft, list: Path): Path {
  if (idOf(list) === "agent" && !draft.isFleet) beginFleet(draft);
  const field = fieldAt(draft.setting.schema, list)!;
  const [first] = placeKeysOf(field, list);
  const path = [...list, listOf(valueAt(draft.keys, list)).length];
  setAt(draft.keys, path, { ...requiredKeys(field.fields), ...KNOWN[first?.id]?.starts?.(draft) });
  return path;
}

/** The number, in the list at `index` of a pattern, of the table that a stroke is for. There is none if it needs a new one. */
function chosenNumber(draft: Draft, pattern: Path, index: number, { selected, isAimed, cells }: Stroke): number | undefined {
  const list = pattern.slice(0, index);
  const count = listOf(valueAt(draft.keys, list)).length;
  const number = selected && startsWith(selected, list) ? selected[index] : undefined;
  const isSelected = typeof number === "number" && number < count;
  const habit = KNOWN[idOf(pattern)]?.joins;
  const mayBeNew = index === pattern.lastIndexOf(EACH) && isFirstPlace(draft, pattern) && habit !== "always";
  if (isSelected && (isAimed || !mayBeNew || joins(draft, pattern.with(index, number), cells[0]))) return number;

  const numbers = Array.from({ length: count }, (_, own) => own);
  const isUnderPointer = (own: number): boolean => habit !== "never" && draft.covers(pattern.with(index, own), cells[0]);
  const hasFileInstead = (own: number): boolean => mayBeNew && valueAt(draft.keys, [...list, own, "file"]) !== undefined;
  const waitsForIt = (own: number): boolean => draft.terms(pattern.with(index, own)).length === 0 && !hasFileInstead(own);
  return numbers.findLast(isUnderPointer) ?? numbers.findLast(waitsForIt) ?? (mayBeNew ? undefined : numbers.at(-1));
}

/** Puts a number in for each list of a pattern. */
export function slotFor(draft: Draft, pattern: Path, stroke: Stroke): Path {
  const index = pattern.indexOf(EACH);
  if (pattern[0] === "agent" && !draft.isFleet) beginFleet(draft);
  if (index >= 0) {
    const number = chosenNumber(draft, pattern, index, stroke) ?? addTable(draft, pattern.slice(0, index))[index];
    return slotFor(draft, pattern.with(index, number), stroke);
  }
  const table = pattern.slice(0, -1);
  const needed = requiredKeys(fieldAt(draft.setting.schema, table)?.fields ?? []);
  if (draft.inherited(table) === undefined && Object.keys(needed).length > 0) setAt(draft.keys, table, needed);
  return pattern;
}
