// What the keys do, when no field has the focus.
import { selector } from "../brushes/pointing.js";
import type { Way } from "../level/cells.js";
import type { Replay } from "../painter.js";
import { screen } from "../state/address.js";
import { saveLevel } from "../state/files.js";
import { askForHint, go, heldPiece, isFleet, makeMove, restart, standing, undoMove } from "../state/game.js";
import { editor } from "../state/level.js";
import { otherMoves, wordNamed } from "../state/moves.js";
import { switchTheme } from "../state/theme.js";
import { mode, pick, select, selected } from "../state/tools.js";

const WAYS_OF_KEYS: Record<string, Way> = {
  arrowup: "north", arrowright: "east", arrowdown: "south", arrowleft: "west",
  w: "north", d: "east", s: "south", a: "west",
};
const MOVES_OF_KEYS: Record<string, string> = { q: "turn-left", e: "turn-right", " ": "wait", ".": "wait", c: "collect", j: "jump" };
const KEYS_OF_THE_VIEW = ["+", "=", "-", "0"];

export const KEYS_OF_BRUSHES: Record<string, string> = { select: "v", erase: "e", wall: "b", floor: "f" };

type Action = (() => void) | undefined;

/** The body comes after the last piece. */
function holdNextPiece(): void {
  const pieces = standing.peek()?.pieces ?? [];
  heldPiece.value = pieces[pieces.indexOf(heldPiece.peek() ?? "") + 1] ?? null;
}

function inGame(key: string): Action {
  if (key in WAYS_OF_KEYS) return () => go(WAYS_OF_KEYS[key]);
  if (key in MOVES_OF_KEYS) return () => makeMove((now) => wordNamed(now, MOVES_OF_KEYS[key]));
  if (/^[1-9]$/.test(key)) return () => makeMove((now) => otherMoves(now, heldPiece.peek())[Number(key) - 1]?.word);
  return { z: undoMove, u: undoMove, backspace: undoMove, r: restart, h: askForHint, n: holdNextPiece }[key];
}

function inDrawing(key: string): Action {
  if (key === "escape") return () => (selected.peek() ? select(null) : pick(selector.id));
  const id = Object.keys(KEYS_OF_BRUSHES).find((own) => KEYS_OF_BRUSHES[own] === key);
  return id ? () => pick(id) : undefined;
}

function withControl(key: string, isShifted: boolean, isGame: boolean): Action {
  if (isGame) return key === "z" ? undoMove : undefined;
  if (key === "y" || (key === "z" && isShifted)) return () => editor.redo();
  return key === "z" ? () => editor.undo() : undefined;
}

function actionOf(event: KeyboardEvent, replay: Replay): Action {
  const key = event.key.toLowerCase();
  const target = event.target as HTMLElement;
  const hasControl = event.ctrlKey || event.metaKey;
  const isGame = mode.peek() === "play" && !isFleet.peek();
  if (hasControl && key === "s") return saveLevel;
  if (event.altKey || target.closest("input:not([type=range]), textarea, select, [contenteditable], dialog")) return undefined;
  if (hasControl) return withControl(key, event.shiftKey, isGame);
  if (key === "p") return () => (mode.value = mode.peek() === "play" ? "draw" : "play");
  if (key === "t") return switchTheme;
  // Space presses a button that was reached by the keyboard.
  if (key === " " && target.matches("button, a, summary")) return undefined;
  const own = isGame ? inGame(key) : inDrawing(key);
  if (!own && (!isGame || KEYS_OF_THE_VIEW.includes(key))) replay.handleKey(event);
  return own;
}

export function listenForKeys(replay: Replay): void {
  addEventListener("keydown", (event) => {
    const action = screen.peek() === "level" ? actionOf(event, replay) : undefined;
    if (action) event.preventDefault();
    action?.();
  });
  // A button that was clicked does not keep the keys from the map.
  addEventListener("click", ({ target, detail }) => detail > 0 && (target as Element).closest("button")?.blur());
  replay.view.canvas.addEventListener("pointerdown", () => (document.activeElement as HTMLElement | null)?.blur(), { capture: true });
}
