// The second drawing of a level, which says where its doors point.
import { removeAt, setAt, valueAt } from "../text/keys.js";
import type { Draft } from "./draft.js";
import { Drawing } from "./drawing.js";

const DOORS = ["doors", "map"];

export function doorsOf(draft: Draft): Drawing | null {
  const text = valueAt(draft.keys, DOORS);
  return typeof text === "string" ? new Drawing(text) : null;
}

/** With its last door, the table goes. */
export function changeDoors(draft: Draft, change: (doors: Drawing) => void): void {
  const doors = doorsOf(draft) ?? Drawing.blank(draft.size);
  const before = String(doors);
  change(doors);
  if (String(doors) === before) return;
  if (doors.symbols.length > 0) setAt(draft.keys, DOORS, String(doors));
  else removeAt(draft.keys, ["doors"]);
}
