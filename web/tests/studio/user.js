// Uses the studio as a person does. Whatever waits here waits for a condition.
/* global replay */
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { deflateRawSync } from "node:zlib";

import { inRepository } from "../../build/paths.js";
import { STUDIO } from "./browsers.js";

const DESKTOP = { width: 1280, height: 800 };
/** In milliseconds. It is only ever waited out by a test that fails. */
const PATIENCE = Number(process.env.PATIENCE ?? 60_000);
/** A tab in the background has no frames to poll by. */
const POLLING = { polling: 30 };

export const exampleFile = (path) => [basename(path), readFileSync(inRepository(`examples/${path}`))];

export const linkOf = (text) => `#play=${deflateRawSync(JSON.stringify(["level", text, []])).toString("base64url")}`;

/** It has far too many crates for a proof. */
export const HARD_LEVEL = `crates.at = "o"
goal.crates = "x"
map = '''
################
#@.....#.......#
#.o.o..#..x.x..#
#..o.o....x.x..#
#.o..#.#..x.x..#
#..o.o....x.x..#
#.o.o.o#..x.x..#
#......#.......#
################
'''
`;

export class User {
  /** The page's errors, alerts and requests. There should be none. */
  mishaps = [];

  constructor(page) {
    this.page = page;
    page.on("pageerror", (error) => this.mishaps.push(error.message));
    page.on("dialog", (dialog) => {
      if (dialog.type() !== "beforeunload") this.mishaps.push(`a dialog: ${dialog.message()}`);
      return dialog.accept();
    });
    page.on("request", (request) => /^(file|blob|data):/.test(request.url()) || this.mishaps.push(`a request: ${request.url()}`));
  }

  /** In a new tab. */
  static async of(context, viewport = DESKTOP) {
    const page = await context.newPage();
    page.setDefaultTimeout(PATIENCE);
    await page.setViewport(viewport);
    return new User(page);
  }

  visit(end = "") {
    return this.page.goto(STUDIO + end);
  }

  until(condition, ...inputs) {
    return this.page.waitForFunction(condition, POLLING, ...inputs);
  }

  /** Waits until the text of some element matches. */
  async sees(pattern, selector = ".status") {
    const matches = (source, own) => [...document.querySelectorAll(own)].some(({ innerText }) => new RegExp(source).test(innerText));
    await this.until(matches, pattern.source, selector).catch(async (cause) => {
      throw new Error(`expected ${pattern} in ${selector}, and saw ${await this.textsOf(selector)}`, { cause });
    });
  }

  textsOf(selector) {
    return this.page.$$eval(selector, (all) => all.map(({ textContent }) => textContent));
  }

  /** Clicks the first element in sight that has a label, or any if none is given. */
  async click(selector, label) {
    function pixelOf(own, words) {
      const isMeant = (element) => !words || [element.ariaLabel, element.textContent].includes(words);
      const element = [...document.querySelectorAll(own)].find((any) => isMeant(any) && any.checkVisibility() && !any.disabled);
      element?.scrollIntoView({ block: "nearest", inline: "nearest" });
      const box = element?.getBoundingClientRect();
      return box && [Math.round(box.left + Math.min(box.width, innerWidth - box.left) / 2), Math.round(box.top + box.height / 2)];
    }
    await this.page.mouse.click(...(await (await this.until(pixelOf, selector, label)).jsonValue()));
  }

  press(label, within = "body") {
    return this.click(`${within} :is(button, a)`, label);
  }

  async keys(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** The pixel of the middle of each cell, once the map is on show. */
  async pixelsOf(cells) {
    await this.until(() => document.querySelector("#stage")?.dataset.look === "current");
    return this.page.evaluate((own) => {
      replay.view.refit();
      const { left, top } = replay.view.canvas.getBoundingClientRect();
      const pixels = own.map(([x, y]) => replay.view.pixelOf([x + 0.5, y + 0.5]));
      return pixels.map(([across, down]) => [Math.round(left + across), Math.round(top + down)]);
    }, cells);
  }

  /** With one cell it is a click. */
  async drag(...cells) {
    const { mouse } = this.page;
    const [first, ...rest] = await this.pixelsOf(cells);
    await mouse.move(...first);
    await mouse.down();
    for (const pixel of rest) await mouse.move(...pixel);
    await mouse.up();
  }

  /** With a finger. */
  async swipe(...cells) {
    const [first, ...rest] = await this.pixelsOf(cells);
    const finger = await this.page.touchscreen.touchStart(...first);
    for (const pixel of rest) await finger.move(...pixel);
    await finger.end();
  }

  async draw(brush, ...strokes) {
    await this.press(brush, ".palette");
    for (const cells of strokes) await this.drag(...cells);
  }

  /** What the editor shows. It has only the lines in sight, which are all those of a small level. */
  async text() {
    await this.press("Text", "[role=tablist]");
    await this.until(() => document.querySelector(".cm-content").checkVisibility());
    return (await this.textsOf(".cm-line")).join("\n");
  }

  drop(...files) {
    const encoded = files.map(([name, contents]) => [name, [...Buffer.from(contents)]]);
    return this.page.evaluate((own) => {
      const dataTransfer = new DataTransfer();
      own.forEach(([name, bytes]) => dataTransfer.items.add(new File([new Uint8Array(bytes)], name)));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }, encoded);
  }

  /** Waits until the map has one of the painter's inks on a cell, off its middle. */
  seesInk(ink, cell) {
    const hasInk = (name, [x, y]) => {
      const OFF_CENTRE = 0.3;
      const { canvas } = replay.view;
      const pixel = replay.view.pixelOf([x + OFF_CENTRE, y + OFF_CENTRE]).map((part) => part * devicePixelRatio);
      const channels = [...canvas.getContext("2d").getImageData(...pixel, 1, 1).data.slice(0, 3)];
      const colour = `#${channels.map((part) => part.toString(16).padStart(2, "0")).join("")}`;
      return getComputedStyle(canvas).getPropertyValue(`--${name}`).trim() === colour;
    };
    return this.until(hasInk, ink, cell);
  }
}
