// Says what is on a cell.
/* global list, covers, tintAt, marksOn */
/* exported describeCell, moverAt */

/**
 * Where the middle of a cell is, on a map that is measured in metres.
 * @param {Point} cell
 */
function inMetres([x, y]) {
  if (!list.ground.frame) return "";
  const { resolution, origin, rows } = list.ground.frame;
  const [left, bottom, yaw] = origin;
  const right = (x + 0.5) * resolution;
  const up = (rows - y - 0.5) * resolution;
  const metres = [left + right * Math.cos(yaw) - up * Math.sin(yaw), bottom + right * Math.sin(yaw) + up * Math.cos(yaw)];
  return `(${metres.map((part) => Number(part.toFixed(3))).join(", ")}) m`;
}

/** @type {(cell: Point, moment: Moment) => number | undefined} */
const moverAt = (cell, moment) => marksOn(cell, moment).find(({ mark }) => mark.place.kind === "mover")?.mark.mover;

/** @type {(cell: Point, moment: Moment) => string} */
function describeCell(cell, moment) {
  const isFloor = covers(list.ground.floor, cell);
  const name = list.movers[moverAt(cell, moment) ?? -1]?.name;
  const things = [
    inMetres(cell),
    isFloor ? list.ground.tints[tintAt(...cell)][1] : "wall",
    name && `agent ${name}`,
    ...marksOn(cell, moment).map(({ look }) => look.hover),
    ...list.hatches.map(({ cells, hover }) => isFloor && covers(cells, cell) && hover),
  ];
  return [`[${cell.join(", ")}]`, ...new Set(things.filter(Boolean))].join(" · ");
}
