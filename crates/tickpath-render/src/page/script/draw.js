// Paints the display list at an instant. Lengths are in cells.
import { groundImage } from "./ground.js";
import { batchesOf } from "./placing.js";
import { isDrawn, Stamps } from "./stamps.js";
/** @import { Shown } from "./list.js" */
/** @import { Batch, Instant, Point, Region, Stance, Stroke } from "./types.js" */
/** @import { View } from "./view.js" */

/** A symbol is at least so many pixels wide, and a name so many tall. */
const SYMBOL_PIXELS = 12;
const FONT_PIXELS = 13;
/** From the middle of a line of that font. */
const BASELINE = 4.5;
/** Names are written while there are no more movers in sight than this. */
const MOST_NAMES = 300;
/** The same where a cell has fewer pixels than a name is tall. */
const MOST_NAMES_BESIDE = 30;
const BORDER_PIXELS = 1.5;
const HALO_PIXELS = 4;

/** The paths of regions, which are traced once. */
const traced = { fill: new WeakMap(), outline: new WeakMap() };

/** @type {(stance: Stance, point: Point) => Point} Where on the map a point is that is given about a stance. */
function placed({ centre: [x, y], yaw }, [right, down]) {
  const [cos, sin] = [Math.cos(yaw), Math.sin(yaw)];
  return [x + right * cos + down * sin, y - right * sin + down * cos];
}

/** @type {(path: Path2D, points: Point[]) => void} */
const addLine = (path, points) => points.forEach(([x, y], i) => (i === 0 ? path.moveTo(x, y) : path.lineTo(x, y)));

/** @type {(path: Path2D, region: Region) => void} The lines between the cells of a region and those outside it. */
function addOutline(path, { runs }) {
  /** @type {Map<number, number[]>} For each line between two rows, where the runs on both sides begin and end. */
  const corners = new Map();
  for (const { y, from, to } of runs) {
    for (const x of [from, to]) addLine(path, [[x, y], [x, y + 1]]);
    for (const line of [y, y + 1]) {
      if (!corners.get(line)?.push(from, to)) corners.set(line, [from, to]);
    }
  }
  // Along such a line, an edge begins or ends at each corner.
  for (const [y, columns] of corners) {
    columns.sort((a, b) => a - b);
    for (let i = 0; i < columns.length; i += 2) addLine(path, [[columns[i], y], [columns[i + 1], y]]);
  }
}

/** @type {(region: Region, kind: "fill" | "outline") => Path2D} */
function pathOf(region, kind) {
  if (!traced[kind].has(region)) {
    const path = new Path2D();
    if (kind === "outline") addOutline(path, region);
    else region.runs.forEach(({ y, from, to }) => path.rect(from, y, to - from, 1));
    traced[kind].set(region, path);
  }
  return traced[kind].get(region);
}

/** @type {(path: Path2D, kind: "fill" | "outline", batch: Batch) => void} */
function addAreas(path, kind, { look, areas, spots }) {
  areas.forEach((cells) => path.addPath(pathOf(cells, kind)));
  if (!look.cells) return;
  const [cells, corner] = look.cells;
  for (const spot of spots) {
    const [cos, sin] = [Math.cos(spot.yaw), Math.sin(spot.yaw)];
    const [e, f] = placed(spot, corner);
    path.addPath(pathOf(cells, kind), { a: cos, b: -sin, c: sin, d: cos, e, f });
  }
}

/** @type {(stroke: Stroke, batch: Batch, origins: Stance[], scale: number) => Path2D} Text has no path. */
function pathOfStroke(stroke, batch, origins, scale) {
  const path = new Path2D();
  switch (stroke.kind) {
    case "fill":
    case "outline":
      addAreas(path, stroke.kind, batch);
      break;
    case "disc":
    case "ring":
      for (const { centre: [x, y] } of origins) {
        path.moveTo(x + stroke.radius * scale, y);
        path.arc(x, y, stroke.radius * scale, 0, 2 * Math.PI);
      }
      break;
    case "polygon":
    case "line":
      for (const origin of origins) addLine(path, stroke.points.map(([x, y]) => placed(origin, [x * scale, y * scale])));
      batch.trails.forEach((trail) => path.addPath(trail));
  }
  return path;
}

export class Painter {
  /** The ground is the dearest part to paint, so it is kept until the list, the view or the colours change. */
  #ground = document.createElement("canvas");
  #paintedFor = "";
  /** @type {Stamps | null} These last as long as the ground. */
  #stamps = null;
  /** @type {Map<string, string>} */
  #colours = new Map();

  /** @param {View} view */
  constructor(view) {
    this.view = view;
    this.pen = /** @type {CanvasRenderingContext2D} */ (view.canvas.getContext("2d"));
  }

  /** @type {(shown: Shown, instant: Instant) => void} It leaves the pen measuring in cells. */
  paint(shown, instant) {
    const stamps = this.#prepare(shown);
    this.#beginFrame();
    const batches = batchesOf(stamps, instant);
    for (const batch of batches) {
      for (const stroke of batch.look.strokes) if (isDrawn(this.view, stroke)) this.#paintStroke(stroke, batch);
    }
    this.#writeNames(shown, batches);
  }

  /** @param {string} ink */
  #colourOf(ink) {
    const colour = this.#colours.get(ink) ?? getComputedStyle(this.view.canvas).getPropertyValue(`--${ink}`).trim();
    this.#colours.set(ink, colour);
    return colour;
  }

  /** @type {(shown: Shown) => Stamps} Makes what is kept from frame to frame, if it is out of date. */
  #prepare(shown) {
    const { view } = this;
    const theme = document.documentElement.className;
    const paintedFor = String([view.scale, view.left, view.top, view.width, view.height, theme, shown.picked]);
    if (this.#stamps?.shown === shown && this.#paintedFor === paintedFor) return this.#stamps;
    this.#paintedFor = paintedFor;
    this.#colours.clear();
    const image = groundImage(shown, view, (ink) => this.#colourOf(ink));
    resize(this.#ground, image.width, image.height);
    this.#ground.getContext("2d")?.putImageData(image, 0, 0);
    this.#stamps = new Stamps(shown, view);
    return this.#stamps;
  }

  #beginFrame() {
    const { pen, view } = this;
    const ratio = devicePixelRatio;
    resize(view.canvas, Math.round(view.width * ratio), Math.round(view.height * ratio));
    pen.setTransform(ratio, 0, 0, ratio, 0, 0);
    Object.assign(pen, { imageSmoothingEnabled: false, lineCap: "round", lineJoin: "round", textAlign: "center" });
    pen.font = `bold ${FONT_PIXELS}px system-ui, sans-serif`;
    pen.clearRect(0, 0, view.width, view.height);
    pen.drawImage(this.#ground, 0, 0);
    pen.transform(view.scale, 0, 0, view.scale, view.left, view.top);
    Object.assign(pen, { strokeStyle: this.#colourOf("wall"), lineWidth: BORDER_PIXELS / view.scale });
    pen.strokeRect(0, 0, ...view.size);
  }

  /** @type {(stroke: Stroke, batch: Batch) => void} */
  #paintStroke(stroke, batch) {
    const { pen, view } = this;
    if (stroke.kind === "name") return;
    pen.fillStyle = pen.strokeStyle = this.#colourOf(stroke.ink === "own" ? batch.ownInk : stroke.ink);
    const symbolSize = Math.max(SYMBOL_PIXELS / view.scale, 1);
    const scale = { symbols: symbolSize, cells: 1, pixels: 1 / view.scale }[stroke.scale];
    const origins = batch.spots.map((spot) => ({ centre: placed(spot, stroke.at), yaw: spot.yaw }));
    if (stroke.kind === "label") {
      return origins.forEach(({ centre }) => this.#writeLabel(stroke.text, centre, stroke.height * scale));
    }
    const path = pathOfStroke(stroke, batch, origins, scale);
    if (!("width" in stroke)) return pen.fill(path);
    pen.lineWidth = stroke.width * symbolSize;
    pen.stroke(path);
  }

  /**
   * Tiny fonts are drawn badly, so the text is scaled instead.
   * @param {string} text
   * @param {Point} middle
   * @param {number} height
   * @param {boolean} [hasHalo] Whether a rim sets it off from whatever it lies on.
   */
  #writeLabel(text, [x, y], height, hasHalo) {
    const { pen } = this;
    pen.save();
    pen.transform(height / FONT_PIXELS, 0, 0, height / FONT_PIXELS, x, y);
    if (hasHalo) {
      Object.assign(pen, { strokeStyle: this.#colourOf("floor"), lineWidth: HALO_PIXELS });
      pen.strokeText(text, 0, BASELINE);
    }
    pen.fillText(text, 0, BASELINE);
    pen.restore();
  }

  /** @type {(shown: Shown, batches: Batch[]) => void} A name that is too long for its cells goes above them. */
  #writeNames({ list, picked }, batches) {
    const { pen, view } = this;
    const inSight = batches.flatMap(namesIn).filter(({ centre }) => view.shows(centre));
    const isCrowd = inSight.length > (view.scale >= SYMBOL_PIXELS ? MOST_NAMES : MOST_NAMES_BESIDE);
    const height = SYMBOL_PIXELS / view.scale;
    for (const { mover, size, side, centre: [x, y] } of inSight) {
      if (isCrowd && mover !== picked && !side) continue;
      const { name, lettering } = list.movers[mover];
      const text = name ?? "";
      if (!side && pen.measureText(text).width < view.scale * size[0]) {
        pen.fillStyle = this.#colourOf(mover === picked ? "floor" : lettering);
        this.#writeLabel(text, [x, y], height);
      } else {
        const aside = (size[1] + height) / 2;
        pen.fillStyle = this.#colourOf("text");
        this.#writeLabel(text, [x, side === "below" ? y + aside : y - aside], height, true);
      }
    }
  }
}

/** @param {Batch} batch */
function namesIn({ look: { strokes: [stroke] }, spots }) {
  if (stroke?.kind !== "name") return [];
  return spots.map(({ centre, mover = 0 }) => ({ centre, mover, size: stroke.size, side: stroke.side }));
}

/** @type {(canvas: HTMLCanvasElement, width: number, height: number) => void} Even the same size would make it anew. */
function resize(canvas, width, height) {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
}
