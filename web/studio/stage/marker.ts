// Draws the editor's own marks with a pen that measures in cells.
import type { IconNode } from "lucide";

import { type Box, type Cell, minus, sizeOf } from "../level/cells.js";

interface Manner {
  isDashed?: boolean;
  isTinted?: boolean;
}

/** In pixels. */
const LINE = { width: 2, dash: 5, corner: 4, plug: 3.5 };
/** A dot is so much of a cell, within bounds. The dots are so many of their widths apart. */
const ROUTE = { dot: 0.14, leastPixels: 3.5, mostPixels: 8, spacing: 1.8 };
const TINT = 0.14;
/** An icon is drawn on a square of so many units, and fills so much of a cell. */
const ICON = { units: 24, share: 0.6, line: 2 };
/** A wire sags by this share of its length, so that it is not taken for a route. */
const SAG = 0.18;

/** The few elements of SVG that icons are made of. */
function pathOfIcon(icon: IconNode): Path2D {
  const path = new Path2D();
  for (const [tag, attributes] of icon) {
    const numbers = Object.entries(attributes).map(([name, value]) => [name, Number(value)] as const);
    const { cx, cy, r, x = 0, y = 0, width, height, rx = 0 } = Object.fromEntries(numbers);
    const part = new Path2D(tag === "path" ? String(attributes.d) : undefined);
    if (tag === "circle") part.arc(cx, cy, r, 0, 2 * Math.PI);
    if (tag === "rect") part.roundRect(x, y, width, height, rx);
    path.addPath(part);
  }
  return path;
}

export class Marker {
  readonly #pen: CanvasRenderingContext2D;
  /** In cells. */
  readonly #pixel: number;
  readonly #style: CSSStyleDeclaration;

  constructor(pen: CanvasRenderingContext2D, scale: number) {
    this.#pen = pen;
    this.#pixel = 1 / scale;
    this.#style = getComputedStyle(pen.canvas);
  }

  outline(box: Box, ink: string, manner: Manner = {}): void {
    const pen = this.#begin(ink, manner);
    pen.roundRect(...box.from, ...sizeOf(box), LINE.corner * this.#pixel);
    pen.stroke();
    pen.globalAlpha = TINT;
    if (manner.isTinted) pen.fill();
  }

  line(points: Cell[], ink: string, manner: Manner = {}): void {
    const pen = this.#begin(ink, manner);
    points.forEach((point) => pen.lineTo(...point));
    pen.stroke();
  }

  /** Dotted, since it is yet to be walked. */
  route(path: Path2D, ink: string): void {
    const pen = this.#begin(ink, {});
    const dot = Math.min(Math.max(ROUTE.dot, ROUTE.leastPixels * this.#pixel), ROUTE.mostPixels * this.#pixel);
    pen.lineWidth = dot;
    // With a whole number of dots to a cell, those of a way that is walked twice fall on each other.
    const spacing = ROUTE.spacing * dot;
    pen.setLineDash([0, spacing < 1 ? 1 / Math.round(1 / spacing) : Math.round(spacing)]);
    pen.stroke(path);
  }

  wire(from: Cell, to: Cell, ink: string, isDashed: boolean): void {
    const pen = this.#begin(ink, { isDashed });
    const [across, down] = minus(to, from);
    pen.moveTo(...from);
    pen.quadraticCurveTo(from[0] + across / 2 + down * SAG, from[1] + down / 2 - across * SAG, ...to);
    pen.stroke();
    pen.beginPath();
    pen.arc(...to, LINE.plug * this.#pixel, 0, 2 * Math.PI);
    pen.fill();
  }

  icon(icon: IconNode, middle: Cell, ink: string): void {
    this.#inIconUnits(middle, ink, (pen) => pen.stroke(pathOfIcon(icon)));
  }

  letter(text: string, middle: Cell, ink: string): void {
    this.#inIconUnits(middle, ink, (pen) => {
      Object.assign(pen, { font: `600 ${ICON.units}px system-ui, sans-serif`, textAlign: "center", textBaseline: "middle" });
      pen.fillText(text, ICON.units / 2, ICON.units / 2);
    });
  }

  #inIconUnits([x, y]: Cell, ink: string, draw: (pen: CanvasRenderingContext2D) => void): void {
    const pen = this.#begin(ink, {});
    const unit = ICON.share / ICON.units;
    pen.save();
    pen.transform(unit, 0, 0, unit, x - ICON.share / 2, y - ICON.share / 2);
    pen.lineWidth = ICON.line;
    draw(pen);
    pen.restore();
  }

  #begin(ink: string, { isDashed }: Manner): CanvasRenderingContext2D {
    const pen = this.#pen;
    pen.strokeStyle = pen.fillStyle = this.#style.getPropertyValue(`--${ink}`);
    pen.globalAlpha = 1;
    pen.lineWidth = LINE.width * this.#pixel;
    pen.setLineDash(isDashed ? [LINE.dash * this.#pixel] : []);
    pen.beginPath();
    return pen;
  }
}
