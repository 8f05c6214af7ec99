// How each mark looks at an instant, and where it is.
import { contains, middle, valueAt } from "./list.js";
import { atRest, between, exactly, progressOf, routeOf, stanceOf, trailOf } from "./movers.js";
import { isDrawn } from "./stamps.js";
/** @import { Shown } from "./list.js" */
/** @import { Stamps } from "./stamps.js" */
/** @import { Batch, Instant, Look, Mark, Moment, Point, Progress, Track } from "./types.js" */

/** @type {(shown: Shown, marks: Mark[]) => Mark[]} Leaves out those that wait for another choice of mover. */
const shownOf = ({ picked }, marks) => marks.filter(({ mover, ifPicked }) => ifPicked === undefined || ifPicked === (mover === picked));

/**
 * A mark's mover, its progress, the time by which the mark's tracks go, and its look then.
 * @param {Shown} shown
 * @param {Mark} mark
 * @param {Instant} instant
 */
function stateOf(shown, mark, instant) {
  const mover = shown.list.movers[mark.mover ?? shown.picked];
  const progress = progressOf(shown, mover, instant);
  const step = mark.place.kind === "ahead" ? progress.ahead : progress.ended;
  const time = mark.mover === undefined ? instant.moment[0] : step;
  return { mover, progress, time, look: valueAt(mark.looks, time) };
}

/** @type {(look: Look, centre: Point, cell: Point) => boolean} Whether a look that is drawn about a point takes a cell. */
function takes({ cells }, [x, y], cell) {
  return cells !== undefined && contains(cells[0], [cell[0] - Math.round(x + cells[1][0]), cell[1] - Math.round(y + cells[1][1])]);
}

/** @type {(shown: Shown, mark: Mark, walk: Track<Point>, instant: Instant) => Point} By the ticks, it glides only to the next cell. */
function walkerAt(shown, mark, walk, instant) {
  const { time, progress } = stateOf(shown, mark, instant);
  const [from, to] = [valueAt(walk, time), valueAt(walk, time + 1)];
  if (mark.mover !== undefined) return middle(between(from, to, progress.part));
  const glides = instant.next[0] === time + 1 && Math.abs(to[0] - from[0]) + Math.abs(to[1] - from[1]) === 1;
  return middle(between(from, to, glides ? instant.part : 0));
}

/** @type {(dash: [Point[], Track<number>], progress: Progress) => Point} */
function dasherAt([way, reached], { ended, ahead, part }) {
  const PART_OF_STEP = 0.5;
  const [from, to] = [valueAt(reached, ended), valueAt(reached, ahead)];
  const along = from + (to - from) * Math.min(part / PART_OF_STEP, 1);
  return middle(between(way[Math.floor(along)], way[Math.ceil(along)], along % 1));
}

/** @type {(shown: Shown, instant: Instant) => (cell: Point) => boolean} Tells whether the picked mover is on a cell. */
function coverAt(shown, instant) {
  const { list } = shown;
  const own = list.layers.flatMap((marks) => marks.filter((mark) => mark.mover === shown.picked && mark.place.kind === "mover"));
  const states = own.map((mark) => stateOf(shown, mark, instant));
  return (cell) => states.some(({ look, mover, time }) => takes(list.looks[look], mover.keyframes[time][1], cell));
}

/** @type {(stamps: Stamps, marks: Mark[], instant: Instant, isCovered: (cell: Point) => boolean) => Batch[]} */
function batchesOfLayer(stamps, marks, instant, isCovered) {
  const { shown, view } = stamps;
  const { list } = shown;
  /** @type {Map<string, Batch>} */
  const batches = new Map();
  for (const mark of shownOf(shown, marks)) {
    const { place } = mark;
    const { mover, progress, look: number } = stateOf(shown, mark, instant);
    const look = list.looks[number];
    if (!look.strokes.some((stroke) => isDrawn(view, stroke))) continue;
    const ownInk = mover === shown.mover ? "body" : mover.ink;
    const batchOf = (/** @type {number} */ number) => {
      const batch = batches.get(number + ownInk) ?? { look: list.looks[number], ownInk, areas: [], spots: [], trails: [] };
      batches.set(number + ownInk, batch);
      return batch;
    };
    const batch = batchOf(number);
    if (place.kind === "cells") batch.areas.push(place.at);
    if (place.kind === "cells" || place.kind === "grid") {
      for (const cell of stamps.of(place.at, look)) {
        (look.covered !== undefined && isCovered(cell) ? batchOf(look.covered) : batch).spots.push(atRest(middle(cell)));
      }
    }
    if (place.kind === "stances") batch.spots.push(...place.at);
    if (place.kind === "walk") batch.spots.push(atRest(walkerAt(shown, mark, place.at, instant)));
    if (place.kind === "dash") batch.spots.push(atRest(dasherAt(place.at, progress)));
    if (place.kind === "mover") batch.spots.push({ ...stanceOf(mover, progress), mover: mark.mover });
    if (place.kind === "ahead") batch.spots.push(atRest(mover.keyframes[progress.ahead][1]));
    if (place.kind === "trail") batch.trails.push(trailOf(mover, progress));
    if (place.kind === "route") batch.trails.push(routeOf(mover));
  }
  return [...batches.values()];
}

/** @type {(stamps: Stamps, instant: Instant) => Batch[]} From the bottom to the top. Alike things share a path, which is quick. */
export function batchesOf(stamps, instant) {
  const { shown } = stamps;
  const isCovered = coverAt(shown, instant);
  return shown.list.layers.flatMap((marks) => batchesOfLayer(stamps, marks, instant, isCovered));
}

/** @type {(shown: Shown, cell: Point, moment: Moment) => { mark: Mark, look: Look }[]} From the top to the bottom. */
export function marksOn(shown, cell, moment) {
  const { list } = shown;
  const found = [];
  for (const mark of shownOf(shown, list.layers.flat())) {
    const { place } = mark;
    const { mover, time, look: number } = stateOf(shown, mark, exactly(moment));
    const look = list.looks[number];
    const isOnFrom = (/** @type {Point} */ own) => (look.cells ? takes(look, middle(own), cell) : String(own) === String(cell));
    const isOn =
      ((place.kind === "cells" || place.kind === "grid") && shown.covers(place.at, cell)) ||
      (place.kind === "walk" && isOnFrom(valueAt(place.at, time))) ||
      (place.kind === "dash" && isOnFrom(place.at[0][valueAt(place.at[1], time)])) ||
      (place.kind === "mover" && takes(look, mover.keyframes[time][1], cell));
    if (isOn) found.push({ mark, look });
  }
  return found.reverse();
}
