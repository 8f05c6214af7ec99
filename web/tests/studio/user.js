// Uses the studio as a person does. Whatever waits here waits for a condition.
/* global replay */
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { deflateRawSync } from "node:zlib";

import { inRepository } from "../../build/paths.js";
import { STUDIO } from "./browsers.js";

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
#.o..o.#..x.x..#
#...o..#.......#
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

  visit(end = "") {
    return this.page.goto(STUDIO + end);
  }

  /** Waits until the text of some element matches. */
  async sees(pattern, selector = ".status") {
    const matches = ([source, own]) => [...document.querySelectorAll(own)].some(({ innerText }) => new RegExp(source).test(innerText));
    await this.page.waitForFunction(matches, [pattern.source, selector]).catch(async (cause) => {
      throw new Error(`expected ${pattern} in ${selector}, and saw ${await this.page.locator(selector).allInnerTexts()}`, { cause });
    });
  }

  press(label, within = "body") {
    return this.page.locator(`${within} button:is([aria-label="${label}"], :has(> span:text-is("${label}")))`).filter({ visible: true }).first().click();
  }

  async keys(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** The pixel of the middle of each cell, once the map is on show. */
  async pixelsOf(cells) {
    await this.page.waitForSelector('#stage[data-look="current"]');
    return this.page.evaluate((own) => {
      replay.view.refit();
      const { left, top } = replay.view.canvas.getBoundingClientRect();
      return own.map(([x, y]) => replay.view.pixelOf([x + 0.5, y + 0.5])).map(([across, down]) => [Math.round(left + across), Math.round(top + down)]);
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

  /** With a finger. It needs Chromium. */
  async swipe(...cells) {
    const session = await this.page.context().newCDPSession(this.page);
    const touch = (type, ...pixels) => session.send("Input.dispatchTouchEvent", { type, touchPoints: pixels.map(([x, y]) => ({ x, y })) });
    const [first, ...rest] = await this.pixelsOf(cells);
    await touch("touchStart", first);
    for (const pixel of rest) await touch("touchMove", pixel);
    await touch("touchEnd");
  }

  async draw(brush, ...strokes) {
    await this.press(brush, ".palette");
    for (const cells of strokes) await this.drag(...cells);
  }

  /** What the editor shows. It has only the lines in sight, which are all those of a small level. */
  async text() {
    await this.press("Text", "[role=tablist]");
    return (await this.page.locator(".cm-line").allTextContents()).join("\n");
  }

  drop(...files) {
    const encoded = files.map(([name, contents]) => [name, [...Buffer.from(contents)]]);
    return this.page.evaluate((own) => {
      const dataTransfer = new DataTransfer();
      own.forEach(([name, bytes]) => dataTransfer.items.add(new File([new Uint8Array(bytes)], name)));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }, encoded);
  }

  /** Waits until the map has one of the painter's inks near the corner of a cell's middle. */
  seesInk(ink, cell) {
    const hasInk = ([name, [x, y]]) => {
      const OFF_CENTRE = 0.3;
      const { canvas } = replay.view;
      const pixel = replay.view.pixelOf([x + OFF_CENTRE, y + OFF_CENTRE]).map((part) => part * devicePixelRatio);
      const channels = [...canvas.getContext("2d").getImageData(...pixel, 1, 1).data.slice(0, 3)];
      return getComputedStyle(canvas).getPropertyValue(`--${name}`).trim() === `#${channels.map((part) => part.toString(16).padStart(2, "0")).join("")}`;
    };
    return this.page.waitForFunction(hasInk, [ink, cell]);
  }
}
