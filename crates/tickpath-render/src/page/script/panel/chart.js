// The chart of a number that changes with time, with a line at the tick on show. A click goes to that time.
import { control, writeText } from "../dom.js";
/** @import { DisplayList } from "../types.js" */

export class Chart {
  /** @type {DisplayList["chart"]} */
  #chart;
  #most = 1;
  #figure;
  #caption;
  #area;
  #needle;

  /**
   * @param {ParentNode} root
   * @param {(tick: number) => void} goTo
   */
  constructor(root, goTo) {
    this.#figure = control(root, "chart", "figure");
    this.#caption = control(root, "chart-caption", "figcaption");
    this.#area = root.querySelector("#chart-area");
    this.#needle = root.querySelector("#chart-needle");
    const plot = root.querySelector("#chart-plot");
    plot?.addEventListener("click", (event) => {
      const { left, width } = plot.getBoundingClientRect();
      if (event instanceof MouseEvent && this.#chart) goTo(((event.clientX - left) / width) * this.#chart.lastTick);
    });
  }

  /** @param {DisplayList["chart"]} chart The plot is a square of side 1, which the page stretches. */
  reset(chart) {
    this.#chart = chart;
    this.#figure.hidden = !chart;
    if (!chart) return;
    this.#most = Math.max(1, ...chart.points.map(([, value]) => value));
    const steps = chart.points.map(([tick, value]) => `H${this.#across(tick)}V${1 - value / this.#most}`);
    this.#area?.setAttribute("d", `M0 1${steps.join("")}H1V1Z`);
  }

  /** @param {number} tick */
  show(tick) {
    if (!this.#chart) return;
    const [, value] = this.#chart.points.findLast(([since]) => since <= tick) ?? [0, 0];
    writeText(this.#caption, `${this.#chart.name}: ${value} now, ${this.#most} at most`);
    this.#needle?.setAttribute("d", `M${this.#across(tick)} 0V1`);
  }

  /** @param {number} tick */
  #across(tick) {
    return tick / Math.max(1, this.#chart?.lastTick ?? 1);
  }
}
