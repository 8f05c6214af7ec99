// Every brush: those made by hand, and one for each key of the schema that takes a place.
import { type Field, placeKeysOf } from "../level/schema.js";
import type { Brush } from "./brush.js";
import { DIRECTED_BRUSHES } from "./directed.js";
import { GROUND_BRUSHES } from "./ground.js";
import { KNOWN } from "./known.js";
import { placeBrush } from "./placing.js";
import { resizer, selector, wire } from "./pointing.js";

export const GROUPS = ["Tools", "Ground", "Task", "Inherited", "Locks", "Things", "Others", "More"];

/** These follow the others of their groups. */
const LATE = ["treasure", "door", "belt", "fence", "item.at", "item.opens", "zone.at"];

export function brushesOf(schema: Field): Brush[] {
  const order = Object.keys(KNOWN);
  const ofPlaces = placeKeysOf(schema).map((key) => placeBrush(schema, key));
  ofPlaces.sort((one, other) => order.indexOf(one.id) - order.indexOf(other.id));
  ofPlaces.splice(ofPlaces.findIndex(({ id }) => id === "barrier.at") + 1, 0, wire);
  const all = [selector, ...GROUND_BRUSHES, resizer, ...DIRECTED_BRUSHES, ...ofPlaces];
  return all.sort((one, other) => LATE.indexOf(one.id) - LATE.indexOf(other.id));
}
