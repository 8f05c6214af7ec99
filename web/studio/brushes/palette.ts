// Every brush: those made by hand, and one for each key of the schema that takes a place.
import { SquareDot } from "lucide";

import { type Field, placeKeysOf } from "../level/schema.js";
import { setAt } from "../text/keys.js";
import type { Brush } from "./brush.js";
import { DIRECTED_BRUSHES } from "./directed.js";
import { GROUND_BRUSHES } from "./ground.js";
import { KNOWN } from "./known.js";
import { placeBrush } from "./placing.js";
import { resizer, selector, wire } from "./pointing.js";

export const GROUPS = ["Tools", "Ground", "Task", "Inherited", "Locks", "Things", "Others", "More"];

/** These follow the others of their groups. */
const LATE = ["treasure", "door", "belt", "fence", "item.at", "item.opens", "zone.at"];

/** A plate is a switch that is on only under a weight. */
function plateOf(ofSwitches: Brush): Brush {
  return {
    ...ofSwitches,
    id: "plate", label: "Plate", icon: SquareDot,
    hint: "Click to place a plate, which is on while something is on it. Then wire it to a barrier.",
    paint(draft, stroke) {
      const sequel = ofSwitches.paint(draft, stroke);
      if (sequel?.select) setAt(draft.keys, [...sequel.select, "does"], "hold");
      return sequel;
    },
  };
}

export function brushesOf(schema: Field): Brush[] {
  const order = Object.keys(KNOWN);
  const ofPlaces = placeKeysOf(schema).map((key) => placeBrush(schema, key));
  ofPlaces.sort((one, other) => order.indexOf(one.id) - order.indexOf(other.id));
  const indexOf = (id: string): number => ofPlaces.findIndex((own) => own.id === id);
  ofPlaces.splice(indexOf("switch.at") + 1, 0, plateOf(ofPlaces[indexOf("switch.at")]));
  ofPlaces.splice(indexOf("barrier.at") + 1, 0, wire);
  const all = [selector, ...GROUND_BRUSHES, resizer, ...DIRECTED_BRUSHES, ...ofPlaces];
  return all.sort((one, other) => LATE.indexOf(one.id) - LATE.indexOf(other.id));
}
