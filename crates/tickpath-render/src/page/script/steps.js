// The list of steps. Only the rows in sight exist, so a plan can have any number of steps.
/* global element, make, grouped, list, valueAt, moments, badStep, picked, currentStep, progressOf, lastBegun, inSeconds */
/* exported stepList */

const ROW_HEIGHT = 28;
const scroller = element("steps");
const rowCount = () => picked().keyframes.length + (badStep ? 1 : 0);
/** @type {Map<number, HTMLElement>} A row is kept while it is in sight: replacing it would lose a click or the focus. */
const listedRows = new Map();

/** @type {(step: number) => number} The first moment by which a step has ended, or else the last. */
function momentOfEnd(step) {
  const endedBy = (/** @type {Moment} */ moment) => progressOf(picked(), { moment, next: moment, part: 0 }).ended;
  return lastBegun(moments.length, (index) => endedBy(moments[index - 1]) < step);
}

/** @type {(step: number) => string} */
function phraseOf(step) {
  const [before, rest] = list.phrases[valueAt(picked().phrases, step)];
  if (!rest) return before;
  const [halvesToCentre, after] = rest;
  const cell = picked().keyframes[step][1].map((part, axis) => part - halvesToCentre[axis] / 2);
  return `${before}[${cell.join(", ")}]${after}`;
}

/** @param {number} index */
function makeRow(index) {
  const bad = index === picked().keyframes.length ? badStep : null;
  const phrase = bad?.phrase ?? phraseOf(index);
  const tick = bad?.tick ?? picked().keyframes[index][0];
  const times = [grouped(tick), inSeconds(tick)].filter(Boolean).map((time) => make("span", time));
  const button = make("button", ...times, phrase);
  button.title = phrase;
  button.dataset.step = String(index);
  button.classList.toggle("failed", bad !== null);
  button.addEventListener("click", () => {
    stepList.onPick(bad ? moments.length - 1 : momentOfEnd(index));
  });
  const row = make("li", button);
  row.style.top = `${index * ROW_HEIGHT}px`;
  return row;
}

const stepList = {
  current: 0,
  /** Whether the list scrolls to the current row. It stops once the reader takes hold of it. */
  isFollowing: true,
  /** Where the list was last left. If it is elsewhere, the reader has scrolled it. */
  scrolledTo: 0,
  /** @type {(moment: number) => void} */
  onPick() {},

  /** Forgets the rows, for the steps of another mover. */
  reset() {
    listedRows.clear();
    element("rows").replaceChildren();
    element("rows").style.height = `${rowCount() * ROW_HEIGHT}px`;
  },

  follow() {
    stepList.isFollowing = true;
    stepList.scrolledTo = scroller.scrollTop;
  },

  /** @param {number} moment */
  show(moment) {
    const isBad = badStep && moment >= badStep.firstMoment;
    stepList.current = isBad ? picked().keyframes.length : currentStep(moments[moment]);
    stepList.isFollowing &&= scroller.scrollTop === stepList.scrolledTo;
    const top = stepList.current * ROW_HEIGHT;
    const isInSight = top >= scroller.scrollTop && top + ROW_HEIGHT <= scroller.scrollTop + scroller.clientHeight;
    if (stepList.isFollowing && !isInSight) {
      scroller.scrollTop = top - scroller.clientHeight / 3;
      stepList.scrolledTo = scroller.scrollTop;
    }
    stepList.fill();
  },

  /** Lists the rows in sight, and one more each way for Tab to move to. */
  fill() {
    const first = Math.max(Math.floor(scroller.scrollTop / ROW_HEIGHT) - 1, 0);
    const end = Math.min(Math.ceil((scroller.scrollTop + scroller.clientHeight) / ROW_HEIGHT) + 1, rowCount());
    for (const [index, row] of listedRows) {
      if ((index >= first && index < end) || row.contains(document.activeElement)) continue;
      row.remove();
      listedRows.delete(index);
    }
    for (let index = first; index < end; index++) {
      if (listedRows.has(index)) continue;
      const next = Math.min(...[...listedRows.keys()].filter((other) => other > index));
      listedRows.set(index, element("rows").insertBefore(makeRow(index), listedRows.get(next) ?? null));
    }
    for (const [index, row] of listedRows) {
      if (index === stepList.current) row.children[0].setAttribute("aria-current", "step");
      else row.children[0].removeAttribute("aria-current");
    }
  },
};

stepList.reset();
scroller.addEventListener("scroll", stepList.fill);
for (const grab of ["pointerdown", "wheel"]) {
  scroller.addEventListener(grab, () => (stepList.isFollowing = false), { passive: true });
}
