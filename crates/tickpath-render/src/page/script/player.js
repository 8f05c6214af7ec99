// The controls, and the clock that plays the moments.
/* global element, grouped, list, moments, tickLength, picked, view, draw, stepList, currentStep, inSeconds, describeCell, canvas, moverAt */

const MOMENTS_A_SECOND = 4;
/** In seconds. */
const LONGEST_PAUSE = 1;
const scrub = /** @type {HTMLInputElement} */ (element("scrub"));
const speed = /** @type {HTMLSelectElement} */ (element("speed"));
const lastMoment = moments.length - 1;

/** In moments. It is a whole number unless the plan is playing. */
let position = 0;
/** @type {number | null} While playing, the time of the last frame. */
let playedAt = null;
let isFrameDue = false;

/** @param {number} tick */
function clockText(tick) {
  const ticks = `tick ${grouped(tick)} of ${grouped(moments[lastMoment][0])}`;
  return tickLength ? `${ticks} (${inSeconds(tick)})` : ticks;
}

/**
 * How long it takes to play from a moment to the next. A smooth mover goes in real time, and its waits are cut short.
 * @param {number} index
 */
function secondsToPlay(index) {
  if (!picked().isSmooth || !tickLength) return 1 / MOMENTS_A_SECOND;
  const [tick] = moments[index];
  const seconds = (moments[index + 1][0] - tick) * tickLength.seconds;
  const isDriving = typeof picked().keyframes[currentStep(moments[index + 1])][2] === "number";
  return isDriving ? seconds : Math.min(seconds, LONGEST_PAUSE);
}

/**
 * The position after playing on for a time.
 * @param {number} seconds
 */
function positionAfter(seconds) {
  let index = Math.floor(position);
  if (index === lastMoment) return lastMoment;
  let played = (position - index) * secondsToPlay(index) + seconds;
  for (; index < lastMoment; index++) {
    if (played < secondsToPlay(index)) return index + played / secondsToPlay(index);
    played -= secondsToPlay(index);
  }
  return lastMoment;
}

/** For a smooth mover, the clock runs on between the moments. */
function shownTick() {
  const index = Math.floor(position);
  const [tick] = moments[index];
  if (!picked().isSmooth || index === lastMoment) return tick;
  return tick + Math.floor((moments[index + 1][0] - tick) * (position - index));
}

/**
 * Leaves a text alone if it is right already: replacing it under the pointer can lose a click.
 * @param {string} id
 * @param {string} text
 */
function write(id, text) {
  if (element(id).textContent !== text) element(id).textContent = text;
}

const pickedCentre = () => picked().keyframes[currentStep(moments[Math.floor(position)])][1];

/** @param {number} factor */
function zoomOnBody(factor) {
  const centre = pickedCentre();
  view.follow(centre);
  view.zoom(factor, view.pixelOf(centre));
}

function show() {
  const index = Math.floor(position);
  const [moment, cell] = [moments[index], view.hoveredCell()];
  draw(index, position - index);
  stepList.show(index);
  scrub.value = String(index);
  write("play", playedAt === null ? "Play" : "Pause");
  write("clock", clockText(shownTick()));
  write("hover", cell ? describeCell(cell, moment) : "");
}

function requestFrame() {
  if (isFrameDue) return;
  isFrameDue = true;
  requestAnimationFrame((now) => {
    isFrameDue = false;
    if (playedAt !== null) {
      const seconds = Math.min(Math.max(now - playedAt, 0) / 1000, 0.1);
      playedAt = now;
      seek(positionAfter(seconds * Number(speed.value)));
    }
    show();
  });
}

/** @param {number} moment */
function seek(moment) {
  position = Math.min(Math.max(moment, 0), lastMoment);
  if (position === lastMoment) playedAt = null;
  view.follow(pickedCentre());
  requestFrame();
}

/** @param {number} moment */
function pauseAt(moment) {
  playedAt = null;
  stepList.follow();
  seek(Math.floor(moment));
  show();
}

function playOrPause() {
  if (playedAt !== null) return pauseAt(position);
  playedAt = performance.now();
  stepList.follow();
  seek(position === lastMoment ? 0 : position);
}

/** @param {number} by */
function changeSpeed(by) {
  speed.selectedIndex = Math.min(Math.max(speed.selectedIndex + by, 0), speed.length - 1);
}

/** @param {boolean} [isDark] */
function setTheme(isDark) {
  document.documentElement.classList.toggle("dark", isDark);
  requestFrame();
}

/** @type {[string, string[], () => void][]} Each button, its keys, and what they do. */
const commands = [
  ["play", [" ", "k"], playOrPause],
  ["back", ["ArrowLeft"], () => pauseAt(position - 1)],
  ["forward", ["ArrowRight"], () => pauseAt(position + 1)],
  ["", ["Home"], () => pauseAt(0)],
  ["", ["End"], () => pauseAt(lastMoment)],
  ["", ["ArrowUp"], () => changeSpeed(1)],
  ["", ["ArrowDown"], () => changeSpeed(-1)],
  ["zoom-in", ["+", "="], () => zoomOnBody(1.5)],
  ["zoom-out", ["-"], () => zoomOnBody(1 / 1.5)],
  ["fit", ["0"], view.fit],
  ["", ["w"], () => view.pan(0, 60)],
  ["", ["a"], () => view.pan(60, 0)],
  ["", ["s"], () => view.pan(0, -60)],
  ["", ["d"], () => view.pan(-60, 0)],
  ["theme", ["t"], () => setTheme()],
];

commands.filter(([id]) => id).forEach(([id, , run]) => element(id).addEventListener("click", run));
addEventListener("keydown", (event) => {
  const command = commands.find(([, keys]) => keys.includes(event.key));
  if (!command || event.ctrlKey || event.metaKey || event.altKey) return;
  const isControlFocused = event.target instanceof HTMLButtonElement || event.target instanceof HTMLSelectElement;
  if (event.key === " " && isControlFocused) return;
  event.preventDefault();
  command[2]();
});
scrub.addEventListener("input", () => pauseAt(Number(scrub.value)));
stepList.onPick = pauseAt;

function offerAgents() {
  const choice = /** @type {HTMLSelectElement} */ (element("agent"));
  const pick = (/** @type {number} */ number) => {
    choice.selectedIndex = number;
    list.picked = number;
    stepList.reset();
    stepList.follow();
    requestFrame();
  };
  choice.append(...list.movers.map(({ name }) => new Option(`agent ${name}`)));
  Object.assign(choice, { hidden: false, selectedIndex: list.picked });
  choice.addEventListener("change", () => pick(choice.selectedIndex));
  canvas.addEventListener("click", () => {
    const cell = view.hoveredCell();
    const number = cell ? moverAt(cell, moments[Math.floor(position)]) : undefined;
    if (number !== undefined) pick(number);
  });
}
if (picked().name !== null) offerAgents();

element("title").textContent = list.title;
element("verdict").textContent = list.verdict;
element("verdict").classList.toggle("failed", list.hasFailed);
// Room for the longest reading, so that the controls stay put.
element("clock").style.setProperty("--longest", `${clockText(moments[lastMoment][0]).length}ch`);
scrub.max = String(lastMoment);
const darkness = matchMedia("(prefers-color-scheme: dark)");
darkness.addEventListener("change", () => setTheme(darkness.matches));
setTheme(darkness.matches);
view.onChange = requestFrame;
view.fit();
show();
