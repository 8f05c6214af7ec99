// Where a vehicle on a lattice is along each curve.
/* global scene, centreOf */
/* exported stancesAlong, stanceOf, placed */

/** @type {(step: Step) => Stance} */
const stanceOf = (step) => ({ centre: centreOf(step), yaw: scene.facings[step.facing].yaw });

/**
 * The stances along a step, up to a part of the way. There are none unless it follows a curve.
 * @param {number} index
 * @param {number} part
 * @returns {Stance[]}
 */
function stancesAlong(index, part) {
  const curve = scene.curves[scene.steps[index].curve ?? -1];
  if (!curve) return [];
  const position = part * (curve.length - 1);
  const behind = curve[Math.floor(position)];
  const ahead = curve[Math.ceil(position)];
  /** @type {(from: number, to: number) => number} */
  const between = (from, to) => from + (to - from) * (position % 1);
  const end = { centre: [0, 1].map((axis) => between(behind.centre[axis], ahead.centre[axis])), yaw: between(behind.yaw, ahead.yaw) };
  const [left, top] = centreOf(scene.steps[index - 1]);
  return [...curve.slice(0, Math.ceil(position)), end].map(({ centre: [x, y], yaw }) => ({ centre: [left + x, top + y], yaw }));
}

/**
 * Where on the map a polygon of the vehicle is. Its first corner comes again at the end.
 * @param {Point[]} corners
 * @param {Stance} stance
 */
function placed(corners, { centre: [x, y], yaw }) {
  const cos = Math.cos(yaw);
  const sin = Math.sin(yaw);
  return [...corners, corners[0]].map(([ahead, left]) => [x + ahead * cos - left * sin, y - ahead * sin - left * cos]);
}
