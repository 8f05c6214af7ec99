// A drawing whose cells can be changed. It keeps its indentation, its spacing and its blank lines.
import { type Box, type Cell, sizeOf } from "./cells.js";

export const WALL = "#";
export const FLOOR = ".";

/** A larger drawing is slow to edit, and is better kept as a file. */
export const LONGEST_SIDE = 512;

export const isWallSymbol = (symbol: string): boolean => symbol === WALL || symbol === "1";

export const isPlainSymbol = (symbol: string): boolean => "#1.0 ".includes(symbol);

function sharedIndent(lines: string[]): string {
  const indents = lines.filter(Boolean).map((line) => /^[ \t]*/.exec(line)![0]);
  return indents.reduce((least, own) => (own.length < least.length ? own : least), indents[0] ?? "");
}

/** Whether spaces only divide the symbols. */
function isSpaced(rows: string[]): boolean {
  const standApart = rows.every((row) => !/\S\S/u.test(row));
  return standApart && rows.some((row) => row.trim().includes(" ")) && rows.some((row) => /[.0]/.test(row));
}

export class Drawing {
  readonly #above: string[];
  readonly #below: string[];
  readonly #indent: string;
  readonly #gap: string;
  #rows: string[][];
  #width: number;
  /** The cells of each symbol, once they have been asked for. */
  #cells: Map<string, Cell[]> | null = null;

  constructor(text: string) {
    const all = text.split("\n");
    const first = Math.max(all.findIndex((line) => line.trim()), 0);
    const end = all.findLastIndex((line) => line.trim()) + 1;
    const lines = all.slice(first, end).map((line) => line.trimEnd());
    this.#above = all.slice(0, first);
    this.#below = all.slice(end);
    this.#indent = sharedIndent(lines);
    const rows = lines.map((line) => line.slice(this.#indent.length));
    this.#gap = isSpaced(rows) ? " " : "";
    this.#rows = rows.map((row) => Array.from(this.#gap ? row.replaceAll(" ", "") : row));
    this.#width = this.#rows.reduce((widest, row) => Math.max(widest, row.length), 0);
  }

  static blank([width, height]: Cell): Drawing {
    return new Drawing(`${FLOOR.repeat(width)}\n`.repeat(height));
  }

  get size(): Cell {
    return [this.#width, this.#rows.length];
  }

  /** A short row ends in wall. */
  at([x, y]: Cell): string {
    return this.#rows[y]?.[x] ?? WALL;
  }

  set([x, y]: Cell, symbol: string): void {
    const row = this.#rows[y];
    if (!row || x < 0 || x >= this.#width) return;
    while (row.length < x) row.push(WALL);
    row[x] = symbol;
    this.#cells = null;
  }

  /** All that are drawn, but for walls and floor. */
  get symbols(): string[] {
    return [...this.#index().keys()];
  }

  cellsOf(symbol: string): Cell[] {
    return this.#index().get(symbol) ?? [];
  }

  /** Cuts the drawing to a box. Where that reaches beyond it, there is new floor. */
  reframe(box: Box): void {
    const [width, height] = sizeOf(box);
    const symbolAt = (x: number, y: number): string => {
      const isOld = x >= 0 && x < this.#width && y in this.#rows;
      // Spaces at the new edges would be taken for indentation.
      return isOld ? this.at([x, y]).replace(" ", FLOOR) : FLOOR;
    };
    const row = (y: number): string[] => Array.from({ length: width }, (_, x) => symbolAt(box.from[0] + x, box.from[1] + y));
    this.#rows = Array.from({ length: height }, (_, y) => row(y));
    this.#width = width;
    this.#cells = null;
  }

  toString(): string {
    const lines = this.#rows.map((row) => this.#indent + row.join(this.#gap));
    return [...this.#above, ...lines, ...this.#below].join("\n");
  }

  #index(): Map<string, Cell[]> {
    if (this.#cells) return this.#cells;
    const cells = new Map<string, Cell[]>();
    this.#rows.forEach((row, y) =>
      row.forEach((symbol, x) => {
        if (isPlainSymbol(symbol)) return;
        if (!cells.has(symbol)) cells.set(symbol, []);
        cells.get(symbol)!.push([x, y]);
      }),
    );
    return (this.#cells = cells);
  }
}
