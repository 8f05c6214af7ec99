// A place is a list of terms: symbols, cells, rectangles, and shapes in metres. This reads and writes those.
import type { DisplayList } from "../engine/protocol.js";
import { isTable, type Value } from "../text/keys.js";
import { areaOf, type Box, boxBetween, boxOfCell, type Cell, cellsIn } from "./cells.js";

/** Where a map with a scale lies in the world. */
export type Frame = DisplayList["ground"]["frame"];

/** A smaller box is easier to read as its cells. */
const FEWEST_IN_A_RECTANGLE = 3;
const DECIMALS_OF_METRES = 4;

function isCell(value: Value | undefined): value is Cell {
  return Array.isArray(value) && value.length === 2 && value.every((part) => typeof part === "number");
}

export const isSymbol = (term: Value): term is string => typeof term === "string" && Array.from(term).length === 1;

export function termsOf(place: Value | undefined): Value[] {
  if (Array.isArray(place) && !isCell(place)) return place.flatMap(termsOf);
  return place === undefined || place === null || typeof place === "boolean" ? [] : [place];
}

function cellOf(term: Value | undefined, frame: Frame): Cell | null {
  if (isCell(term)) return term;
  if (!isTable(term) || !isCell(term.metres) || !frame) return null;
  const [left, bottom, yaw] = frame.origin;
  const [east, north] = [term.metres[0] - left, term.metres[1] - bottom];
  const right = east * Math.cos(yaw) + north * Math.sin(yaw);
  const up = north * Math.cos(yaw) - east * Math.sin(yaw);
  return [Math.floor(right / frame.resolution), frame.rows - 1 - Math.floor(up / frame.resolution)];
}

/** The middle of a cell, as a term. */
export function inMetres([x, y]: Cell, { origin: [left, bottom, yaw], resolution, rows }: NonNullable<Frame>): Value {
  const [right, up] = [(x + 0.5) * resolution, (rows - y - 0.5) * resolution];
  const metres = [left + right * Math.cos(yaw) - up * Math.sin(yaw), bottom + right * Math.sin(yaw) + up * Math.cos(yaw)];
  return { metres: metres.map((part) => Number(part.toFixed(DECIMALS_OF_METRES))) };
}

/** The box of a point or a rectangle. Any other term has none. */
export function boxOfTerm(term: Value, frame: Frame): Box | null {
  const cell = cellOf(term, frame);
  if (cell) return boxOfCell(cell);
  const [from, to] = isTable(term) ? [cellOf(term.from, frame), cellOf(term.to, frame)] : [];
  return from && to ? boxBetween(from, to) : null;
}

export function termsOfBox(box: Box): Value[] {
  return areaOf(box) < FEWEST_IN_A_RECTANGLE ? cellsIn(box) : [box];
}
