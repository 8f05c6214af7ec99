// The clock that plays the moments of a list. It touches no element.
import { grouped } from "./dom.js";
import { clamped } from "./list.js";
import { exactly, progressOf } from "./movers.js";
/** @import { Shown } from "./list.js" */
/** @import { Instant } from "./types.js" */

const MOMENTS_A_SECOND = 4;
/** In real time, a standstill of more seconds than the first is played in the second. */
const LONGEST_STANDSTILL = 10;
const SHORTENED_STANDSTILL = 1;
/** After a slow frame the play goes on by no more seconds than this, so that nothing is missed. */
const LONGEST_FRAME = 0.1;
const MILLISECONDS_A_SECOND = 1000;

export class Player {
  /** In moments, and parts of the way between them. */
  position = 0;
  /** @type {number | null} While playing, the time of the last frame. */
  #playedAt = null;
  /** The speed that it takes to end in the time that was allowed. */
  #leastSpeed = 0;

  /** @param {Shown} shown */
  constructor(shown) {
    this.shown = shown;
    this.last = shown.moments.length - 1;
  }

  get isPlaying() {
    return this.#playedAt !== null;
  }

  /** The number of the moment that has been reached. */
  get index() {
    return Math.floor(this.position);
  }

  /** @returns {Instant} */
  get instant() {
    const { moments } = this.shown;
    const moment = moments[this.index];
    return { moment, next: moments[this.index + 1] ?? moment, part: this.position - this.index };
  }

  /** @param {number} position */
  pauseAt(position) {
    this.#playedAt = null;
    this.position = clamped(position, 0, this.last);
  }

  /** Whether the time between two moments means something. If not, the movers only glide there for the eye's sake. */
  get #isContinuous() {
    const { timeline, movers } = this.shown.list;
    return timeline.tickLength !== null || movers.some((mover) => mover.isSmooth);
  }

  pause() {
    this.pauseAt(this.#isContinuous ? this.position : this.index);
  }

  /** @type {(position: number, seconds?: number) => void} Plays on to the end, in no more than so many seconds. */
  playFrom(position, seconds = Infinity) {
    this.pauseAt(position);
    if (this.position === this.last) return;
    let whole = 0;
    for (let index = this.index; index < this.last && seconds < Infinity; index++) whole += this.#secondsToPlay(index);
    this.#leastSpeed = whole / seconds;
    this.#playedAt = performance.now();
  }

  /** @type {(now: number, speed: number) => void} Plays on until a time in milliseconds. */
  advance(now, speed) {
    if (this.#playedAt === null) return;
    const longest = this.#leastSpeed > 0 ? Infinity : LONGEST_FRAME;
    const seconds = clamped((now - this.#playedAt) / MILLISECONDS_A_SECOND, 0, longest);
    this.#playedAt = now;
    this.position = this.#positionAfter(seconds * Math.max(speed, this.#leastSpeed));
    if (this.position === this.last) this.#playedAt = null;
  }

  /** The clock may run on between the moments. */
  get tick() {
    const { moment: [tick], next: [nextTick], part } = this.instant;
    return this.#isContinuous ? tick + Math.floor((nextTick - tick) * part) : tick;
  }

  /** @type {(tick: number) => string} As in `tick 12 of 75 (0.12 s)`. */
  clockText(tick) {
    const ticks = `tick ${grouped(tick)} of ${grouped(this.shown.moments[this.last][0])}`;
    const seconds = this.shown.inSeconds(tick);
    return seconds ? `${ticks} (${seconds})` : ticks;
  }

  /** @type {(index: number) => number} How long it takes to play from a moment to the next: the real time, if there is one. */
  #secondsToPlay(index) {
    const { list, moments } = this.shown;
    const ticks = moments[index + 1][0] - moments[index][0];
    // A step that takes no time is still to be seen.
    if (!list.timeline.tickLength || ticks === 0) return 1 / MOMENTS_A_SECOND;
    const seconds = ticks * list.timeline.tickLength.seconds;
    return seconds > LONGEST_STANDSTILL && this.#standsStillAfter(index) ? SHORTENED_STANDSTILL : seconds;
  }

  /** @type {(index: number) => boolean} Whether no mover goes anywhere from a moment to the next. */
  #standsStillAfter(index) {
    const { shown } = this;
    return shown.list.movers.every((mover) => {
      const { ended } = progressOf(shown, mover, exactly(shown.moments[index]));
      const [now, next] = [mover.keyframes[ended], mover.keyframes[ended + 1]];
      return !next || (next[2] === "line" && String(next[1]) === String(now[1]));
    });
  }

  /** @type {(seconds: number) => number} The position after playing on for a time. */
  #positionAfter(seconds) {
    let played = (this.position - this.index) * this.#secondsToPlay(this.index) + seconds;
    for (let index = this.index; index < this.last; index++) {
      const length = this.#secondsToPlay(index);
      if (played < length) return index + played / length;
      played -= length;
    }
    return this.last;
  }
}
