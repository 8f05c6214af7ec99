// Cells, and rectangles of them.

export type Cell = [x: number, y: number];

/** Both corners are included. */
export type Box = { from: Cell; to: Cell };

/** To edit more in one stroke would hold up the page. */
export const MOST_CELLS_AT_ONCE = 100_000;

export const WAYS = { north: [0, -1], east: [1, 0], south: [0, 1], west: [-1, 0] } satisfies Record<string, Cell>;

export type Way = keyof typeof WAYS;

export const plus = ([x, y]: Cell, [right, down]: Cell): Cell => [x + right, y + down];

export const minus = ([x, y]: Cell, [left, up]: Cell): Cell => [x - left, y - up];

export const distance = (one: Cell, other: Cell): number => Math.abs(one[0] - other[0]) + Math.abs(one[1] - other[1]);

export const boxOfCell = (cell: Cell): Box => ({ from: cell, to: cell });

export const boxOfSize = (size: Cell): Box => ({ from: [0, 0], to: minus(size, [1, 1]) });

export const sizeOf = ({ from, to }: Box): Cell => plus(minus(to, from), [1, 1]);

export const areaOf = (box: Box): number => sizeOf(box)[0] * sizeOf(box)[1];

export const holds = ({ from, to }: Box, [x, y]: Cell): boolean => x >= from[0] && x <= to[0] && y >= from[1] && y <= to[1];

/** The way in which a shift mostly goes. */
export function wayOf([right, down]: Cell): Way {
  if (Math.abs(right) >= Math.abs(down)) return right < 0 ? "west" : "east";
  return down < 0 ? "north" : "south";
}

export function boxBetween([x, y]: Cell, [otherX, otherY]: Cell): Box {
  return { from: [Math.min(x, otherX), Math.min(y, otherY)], to: [Math.max(x, otherX), Math.max(y, otherY)] };
}

export function overlap(one: Box, other: Box): Box | null {
  const from: Cell = [Math.max(one.from[0], other.from[0]), Math.max(one.from[1], other.from[1])];
  const to: Cell = [Math.min(one.to[0], other.to[0]), Math.min(one.to[1], other.to[1])];
  return from[0] <= to[0] && from[1] <= to[1] ? { from, to } : null;
}

export function cellsIn({ from, to }: Box): Cell[] {
  const cells: Cell[] = [];
  for (let y = from[1]; y <= to[1]; y++) {
    for (let x = from[0]; x <= to[0]; x++) cells.push([x, y]);
  }
  return cells;
}

/** What is left of a box round a hole that lies within it. */
export function around({ from, to }: Box, hole: Box): Box[] {
  const sides: Box[] = [
    { from, to: [to[0], hole.from[1] - 1] },
    { from: [from[0], hole.from[1]], to: [hole.from[0] - 1, hole.to[1]] },
    { from: [hole.to[0] + 1, hole.from[1]], to: [to[0], hole.to[1]] },
    { from: [from[0], hole.to[1] + 1], to },
  ];
  return sides.filter((side) => sizeOf(side).every((length) => length > 0));
}

/** A few boxes with just these cells: the runs of each row, and then like runs joined downwards. */
export function packed(cells: Cell[]): Box[] {
  const runs: Box[] = [];
  for (const cell of cells.toSorted((one, other) => one[1] - other[1] || one[0] - other[0])) {
    const run = runs.at(-1);
    if (run && run.to[1] === cell[1] && cell[0] - run.to[0] <= 1) run.to = cell;
    else runs.push(boxOfCell(cell));
  }
  const latest = new Map<string, Box>();
  return runs.filter((run) => {
    const columns = `${run.from[0]},${run.to[0]}`;
    const above = latest.get(columns);
    const joins = above?.to[1] === run.from[1] - 1;
    if (joins) above.to = run.to;
    else latest.set(columns, run);
    return !joins;
  });
}

/** The cells after `from` on the way to `to`, each beside the one before. */
export function walk(from: Cell, to: Cell): Cell[] {
  const [across, down] = minus(to, from).map(Math.abs);
  const cells: Cell[] = [];
  let [x, y] = from;
  while (distance([x, y], to) > 0) {
    const lagsAcross = (2 * Math.abs(x - from[0]) + 1) * down < (2 * Math.abs(y - from[1]) + 1) * across;
    if (lagsAcross) x += Math.sign(to[0] - x);
    else y += Math.sign(to[1] - y);
    cells.push([x, y]);
  }
  return cells;
}
