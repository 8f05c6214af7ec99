// The list of steps. Only the rows in sight exist, so a plan can have any number of steps.
import { control, grouped, make } from "../dom.js";
import { lastBegun, valueAt } from "../list.js";
import { currentStep, exactly, progressOf } from "../movers.js";
/** @import { Shown } from "../list.js" */

/** In pixels. It stands in while the list is hidden, and its rows cannot be measured. */
const LEAST_ROW_HEIGHT = 28;
/** How far down the list the current row is put, when it has gone out of sight. */
const CURRENT_ROW_PLACE = 1 / 3;

/** @type {(shown: Shown) => number} */
const rowCount = ({ mover: { keyframes, badStep } }) => Math.max(keyframes.length, badStep ? badStep.step + 1 : 0);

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
  const { keyframes, badStep } = shown.mover;
  const bad = index === badStep?.step ? badStep : null;
  const phrase = bad?.phrase ?? phraseOf(shown, index);
  const tick = bad?.tick ?? keyframes[index][0];
  const place = index < keyframes.length ? shown.inMetres(keyframes[index][1]) : "";
  const measures = [shown.inSeconds(tick), place].filter(Boolean).join(" · ");
  const button = make("button", make("span", grouped(tick)), make("div", phrase, make("small", measures)));
  button.title = phrase;
  button.dataset.step = String(index);
  button.classList.toggle("failed", bad !== null);
  return make("li", button);
}

/** @type {(shown: Shown) => number[]} The rows that may need the most room: the wordiest, the last and the bad one. */
function tallRows(shown) {
  const { phrases: { values, starts }, badStep } = shown.mover;
  const lengthOf = (/** @type {number} */ change) => {
    const [before, rest] = shown.list.phrases[values[change]];
    return before.length + (rest ? `[x, y]${rest[1]}`.length : 0);
  };
  const wordiest = values.reduce((best, _, change) => (lengthOf(change) > lengthOf(best) ? change : best), 0);
  return [starts?.[wordiest] ?? wordiest, rowCount(shown) - 1, badStep?.step ?? 0];
}

export class StepList {
  /** @type {Shown | null} */
  #shown = null;
  /** @type {Map<number, HTMLElement>} A row is kept while it is in sight: replacing it would lose a click or the focus. */
  #listed = new Map();
  #current = 0;
  /** All rows are as tall as the tallest, so that each has all its words and a place that is known. */
  #rowHeight = LEAST_ROW_HEIGHT;
  /** The width of the list when that was measured. */
  #measuredAt = NaN;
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
    this.#measuredAt = NaN;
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
    if (this.#measuredAt !== scroller.offsetWidth) this.#layOut(shown);
    const { badStep } = shown.mover;
    const isBad = badStep && moment >= badStep.firstMoment;
    this.#current = isBad ? badStep.step : currentStep(shown, shown.moments[moment]);
    this.#isFollowing &&= scroller.scrollTop === this.#scrolledTo;
    const top = this.#current * this.#rowHeight;
    const isInSight = top >= scroller.scrollTop && top + this.#rowHeight <= scroller.scrollTop + scroller.clientHeight;
    if (this.#isFollowing && !isInSight) {
      scroller.scrollTop = top - scroller.clientHeight * CURRENT_ROW_PLACE;
      this.#scrolledTo = scroller.scrollTop;
    }
    this.#fill();
  }

  /** @type {(shown: Shown) => void} Makes room for all the rows, and lists none. */
  #layOut(shown) {
    const { rows, scroller } = this;
    const lastTick = shown.moments[shown.moments.length - 1][0];
    const probes = tallRows(shown).map((index) => Object.assign(makeRow(shown, index), { className: "probe" }));
    rows.style.setProperty("--tick-width", `${grouped(lastTick).length}ch`);
    rows.replaceChildren(...probes);
    this.#rowHeight = Math.max(LEAST_ROW_HEIGHT, ...probes.map((probe) => probe.offsetHeight));
    this.#measuredAt = scroller.offsetWidth;
    this.#listed.clear();
    rows.replaceChildren();
    rows.style.height = `${rowCount(shown) * this.#rowHeight}px`;
    if (this.#isFollowing) this.follow();
  }

  /** Lists the rows in sight, and one more each way for Tab to move to. */
  #fill() {
    const [shown, listed] = [this.#shown, this.#listed];
    if (!shown) return;
    const { scrollTop, clientHeight } = this.scroller;
    const first = Math.max(Math.floor(scrollTop / this.#rowHeight) - 1, 0);
    const end = Math.min(Math.ceil((scrollTop + clientHeight) / this.#rowHeight) + 1, rowCount(shown));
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
    row.style.top = `${index * this.#rowHeight}px`;
    row.style.height = `${this.#rowHeight}px`;
    const isBad = index === shown.mover.badStep?.step;
    row.addEventListener("click", () => this.onPick(isBad ? shown.moments.length - 1 : momentOfEnd(shown, index)));
    const next = Math.min(...[...this.#listed.keys()].filter((other) => other > index));
    this.#listed.set(index, this.rows.insertBefore(row, this.#listed.get(next) ?? null));
  }
}
