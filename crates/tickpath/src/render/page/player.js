// The controls, the list of steps, and the clock that plays the moments.
/* global element, scene, view, draw, centreOf, currentStep, describeCell */

const MOMENTS_A_SECOND = 4;
const ROW_HEIGHT = 28;
const scrub = /** @type {HTMLInputElement} */ (element("scrub"));
const speed = /** @type {HTMLSelectElement} */ (element("speed"));
const lastMoment = scene.moments.length - 1;

/** In moments. It is a whole number unless the plan is playing. */
let position = 0;
/** @type {number | null} While playing, the time of the last frame. */
let playedAt = null;
let isFrameDue = false;
let listed = "";

/** @param {number} number */
const grouped = (number) => number.toLocaleString("en");

/** @type {(tag: string, ...children: (Node | string)[]) => HTMLElement} */
function make(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/** Only the rows in sight exist, so a plan can have any number of steps. */
function listSteps() {
  const [list, current] = [element("steps"), currentStep(scene.moments[Math.floor(position)])];
  const first = Math.floor(list.scrollTop / ROW_HEIGHT);
  const end = Math.min(first + Math.ceil(list.clientHeight / ROW_HEIGHT) + 1, scene.steps.length);
  if (listed === (listed = String([first, end, current]))) return;
  const rows = scene.steps.slice(first, end).map((step, i) => {
    const button = make("button", make("span", grouped(step.tick)), scene.phrases[first + i]);
    button.title = scene.phrases[first + i];
    button.dataset.step = String(first + i);
    if (first + i === current) button.setAttribute("aria-current", "step");
    const row = make("li", button);
    row.style.top = `${(first + i) * ROW_HEIGHT}px`;
    return row;
  });
  element("rows").replaceChildren(...rows);
}

function show() {
  const index = Math.floor(position);
  const [moment, cell] = [scene.moments[index], view.hoveredCell()];
  draw(index, position - index);
  listSteps();
  scrub.value = String(index);
  element("play").textContent = playedAt === null ? "Play" : "Pause";
  element("clock").textContent = `tick ${grouped(moment[0])} of ${grouped(scene.moments[lastMoment][0])}`;
  element("hover").textContent = cell ? describeCell(cell, moment) : "";
}

function requestFrame() {
  if (isFrameDue) return;
  isFrameDue = true;
  requestAnimationFrame((now) => {
    isFrameDue = false;
    if (playedAt !== null) {
      const seconds = Math.min(Math.max(now - playedAt, 0) / 1000, 0.1);
      playedAt = now;
      seek(position + seconds * MOMENTS_A_SECOND * Number(speed.value));
    }
    show();
  });
}

/** @param {number} moment */
function seek(moment) {
  position = Math.min(Math.max(moment, 0), lastMoment);
  if (position === lastMoment) playedAt = null;
  const [list, current] = [element("steps"), currentStep(scene.moments[Math.floor(position)])];
  const top = current * ROW_HEIGHT;
  if (top < list.scrollTop || top + ROW_HEIGHT > list.scrollTop + list.clientHeight) list.scrollTop = top - list.clientHeight / 3;
  view.follow(centreOf(scene.steps[current]));
  requestFrame();
}

/** @param {number} moment */
function pauseAt(moment) {
  playedAt = null;
  seek(Math.floor(moment));
  show();
}

function playOrPause() {
  if (playedAt !== null) return pauseAt(position);
  playedAt = performance.now();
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
  ["zoom-in", ["+", "="], () => view.zoom(1.5)],
  ["zoom-out", ["-"], () => view.zoom(1 / 1.5)],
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
  event.preventDefault();
  command[2]();
});
scrub.addEventListener("input", () => pauseAt(Number(scrub.value)));
element("steps").addEventListener("scroll", listSteps);
element("rows").addEventListener("click", (event) => {
  const step = /** @type {HTMLElement} */ (event.target).closest("button")?.dataset.step;
  if (step) pauseAt(scene.moments.findIndex(([, ended]) => ended === Number(step)));
});

/** @type {[unknown, string, string, string][]} Whether each thing is in the scene, its colour, symbol and name. */
const legend = [
  [true, "body", "■", "body"],
  [scene.steps.length > 1, "trail", "━", "trail"],
  [scene.turns.length, "swept", "■", "swept by a turn"],
  [scene.reachable, "swept", "■", "where the body can go"],
  [scene.goal.runs.length, "goal", "◯", "goal"],
  [scene.items.some((item) => !item.key), "treasure", "◆", "item"],
  [scene.locks.length, "key0", "●■", "key and lock"],
  [scene.gates.length, "gate", "■□", "gate, shut and open"],
  [scene.guards.length, "guard", "●", "guard"],
  [scene.doors, "faint", "▸", "door"],
  [scene.avoided.runs.length, "faint", "╱", "barred to some facings"],
  [scene.shades, "cost3", "■", "slower floor"],
];
for (const [, colour, symbol, name] of legend.filter(([isThere]) => isThere)) {
  const mark = make("span", symbol);
  mark.style.color = `var(--${colour})`;
  element("legend").append(make("li", mark, name));
}

element("title").textContent = scene.title;
element("verdict").textContent = scene.verdict;
element("verdict").classList.toggle("failed", scene.hasFailed);
element("rows").style.height = `${scene.steps.length * ROW_HEIGHT}px`;
scrub.max = String(lastMoment);
const darkness = matchMedia("(prefers-color-scheme: dark)");
darkness.addEventListener("change", () => setTheme(darkness.matches));
setTheme(darkness.matches);
view.onChange = requestFrame;
view.fit();
show();
