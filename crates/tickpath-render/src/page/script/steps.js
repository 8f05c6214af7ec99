// The list of steps. Only the rows in sight exist, so a plan can have any number of steps.
import { control, grouped, make } from "./dom.js";
import { lastBegun, valueAt } from "./list.js";
import { currentStep, exactly, progressOf } from "./movers.js";
/** @import { Shown } from "./list.js" */

const ROW_HEIGHT = 28;
/** How far down the list the current row is put, when it has gone out of sight. */
const CURRENT_ROW_PLACE = 1 / 3;

/** @type {(shown: Shown) => number} */
const rowCount = ({ mover, list }) => mover.keyframes.length + (list.timeline.badStep ? 1 : 0);

/** @type {(shown: Shown, step: number) => number} The first moment by which a step has ended, or else the last. */
function momentOfEnd(shown, step) {
  const endedBy = (/** @type {number} */ index) => progressOf(shown, shown.mover, exactly(shown.moments[index])).ended;
  return lastBegun(shown.moments.length, (index) => endedBy(index - 1) < step);
}

/** @type {(shown: Shown, step: number) => string} */
function phraseOf({ list, mover }, step) {
  const [before, rest] = list.phrases[valueAt(mover.phrases, step)];
  if (!rest) return before;
  const [halvesToCentre, after] = rest;
  const cell = mover.keyframes[step][1].map((part, axis) => part - halvesToCentre[axis] / 2);
  return `${before}[${cell.join(", ")}]${after}`;
}

/** @type {(shown: Shown, index: number) => HTMLElement} */
function makeRow(shown, index) {
  const { keyframes } = shown.mover;
  const bad = index === keyframes.length ? shown.list.timeline.badStep : null;
  const phrase = bad?.phrase ?? phraseOf(shown, index);
  const tick = bad?.tick ?? keyframes[index][0];
  const times = [grouped(tick), shown.inSeconds(tick)].filter(Boolean).map((time) => make("span", time));
  const button = make("button", ...times, phrase);
  button.title = phrase;
  button.dataset.step = String(index);
  button.classList.toggle("failed", bad !== null);
  return make("li", button);
}

export class StepList {
  /** @type {Shown | null} */
  #shown = null;
  /** @type {Map<number, HTMLElement>} A row is kept while it is in sight: replacing it would lose a click or the focus. */
  #listed = new Map();
  #current = 0;
  /** Whether the list scrolls to the current row. It stops once the reader takes hold of it. */
  #isFollowing = true;
  /** Where the list was last left. If it is elsewhere, the reader has scrolled it. */
  #scrolledTo = 0;

  /**
   * @param {ParentNode} root
   * @param {(moment: number) => void} onPick
   */
  constructor(root, onPick) {
    this.scroller = control(root, "steps", "div");
    this.rows = control(root, "rows", "ol");
    this.onPick = onPick;
    this.scroller.addEventListener("scroll", () => this.#fill());
    for (const grab of ["pointerdown", "wheel"]) {
      this.scroller.addEventListener(grab, () => (this.#isFollowing = false), { passive: true });
    }
  }

  /** @type {(shown: Shown) => void} Forgets the rows, for the steps of another list or another mover. */
  reset(shown) {
    this.#shown = shown;
    this.#listed.clear();
    this.rows.replaceChildren();
    this.rows.style.height = `${rowCount(shown) * ROW_HEIGHT}px`;
    this.follow();
  }

  follow() {
    this.#isFollowing = true;
    this.#scrolledTo = this.scroller.scrollTop;
  }

  /** @param {number} moment */
  show(moment) {
    const [shown, scroller] = [this.#shown, this.scroller];
    if (!shown) return;
    const { badStep } = shown.list.timeline;
    const isBad = badStep && moment >= badStep.firstMoment;
    this.#current = isBad ? shown.mover.keyframes.length : currentStep(shown, shown.moments[moment]);
    this.#isFollowing &&= scroller.scrollTop === this.#scrolledTo;
    const top = this.#current * ROW_HEIGHT;
    const isInSight = top >= scroller.scrollTop && top + ROW_HEIGHT <= scroller.scrollTop + scroller.clientHeight;
    if (this.#isFollowing && !isInSight) {
      scroller.scrollTop = top - scroller.clientHeight * CURRENT_ROW_PLACE;
      this.#scrolledTo = scroller.scrollTop;
    }
    this.#fill();
  }

  /** Lists the rows in sight, and one more each way for Tab to move to. */
  #fill() {
    const [shown, listed] = [this.#shown, this.#listed];
    if (!shown) return;
    const { scrollTop, clientHeight } = this.scroller;
    const first = Math.max(Math.floor(scrollTop / ROW_HEIGHT) - 1, 0);
    const end = Math.min(Math.ceil((scrollTop + clientHeight) / ROW_HEIGHT) + 1, rowCount(shown));
    for (const [index, row] of listed) {
      if ((index >= first && index < end) || row.contains(document.activeElement)) continue;
      row.remove();
      listed.delete(index);
    }
    for (let index = first; index < end; index++) if (!listed.has(index)) this.#add(shown, index);
    for (const [index, row] of listed) {
      if (index === this.#current) row.children[0].setAttribute("aria-current", "step");
      else row.children[0].removeAttribute("aria-current");
    }
  }

  /** @type {(shown: Shown, index: number) => void} The rows are kept in order, for Tab. */
  #add(shown, index) {
    const row = makeRow(shown, index);
    row.style.top = `${index * ROW_HEIGHT}px`;
    row.addEventListener("click", () => this.onPick(momentOfEnd(shown, index)));
    const next = Math.min(...[...this.#listed.keys()].filter((other) => other > index));
    this.#listed.set(index, this.rows.insertBefore(row, this.#listed.get(next) ?? null));
  }
}
