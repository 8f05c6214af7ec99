// Says what a half-made level still needs, and with which brush it is drawn.
import type { Problem } from "../engine/protocol.js";
import { type Draft, ownerOf, pathsOf } from "../level/draft.js";
import { placeKeysOf } from "../level/schema.js";
import { wiresOf } from "../level/wires.js";
import { type Path, type Table, valueAt } from "../text/keys.js";
import { KNOWN } from "./known.js";
import { inWords } from "./placing.js";

export interface Want {
  sentence: string;
  brush: string;
  table?: Path;
}

/** By its own name, or else as in `Portal 0`: the map and the findings count from 0 too. */
export function nameOfTable(keys: Table, table: Path): string {
  if (table.length === 0) return "Level";
  const name = valueAt(keys, [...table, "name"]);
  const last = table[table.length - 1];
  if (typeof last === "string") return inWords(last);
  return `${inWords(String(table.at(-2)))} ${typeof name === "string" ? `“${name}”` : last}`;
}

function missingPlaces(draft: Draft): Want[] {
  const needed = placeKeysOf(draft.setting.schema).filter(({ id, field }) => field.isRequired || id === "agent.start.at");
  return needed.flatMap(({ id, pattern, field }) => {
    const slots = pathsOf(draft.keys, pattern).filter((slot) => valueAt(draft.keys, ownerOf(slot)) && draft.inherited(slot) === undefined);
    const noun = (KNOWN[id]?.label ?? field.key).split(" ").at(-1)!.toLowerCase();
    const what = ["at", "from"].includes(field.key) ? "a place on the map" : `its ${noun}`;
    return slots.map(ownerOf).map((table) => ({ sentence: `${nameOfTable(draft.keys, table)} needs ${what}.`, brush: id, table }));
  });
}

function missingWires(draft: Draft): Want[] {
  const wired = wiresOf(draft).map(({ barrier }) => barrier);
  const hasSwitch = draft.inherited(["switch"]) !== undefined;
  return draft.tables("barrier").flatMap((_, number) => {
    if (wired.includes(number)) return [];
    const sentence = `${nameOfTable(draft.keys, ["barrier", number])} needs ${hasSwitch ? "a wire from a switch" : "a switch to open it"}.`;
    return { sentence, brush: hasSwitch ? "wire" : "switch.at" };
  });
}

/** It is empty if the engine's complaint is of something wrong, and not of something missing. */
export function wantsOf(draft: Draft, { message, path }: Problem): Want[] {
  if (/has no start/.test(message)) return [{ sentence: "The level needs a start.", brush: "start.at" }];
  if (/nothing to do/.test(message)) return [{ sentence: "The level needs a goal.", brush: "goal.at" }];
  if (/has no goal/.test(message) && path[0] === "agent") {
    const table = ownerOf(path);
    return [{ sentence: `${nameOfTable(draft.keys, table)} needs a goal.`, brush: "agent.goal.at", table }];
  }
  if (/missing key/.test(message) && missingPlaces(draft).length > 0) return [...missingPlaces(draft), ...missingWires(draft)];
  return /names no flag|no switch has/.test(message) ? missingWires(draft) : [];
}
