// Says what is on a cell.
import { contains, middle } from "./list.js";
import { marksOn } from "./placing.js";
/** @import { Shown } from "./list.js" */
/** @import { Look, Mark, Moment, Point } from "./types.js" */

/** @type {(shown: Shown, cell: Point, moment: Moment) => number[]} From the top to the bottom. */
export function moversAt(shown, cell, moment) {
  return marksOn(shown, cell, moment).flatMap(({ mark }) => (mark.place.kind === "mover" ? (mark.mover ?? []) : []));
}

/** @type {(shown: Shown, cell: Point, moment: Moment) => string} */
export function describeCell(shown, cell, moment) {
  const { ground, hatches, movers } = shown.list;
  const isFloor = shown.covers(ground.floor, cell);
  const names = moversAt(shown, cell, moment).map((mover) => movers[mover].name);
  /** @type {(found: { mark: Mark, look: Look }) => string} What belongs to another agent says whose it is. */
  const hoverOf = ({ mark: { mover = 0, ifPicked }, look: { hover } }) =>
    hover && ifPicked === false ? `${hover} of ${movers[mover].name}` : hover;
  const things = [
    shown.inMetres(middle(cell)),
    isFloor ? ground.tints[shown.tintAt(...cell)][1] : "wall",
    ...names.map((name) => name && `agent ${name}`),
    ...marksOn(shown, cell, moment).map(hoverOf),
    ...hatches.map(({ cells, hover }) => isFloor && contains(cells, cell) && hover),
  ];
  return [`[${cell.join(", ")}]`, ...new Set(things.filter(Boolean))].join(" · ");
}
