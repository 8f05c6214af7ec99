// What a tool of the palette is.
import type { IconNode } from "lucide";

import type { Cell, Way } from "../level/cells.js";
import type { Draft } from "../level/draft.js";
import type { Path } from "../text/keys.js";

/** The choices that stand beside some brushes. */
export interface Options {
  cost: number;
  letter: string;
  way: Way;
}

/** All that the pointer has done since it went down. */
export interface Stroke {
  /** In the order of their touching. There is at least one, and all are on the map. */
  cells: Cell[];
  /** Where it has been, in cells and parts of them. */
  points: Cell[];
  /** The table that was selected as it began. */
  selected: Path | null;
  /** Whether it must go into that table, as when it is begun from a form. */
  isAimed: boolean;
  /** The number of the agent that is picked out, in a fleet. */
  agent: number;
  options: Options;
}

/** What is to follow a stroke. */
export interface Sequel {
  select?: Path;
  /** The id of the brush to go on with. */
  brush?: string;
}

export interface Brush {
  id: string;
  label: string;
  group: string;
  icon: IconNode;
  /** One of the painter's colours. */
  ink: string;
  hint: string;
  option?: keyof Options;
  /** Whether a drag may fill a rectangle. */
  fills?: boolean;
  /** Whether it points at the lines between cells. */
  isForEdges?: boolean;
  isOffered?(draft: Draft): boolean;
  /** A stroke is always painted whole, on the level as it was before it. */
  paint(draft: Draft, stroke: Stroke): Sequel | void;
}

export const hasDrawing = (draft: Draft): boolean => draft.drawing !== null;

/** A stroke goes round walls, unless it begins on one. */
export function offWalls(draft: Draft, { cells }: Stroke): Cell[] {
  return draft.isWall(cells[0]) ? cells : cells.filter((cell) => !draft.isWall(cell));
}
