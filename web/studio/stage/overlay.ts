// What the editor lays over the painter's map: the plan ahead, wires, the selection, the brush, and what is half made.
import { computed, effect } from "@preact/signals";

import { nearestEdge } from "../brushes/directed.js";
import { selector } from "../brushes/pointing.js";
import { areaOf, type Box, boxOfCell, boxOfSize, type Cell, cellsIn, overlap, packed, plus, sizeOf } from "../level/cells.js";
import type { Draft } from "../level/draft.js";
import { idOf } from "../level/schema.js";
import { wiresOf } from "../level/wires.js";
import { type Replay, routeOf } from "../painter.js";
import { heldPiece, standing } from "../state/game.js";
import { draft, sketch } from "../state/level.js";
import { isDark } from "../state/theme.js";
import { brush, brushes, mode, selected } from "../state/tools.js";
import { type Path, startsWith } from "../text/keys.js";
import { Marker } from "./marker.js";
import { band } from "./strokes.js";
import { pieceAt } from "./swipes.js";

/** More would hide the map. */
const MOST_MARKS = 2000;
/** A piece is looked for cell by cell. */
const MOST_CELLS_TO_SEARCH = 4096;

const middleOf = (box: Box): Cell => plus(box.from, sizeOf(box).map((side) => side / 2) as Cell);

/** Joined into as few boxes as will do, if they are cells. */
function boxesOf(level: Draft, slot: Path): Box[] {
  const boxes = level.boxes(slot).slice(0, MOST_MARKS);
  const areCells = boxes.every((box) => areaOf(box) === 1);
  return areCells ? packed(boxes.map(({ from }) => from)) : boxes.flatMap((box) => overlap(box, boxOfSize(level.size)) ?? []);
}

/** What does not change as the pointer moves. */
const marks = computed(() => {
  const level = draft.value;
  const { tables = [], symbols = [] } = sketch.value ?? {};
  if (!level || mode.value !== "draw") return null;
  const slotsUnder = (table: Path): Path[] => (table.length > 0 ? level.slots(table) : []);
  const iconOf = (slot: Path) => brushes.value.find(({ id }) => id === idOf(slot))?.icon;
  const ends = (table: string, number: number): Cell[] => boxesOf(level, [table, number, "at"]).map(middleOf);
  const isSelected = (table: string, number: number): boolean => startsWith(selected.value ?? [], [table, number]);
  // To outline all the ice after each stroke of it would be only noise.
  const isWorthOutlining = brush.value === selector || typeof selected.value?.[1] === "number";
  const chosen = isWorthOutlining ? slotsUnder(selected.value ?? []) : [];
  return {
    halfMade: tables.flatMap(slotsUnder).flatMap((slot) => boxesOf(level, slot).map((box) => ({ box, icon: iconOf(slot) }))),
    unread: symbols.flatMap((symbol) => (level.drawing?.cellsOf(symbol) ?? []).map((cell) => ({ cell, symbol }))).slice(0, MOST_MARKS),
    wires: wiresOf(level).slice(0, MOST_MARKS).flatMap((wire) => {
      const isLit = isSelected("switch", wire.switch) || isSelected("barrier", wire.barrier);
      const [from] = ends("switch", wire.switch);
      return from ? ends("barrier", wire.barrier).map((to) => ({ from, to, isLit, sense: wire.sense })) : [];
    }),
    selection: chosen.flatMap((slot) => boxesOf(level, slot)),
    routes: chosen.filter((slot) => level.isRoute(slot)).map((slot) => level.boxes(slot).map(middleOf)),
  };
});

function markLevel(marker: Marker): void {
  const { halfMade = [], unread = [], wires = [], selection = [], routes = [] } = marks.peek() ?? {};
  for (const { box, icon } of halfMade) {
    marker.outline(box, "guard", { isDashed: true, isTinted: true });
    if (icon) marker.icon(icon, middleOf(box), "guard");
  }
  for (const { cell, symbol } of unread) {
    marker.outline(boxOfCell(cell), "guard", { isDashed: true, isTinted: true });
    marker.letter(symbol, middleOf(boxOfCell(cell)), "guard");
  }
  for (const { from, to, isLit, sense } of wires) marker.wire(from, to, isLit ? "body" : "lane", sense === "off");
  routes.forEach((route) => marker.line(route, "body", { isDashed: true }));
  selection.forEach((box) => marker.outline(box, "body"));
}

function markPointer(marker: Marker, { view }: Replay): void {
  const [held, cell] = [band.peek(), view.hoveredCell()];
  if (held && "box" in held) return marker.outline(held.box, "body", { isTinted: true });
  if (held) return marker.wire(...held.line, "body", false);
  if (!cell || !view.pointer || !matchMedia("(hover: hover)").matches) return;
  if (!brush.peek().isForEdges) return marker.outline(boxOfCell(cell), "faint");
  const edge = nearestEdge(view.pointAt(view.pointer));
  marker.line([plus(edge.cell, edge.side === "east" ? [1, 0] : [0, 1]), plus(edge.cell, [1, 1])], "body");
}

export function overlayOf(replay: Replay): (pen: CanvasRenderingContext2D) => void {
  const heldCells = computed(() => {
    const whole = boxOfSize(replay.view.size);
    if (!standing.value || heldPiece.value === null || areaOf(whole) > MOST_CELLS_TO_SEARCH) return [];
    return packed(cellsIn(whole).filter((cell) => pieceAt(replay, cell) === heldPiece.value));
  });
  effect(() => {
    [marks, band, brush, heldPiece, isDark].forEach((watched) => watched.value);
    replay.requestFrame();
  });
  return (pen) => {
    const marker = new Marker(pen, replay.view.scale);
    const { player } = replay;
    if (player && !standing.peek()) marker.route(routeOf(player.shown.mover), "body");
    markLevel(marker);
    if (mode.peek() === "draw") markPointer(marker, replay);
    else if (!replay.player?.isPlaying) heldCells.peek().forEach((box) => marker.outline(box, "text"));
  };
}
