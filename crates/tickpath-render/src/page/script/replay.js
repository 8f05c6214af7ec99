// Shows display lists on a map with controls around it. The page and the studio both begin here.
import { agentNamed, offerAgents } from "./panel/agents.js";
import { writeCaptions } from "./captions.js";
import { Chart } from "./panel/chart.js";
import { control, writeText } from "./dom.js";
import { Painter } from "./draw.js";
import { listenForGestures } from "./gestures.js";
import { describeCell, moversAt } from "./hover.js";
import { clamped, Shown } from "./list.js";
import { progressOf, stanceOf } from "./movers.js";
import { Player } from "./player.js";
import { StepList } from "./panel/steps.js";
import { View } from "./view.js";
/** @import { DisplayList, Point, ShowOptions } from "./types.js" */

/** What one press of a key does. */
const ZOOM_FACTOR = 1.5;
const PAN_PIXELS = 60;

/** @type {(player: Player) => Point} Where the mover that is picked out is now. */
const pickedCentre = ({ shown, instant }) => stanceOf(shown.mover, progressOf(shown, shown.mover, instant)).centre;

/** @type {(event: KeyboardEvent) => boolean} Whether the element with the focus has its own use for a key. */
function isForFocus({ target, key }) {
  if (target instanceof HTMLSelectElement) return target.id !== "speed" || key === " ";
  return target instanceof HTMLButtonElement && key === " ";
}

export class Replay {
  /** @type {((pen: CanvasRenderingContext2D) => void) | null} Is called at the end of each frame. The pen measures in cells. */
  overlay = null;
  /** @type {Player | null} The clock of the list on show, if there is one yet. */
  player = null;
  #root;
  #controls;
  #painter;
  #steps;
  #chart;
  #isFrameDue = false;
  /** @type {string | null} The name of the agent that the reader has chosen. */
  #chosen = null;

  /** @type {{ button?: string, keys: string[], run: (player: Player) => void }[]} */
  #commands = [
    { button: "play", keys: [" ", "k"], run: () => this.playOrPause() },
    { button: "back", keys: ["ArrowLeft"], run: ({ position }) => this.pauseAt(Math.ceil(position) - 1) },
    { button: "forward", keys: ["ArrowRight"], run: ({ index }) => this.pauseAt(index + 1) },
    { keys: ["Home"], run: () => this.pauseAt(0) },
    { keys: ["End"], run: ({ last }) => this.pauseAt(last) },
    { keys: ["ArrowUp"], run: () => this.#changeSpeed(1) },
    { keys: ["ArrowDown"], run: () => this.#changeSpeed(-1) },
    { button: "zoom-in", keys: ["+", "="], run: (player) => this.#zoomOn(pickedCentre(player), ZOOM_FACTOR) },
    { button: "zoom-out", keys: ["-"], run: (player) => this.#zoomOn(pickedCentre(player), 1 / ZOOM_FACTOR) },
    { button: "fit", keys: ["0"], run: () => this.view.fit() },
    { keys: ["w"], run: () => this.view.pan(0, PAN_PIXELS) },
    { keys: ["a"], run: () => this.view.pan(PAN_PIXELS, 0) },
    { keys: ["s"], run: () => this.view.pan(0, -PAN_PIXELS) },
    { keys: ["d"], run: () => this.view.pan(-PAN_PIXELS, 0) },
    { button: "theme", keys: ["t"], run: () => this.setTheme() },
  ];

  /** @param {ParentNode} root It holds the elements of `page.html`, by the same ids. Any but `#map` may be missing. */
  constructor(root) {
    this.#root = root;
    this.#controls = {
      agent: control(root, "agent", "select"),
      clock: control(root, "clock", "output"),
      hover: control(root, "hover", "output"),
      play: control(root, "play", "button"),
      scrub: control(root, "scrub", "input"),
      speed: control(root, "speed", "select"),
    };
    this.view = new View(control(root, "map", "canvas"), () => this.requestFrame());
    this.#painter = new Painter(this.view);
    this.#steps = new StepList(root, (moment) => this.pauseAt(moment));
    this.#chart = new Chart(root, (tick) => this.pauseAt(this.player?.shown.moments.findLastIndex(([own]) => own <= tick) ?? 0));
    this.#listen();
  }

  /**
   * Replaces what is shown. It keeps the view, the speed, the theme, and the chosen agent if that is still there.
   * @param {DisplayList} list
   * @param {ShowOptions} [options]
   */
  show(list, { at = "start", playFrom, seconds } = {}) {
    const shown = new Shown(list);
    shown.picked = agentNamed(shown, this.#chosen);
    const player = new Player(shown);
    if (playFrom !== undefined) player.playFrom(playFrom, seconds);
    else player.pauseAt(typeof at === "number" ? at : { start: 0, end: player.last }[at]);
    this.player = player;

    const { agent, clock, scrub } = this.#controls;
    writeCaptions(this.#root, list);
    offerAgents(agent, shown);
    scrub.max = String(player.last);
    // Room for the longest reading, so that the controls stay put.
    clock.style.setProperty("--longest", `${player.clockText(shown.moments[player.last][0]).length}ch`);
    this.#steps.reset(shown);
    this.#chart.reset(list.chart);
    this.view.size = list.ground.size;
    this.view.refit();
  }

  /** @type {(event: KeyboardEvent) => boolean} Works the player by a key that the host passes on. True if it was used. */
  handleKey(event) {
    const command = this.#commands.find(({ keys }) => keys.includes(event.key));
    const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
    if (!command || !this.player || isShortcut || isForFocus(event)) return false;
    event.preventDefault();
    command.run(this.player);
    return true;
  }

  requestFrame() {
    if (this.#isFrameDue) return;
    this.#isFrameDue = true;
    requestAnimationFrame((now) => {
      this.#isFrameDue = false;
      if (this.player?.isPlaying) {
        this.player.advance(now, this.speed);
        this.view.follow(pickedCentre(this.player));
      }
      this.paintNow();
    });
  }

  /** Brings the map and the controls up to date, with no wait for a frame. */
  paintNow() {
    if (!this.player) return;
    const { shown, instant, index, isPlaying, tick } = this.player;
    const { clock, hover, play, scrub } = this.#controls;
    const { pen } = this.#painter;
    this.#painter.paint(shown, instant);
    pen.save();
    this.overlay?.(pen);
    pen.restore();
    this.#steps.show(index);
    this.#chart.show(tick);
    scrub.value = String(index);
    writeText(play, isPlaying ? "Pause" : "Play");
    writeText(clock, this.player.clockText(tick));
    const cell = this.view.hoveredCell();
    writeText(hover, cell ? describeCell(shown, cell, instant.moment) : "");
    if (isPlaying) this.requestFrame();
  }

  /** @param {boolean} [isDark] By default, the other theme. */
  setTheme(isDark) {
    document.documentElement.classList.toggle("dark", isDark);
    this.requestFrame();
  }

  get speed() {
    return Number(this.#controls.speed.value || 1);
  }

  set speed(speed) {
    this.#controls.speed.value = String(speed);
  }

  /** @param {number} moment */
  pauseAt(moment) {
    this.player?.pauseAt(moment);
    this.#followPicked();
  }

  playOrPause() {
    const { player } = this;
    if (!player) return;
    if (player.isPlaying) player.pause();
    else player.playFrom(player.position === player.last ? 0 : player.position);
    this.#followPicked();
  }

  /** @type {(name: string | null) => void} Picks out the agent of that name, if there is one. */
  choose(name) {
    if (!this.player) return;
    const { shown } = this.player;
    this.#chosen = name;
    shown.picked = agentNamed(shown, name);
    this.#controls.agent.selectedIndex = shown.picked;
    this.#steps.reset(shown);
    this.#followPicked();
  }

  #listen() {
    const { agent, scrub } = this.#controls;
    for (const { button, run } of this.#commands) {
      if (button) control(this.#root, button, "button").addEventListener("click", () => this.player && run(this.player));
    }
    scrub.addEventListener("input", () => this.pauseAt(Number(scrub.value)));
    agent.addEventListener("change", () => this.choose(agent.value));
    // Going Back, a browser would put their old values in them, and tell nobody.
    agent.autocomplete = scrub.autocomplete = "off";
    listenForGestures(this.view, () => this.#chooseHovered());
    const darkness = matchMedia("(prefers-color-scheme: dark)");
    darkness.addEventListener("change", () => this.setTheme(darkness.matches));
    this.setTheme(darkness.matches);
  }

  #chooseHovered() {
    const cell = this.view.hoveredCell();
    if (!cell || !this.player) return;
    const { shown, instant } = this.player;
    const number = moversAt(shown, cell, instant.moment).find((mover) => mover !== shown.picked);
    if (number !== undefined) this.choose(shown.list.movers[number].name);
  }

  /** Brings the mover that is picked out into sight, on the map and among the steps. */
  #followPicked() {
    if (!this.player) return;
    this.#steps.follow();
    this.view.follow(pickedCentre(this.player));
    this.paintNow();
  }

  /** @type {(point: Point, factor: number) => void} */
  #zoomOn(point, factor) {
    this.view.follow(point);
    this.view.zoom(factor, this.view.pixelOf(point));
  }

  /** @param {number} by */
  #changeSpeed(by) {
    const { speed } = this.#controls;
    speed.selectedIndex = clamped(speed.selectedIndex + by, 0, speed.length - 1);
  }
}
