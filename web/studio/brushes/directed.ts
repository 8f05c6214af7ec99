// The brushes that heed which way the pointer goes: belts, doors and fences.
import { ChevronsRight, DoorOpen, Fence } from "lucide";

import { type Cell, distance, minus, plus, walk, type Way, wayOf } from "../level/cells.js";
import { changeDoors } from "../level/doors.js";
import { listCells, removeCells } from "../level/paint.js";
import { type Brush, offWalls, type Stroke } from "./brush.js";
import { put } from "./placing.js";

/** The cells on the two sides of an edge are this one and the next to the east, or to the south. */
export interface Edge {
  cell: Cell;
  side: "east" | "south";
}

/** In cells. A shorter drag is a click. */
const SHORTEST_DRAG = 0.6;
/** In cells. A drag that ends so near a corner is meant to end there. */
const REACH_OF_A_CORNER = 0.25;

/** Each cell points to the next. A click points the way that is chosen. */
function wayAt({ cells, options }: Stroke, cell: Cell): Way {
  const index = Math.min(cells.indexOf(cell), cells.length - 2);
  return index < 0 ? options.way : wayOf(minus(cells[index + 1], cells[index]));
}

const cornerNear = ([x, y]: Cell): Cell => [Math.round(x), Math.round(y)];

export function nearestEdge([x, y]: Cell): Edge {
  const [column, row] = [Math.round(x), Math.round(y)];
  if (Math.abs(x - column) < Math.abs(y - row)) return { cell: [column - 1, Math.floor(y)], side: "east" };
  return { cell: [Math.floor(x), row - 1], side: "south" };
}

/** The edge that a drag begins on, in line with its heading. There is none if it begins at a corner. */
function edgeAtStart(points: Cell[]): Edge[] {
  const [first] = points;
  const ahead = points.find((point) => distance(point, first) > SHORTEST_DRAG);
  if (!ahead) return [];
  const [across, down] = minus(ahead, first).map(Math.abs);
  const onLine: Cell = across > down ? [first[0], Math.round(first[1])] : [Math.round(first[0]), first[1]];
  return distance(onLine, cornerNear(first)) > REACH_OF_A_CORNER ? [nearestEdge(onLine)] : [];
}

/** A drag runs from corner to corner of the cells, and takes in the edges that it begins and ends on. */
function edgesAlong(points: Cell[]): Edge[] {
  const corners = points.map(cornerNear);
  const way = corners.flatMap((corner, index) => (index === 0 ? [corner] : walk(corners[index - 1], corner)));
  const isDrag = points.some((point) => distance(point, points[0]) > SHORTEST_DRAG);
  if (!isDrag) return [nearestEdge(points[0])];
  const passed = way.slice(1).map((corner, index) => nearestEdge(plus(corner, way[index]).map((sum) => sum / 2) as Cell));
  return [...edgeAtStart(points), ...passed, ...edgeAtStart(points.toReversed())];
}

const belt: Brush = {
  id: "belt", label: "Belt", group: "Ground", icon: ChevronsRight, ink: "lane", option: "way",
  hint: "Drag the way that the belt runs.",
  paint(draft, stroke) {
    offWalls(draft, stroke).forEach((cell) => put(draft, ["belts", wayAt(stroke, cell)], [cell]));
    return { select: ["belts"] };
  },
};

const door: Brush = {
  id: "door", label: "Door", group: "Others", icon: DoorOpen, ink: "gate", option: "way",
  hint: "The body may leave a door only the way that it points, and doors turn with the clock.",
  paint(draft, stroke) {
    changeDoors(draft, (doors) => offWalls(draft, stroke).forEach((cell) => doors.set(cell, wayAt(stroke, cell)[0].toUpperCase())));
    return { select: ["doors"] };
  },
};

const fence: Brush = {
  id: "fence", label: "Fence", group: "Ground", icon: Fence, ink: "wall", isForEdges: true,
  hint: "Click or drag along the lines between cells. Do it again to take a fence away.",
  paint(draft, { points }) {
    const edges = edgesAlong(points).filter(({ cell }) => draft.has(cell));
    const takesAway = edges.length > 0 && draft.covers(["fences", edges[0].side], edges[0].cell);
    for (const { cell, side } of edges) (takesAway ? removeCells : listCells)(draft, ["fences", side], [cell]);
  },
};

export const DIRECTED_BRUSHES = [belt, door, fence];
