// In a game, a swipe moves the body, and one that begins on a piece moves that. A tap takes up a piece, or puts it down.
import { type Cell, distance, minus, wayOf } from "../level/cells.js";
import { describeCell, type Replay } from "../painter.js";
import { go, heldPiece, standing } from "../state/game.js";
import { cellOf, listenForDrags } from "./drags.js";

/** In pixels. */
const SHORTEST_SWIPE = 16;

function thingsOn({ player }: Replay, cell: Cell): string[] {
  return player ? describeCell(player.shown, cell, player.shown.moments[player.last]).split(" · ") : [];
}

export function pieceAt(replay: Replay, cell: Cell): string | null {
  const things = thingsOn(replay, cell);
  const isThere = (name: string): boolean => things.some((thing) => `${thing}, `.startsWith(`piece ${name}, `));
  return standing.peek()?.pieces.find(isThere) ?? null;
}

export function listenForSwipes(replay: Replay): void {
  listenForDrags(replay, (first, { button }) => {
    if (!standing.peek() || button !== 0) return null;
    const piece = pieceAt(replay, cellOf(first));
    const isOnBody = thingsOn(replay, cellOf(first)).some((thing) => thing.startsWith("body"));

    function end(last: Cell): void {
      const isTap = distance(first, last) * replay.view.scale < SHORTEST_SWIPE;
      if (isTap) return void (heldPiece.value = piece === heldPiece.peek() ? null : piece);
      const shift = minus(last, first);
      const cells = piece || isOnBody ? Math.round(Math.max(...shift.map(Math.abs))) : 1;
      if (piece || isOnBody) heldPiece.value = null;
      go(wayOf(shift), cells, piece ?? heldPiece.peek());
    }

    return { move: () => undefined, end, cancel: () => undefined };
  });
}
