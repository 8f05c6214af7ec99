// Where a mover is at an instant, and the way that it has come.
import { lastBegun } from "./list.js";
/** @import { Shown } from "./list.js" */
/** @import { Instant, Moment, Mover, Point, Progress, Stance } from "./types.js" */

/** To keep the playing smooth, a long trail is thinned to so many keyframes, and only its latest steps have their curves. */
const MOST_TRAIL_POINTS = 20000;
const MOST_TRAIL_CURVES = 2000;

/** @type {(moment: Moment) => Instant} */
export const exactly = (moment) => ({ moment, next: moment, part: 0 });

/** @type {(centre: Point) => Stance} */
export const atRest = (centre) => ({ centre, yaw: 0 });

/** @type {(from: Point, to: Point, part: number) => Point} */
export const between = ([x, y], [toX, toY], part) => [x + (toX - x) * part, y + (toY - y) * part];

/** @type {(shown: Shown, mover: Mover, instant: Instant) => Progress} */
export function progressOf({ list }, { keyframes, isSmooth }, { moment, next, part }) {
  // Only a lone mover has steps that share a tick.
  const ended = list.movers.length === 1 ? moment[1] : lastBegun(keyframes.length, (step) => keyframes[step][0] <= moment[0]);
  const [begins] = keyframes[ended];
  const ticksOn = moment[0] - begins + (next[0] - moment[0]) * part;
  if (ended + 1 === keyframes.length || (ticksOn <= 0 && part === 0)) return { ended, ahead: ended, part: 0 };
  const ticks = keyframes[ended + 1][0] - begins;
  const done = ticks > 0 ? ticksOn / ticks : part;
  return { ended, ahead: ended + 1, part: part > 0 || isSmooth ? done : 0 };
}

/** @type {(shown: Shown, moment: Moment) => number} The picked mover's step that is under way, or else the one that has just ended. */
export const currentStep = (shown, moment) => progressOf(shown, shown.mover, exactly(moment)).ahead;

/** @type {(mover: Mover, step: number, part: number) => Stance[]} The stances along a step, up to a part of the way. */
function stancesAlong({ keyframes, curves }, step, part) {
  const [[, from], [, to, way]] = [keyframes[step - 1], keyframes[step]];
  if (typeof way !== "number") return [atRest(way === "jump" ? from : between(from, to, part))];
  const curve = curves[way];
  const position = part * (curve.length - 1);
  const [behind, ahead, rest] = [curve[Math.floor(position)], curve[Math.ceil(position)], position % 1];
  const end = { centre: between(behind.centre, ahead.centre, rest), yaw: behind.yaw + (ahead.yaw - behind.yaw) * rest };
  return [...curve.slice(0, Math.ceil(position)), end].map(({ centre: [x, y], yaw }) => ({ centre: [from[0] + x, from[1] + y], yaw }));
}

/** @type {(mover: Mover, progress: Progress) => Stance} */
export function stanceOf(mover, { ended, ahead, part }) {
  return (part > 0 && stancesAlong(mover, ahead, part).pop()) || atRest(mover.keyframes[ended][1]);
}

/** @type {WeakMap<Mover, Path2D>} */
const knownRoutes = new WeakMap();

/** @type {(mover: Mover) => Path2D} All of its way, which is traced once. */
export function routeOf(mover) {
  const last = mover.keyframes.length - 1;
  const route = knownRoutes.get(mover) ?? trailOf(mover, { ended: last, ahead: last, part: 0 });
  knownRoutes.set(mover, route);
  return route;
}

/** @type {(mover: Mover, progress: Progress) => Path2D} */
export function trailOf(mover, { ended, ahead, part }) {
  const path = new Path2D();
  /** @type {(step: number, part: number) => void} */
  const follow = (step, part) => stancesAlong(mover, step, part).forEach(({ centre }) => path.lineTo(...centre));
  const every = Math.ceil(ended / MOST_TRAIL_POINTS);
  path.moveTo(...mover.keyframes[0][1]);
  for (let step = 1; step <= ended; step++) {
    const [, centre, way] = mover.keyframes[step];
    if (way === "jump") path.moveTo(...centre);
    else if (way !== "line" && ended - step < MOST_TRAIL_CURVES) follow(step, 1);
    else if (step % every === 0 || step === ended) path.lineTo(...centre);
  }
  if (part > 0) follow(ahead, part);
  return path;
}
