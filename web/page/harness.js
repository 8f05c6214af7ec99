// Writes pages, opens them, and looks at them.
/* global replay */
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const BODY = "0,114,178";
export const GUARD = "213,94,0";
export const GATE = "107,79,160";
export const WALL = "57,64,77";
export const TREASURE = "245,195,44";
export const TEXT = "27,31,39";
export const LANE = "95,127,120";
export const LIMIT = "238,176,196";
export const PHONE = { width: 360, height: 640 };
export const FLOOR = "255,255,255";
export const SWEPT = "213,234,248";
export const TRAIL = "86,180,233";
export const [ORANGE, PINK, MINT] = ["230,159,0", "204,121,167", "111,207,180"];
export const MIDDLE = [0.5, 0.5];
/** Where an arm of the cross lies on the cell to blame. */
export const ON_CROSS = [0.07, 0.07];
const DESKTOP = { width: 1000, height: 640 };

export const example = (name) => join(fileURLToPath(import.meta.url), "../../../examples", name);
export const folder = mkdtempSync(join(tmpdir(), "tickpath-page-"));
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-background-networking"] });
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

const run = (...words) => spawnSync(process.env.TICKPATH, words, { encoding: "utf8" }).stdout;

export function saved(name, value) {
  writeFileSync(join(folder, name), JSON.stringify(value));
  return join(folder, name);
}

export const solved = (level) => JSON.parse(run("solve", "--json", saved("solved.json", level)));

/** What the pages have logged or asked for in the test under way. */
const troubles = [];

async function newPage() {
  const page = await browser.newPage();
  page.on("console", (message) => troubles.push(message.text()));
  page.on("pageerror", (error) => troubles.push(error.message));
  page.on("request", (request) => request.isNavigationRequest() || troubles.push(request.url()));
  return page;
}

/** A new tab is slow to open, so there are only two: in the second, time stands still. */
const [livePage, frozenPage] = [await newPage(), await newPage()];
await frozenPage.clock.pauseAt(0);
let pagesWritten = 0;

/** Opens a file, and fails the test if it logs an error or makes a request. If it `isFrozen`, time passes only by `page.clock.runFor`. */
export async function visit(context, file, { isFrozen = false, viewport = DESKTOP, colorScheme = "light" } = {}) {
  const page = isFrozen ? frozenPage : livePage;
  await Promise.all([page.setViewportSize(viewport), page.emulateMedia({ colorScheme })]);
  await page.goto(pathToFileURL(file).href);
  context.after(() => assert.deepEqual(troubles.splice(0), []));
  return page;
}

/** The same for the page of a level, or of a level's file. */
export function open(context, level, { command = "show", plan, flags = [], ...options } = {}) {
  const input = typeof level === "string" ? level : saved("level.json", level);
  const output = join(folder, `${pagesWritten++}.html`);
  run(command, input, "-o", output, ...flags, ...(plan ? ["--plan", saved("plan.json", plan)] : []));
  return visit(context, output, options);
}

/** The colour at a point within a cell. By default that is clear of a pivot's dot and the mark of the front. */
export function colourAt(page, [x, y], [across, down] = [0.3, 0.3]) {
  return page.evaluate((point) => {
    // Chromium logs a warning when the page's own canvas is read often.
    const pen = new OffscreenCanvas(1, 1).getContext("2d");
    const [left, top] = replay.view.pixelOf(point).map(Math.floor);
    pen.drawImage(document.querySelector("canvas"), -left, -top);
    return pen.getImageData(0, 0, 1, 1).data.slice(0, 3).join();
  }, [x + across, y + down]);
}

/** How many pixels have a colour, in the box of cells from one corner to before another. */
export function countOf(page, colour, from, to = [from[0] + 1, from[1] + 1]) {
  return page.evaluate(([colour, ...corners]) => {
    const [[left, top], [right, bottom]] = corners.map((corner) => replay.view.pixelOf(corner).map(Math.round));
    const pen = new OffscreenCanvas(right - left, bottom - top).getContext("2d");
    pen.drawImage(document.querySelector("canvas"), -left, -top);
    const pixels = new Uint32Array(pen.getImageData(0, 0, right - left, bottom - top).data.buffer);
    const [wanted] = new Uint32Array(new Uint8Array([...colour.split(","), 255]).buffer);
    return pixels.filter((pixel) => pixel === wanted).length;
  }, [colour, from, to]);
}

/** Where the middle of a cell is in the window. */
export function pixelOf(page, [x, y]) {
  return page.evaluate((point) => {
    const { left, top } = document.querySelector("canvas").getBoundingClientRect();
    const [across, down] = replay.view.pixelOf(point);
    return [left + across, top + down];
  }, [x + 0.5, y + 0.5]);
}

export async function hoverText(page, cell) {
  await page.mouse.move(...(await pixelOf(page, cell)));
  return page.evaluate(() => {
    replay.paintNow();
    return document.querySelector("#hover").textContent;
  });
}

/** The texts that a frame writes on the map, each with its colour and its pixel. */
export function labelsOn(page) {
  return page.evaluate(() => {
    const pen = document.querySelector("canvas").getContext("2d");
    const labels = [];
    pen.fillText = (text) => labels.push({ text, colour: pen.fillStyle, x: pen.getTransform().e, y: pen.getTransform().f });
    replay.paintNow();
    delete pen.fillText;
    return labels;
  });
}

export const rowsOf = (page) => page.locator("#rows button").evaluateAll((rows) => rows.map((row) => row.title));

/** A vehicle of 2 m by 1 m, whose one move is a quarter of a circle of 4 m. That takes 1.57 s. */
export function quarterCircle() {
  const angles = Array.from({ length: 8 }, (_, i) => ((i + 1) * Math.PI) / 16);
  const poses = angles.map((angle) => [4 * Math.sin(angle), 4 - 4 * Math.cos(angle), angle]);
  saved("lattice.json", {
    lattice_metadata: { grid_resolution: 1, num_of_headings: 4, heading_angles: [0, 1, 2, 3].map((i) => (i * Math.PI) / 2) },
    primitives: [{ trajectory_id: 0, start_angle_index: 0, end_angle_index: 1, poses }],
  });
  return {
    site: { map: ".........\n".repeat(9), units: { cell: "1m" } },
    trip: {
      body: { lattice: "lattice.json", shape: "2m x 1m", forward: "4m/s" },
      start: { at: { metres: [2.5, 2.5] }, facing: "0deg" },
      goal: { at: [6, 2], cover: "center" },
    },
  };
}
