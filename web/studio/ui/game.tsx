// How a game stands, and a button for each legal move.
import { Lightbulb, Pencil, RotateCcw, Undo2 } from "lucide";

import type { Way } from "../level/cells.js";
import { answer } from "../state/answer.js";
import { advice, askForHint, gameProblem, go, heldPiece, makeMove, restart, type Standing, standing, undoMove } from "../state/game.js";
import { keys } from "../state/level.js";
import { labelOf, otherMoves, wordOfWay } from "../state/moves.js";
import { asSentence } from "../state/notices.js";
import { mode } from "../state/tools.js";
import { ARROWS } from "./brush-bar.js";
import { Button } from "./controls.js";
import { ProblemStatus } from "./problem.js";
import { counted, Status } from "./status.js";
import { isTouched } from "./touch.js";

/** So many of the other moves have a digit for a key. */
const NUMBERED_MOVES = 9;
const WORDS_OF_ADVICE = { thinking: "Thinking…", unknown: "No hint was found in time.", lost: "Undo, or restart." };

const hinted = (): string | undefined => (advice.value?.kind === "hint" ? advice.value.word : undefined);

/** The level's own, or else the fastest that there is. */
function parOf(): number | undefined {
  const { status, ticks } = answer.value?.solution?.result ?? {};
  if (typeof keys.value?.par === "number") return keys.value.par;
  return status === "solved" ? ticks : undefined;
}

function praiseOf(tick: number, par: number | undefined): string {
  if (par === undefined) return "Well played.";
  if (tick === par) return "That is par. Well played.";
  return tick < par ? `That is ${counted(par - tick, "tick")} under par!` : `It can be done in ${counted(tick - par, "tick")} fewer.`;
}

function remarkOn({ refusal, moves, pieces }: Standing): string {
  const now = advice.value;
  if (refusal) return asSentence(refusal);
  if (now?.kind === "hint") return `Hint: ${labelOf(moves.find(({ word }) => word === now.word) ?? now)}`;
  if (now) return WORDS_OF_ADVICE[now.kind];
  if (pieces.length > 0) return "Drag a piece or the body, or use the arrows.";
  return isTouched() ? "Swipe on the map, or tap the arrows." : "Move with the arrows or WASD, or swipe.";
}

function GameStatus({ game }: { game: Standing }) {
  const par = parOf();
  const chip = par !== undefined && <span class={game.tick > par ? "chip bad" : "chip"}>Par {par.toLocaleString("en")}</span>;
  if (game.won) return <Status kind="won" headline={`Won in ${counted(game.tick, "tick")}`} aside={chip} detail={praiseOf(game.tick, par)} />;
  const isLost = advice.value?.kind === "lost";
  const detail = `${isLost ? "It cannot be won from here. " : ""}${remarkOn(game)}`;
  return <Status kind={isLost ? "lost" : "playing"} headline={`Tick ${game.tick.toLocaleString("en")}`} aside={chip} detail={detail} />;
}

function Pad({ game }: { game: Standing }) {
  const legal = game.moves.map(({ word }) => word);
  const wordOf = (way: Way): string => wordOfWay(legal, way, 1, heldPiece.value);
  const look = (word: string): string => `${word === hinted() ? "hinted" : ""} ${legal.includes(word) ? "" : "illegal"}`;
  return (
    <div class="moves">
      <div class="pad">
        {(Object.keys(ARROWS) as Way[]).map((way) => (
          <Button class={look(wordOf(way))} style={{ gridArea: way }} icon={ARROWS[way]} label={way} onClick={() => go(way)} />
        ))}
      </div>
      <div class="others">
        {otherMoves(game, heldPiece.value).map((move, index) => (
          <Button key={move.word} class={look(move.word)} data-move={move.word} onClick={() => makeMove(() => move.word)}>
            {index < NUMBERED_MOVES && <kbd>{index + 1}</kbd>}
            {labelOf(move)}
          </Button>
        ))}
      </div>
    </div>
  );
}

function Movers({ pieces }: { pieces: string[] }) {
  return (
    <div class="segments movers" role="group" aria-label="What the arrows move" title="What the arrows move (N)">
      {[null, ...pieces].map((piece) => (
        <Button aria-pressed={heldPiece.value === piece} onClick={() => (heldPiece.value = piece)}>{piece ?? "Body"}</Button>
      ))}
    </div>
  );
}

export function GamePanel() {
  const game = standing.value;
  if (gameProblem.value) return <section class="game"><ProblemStatus problem={gameProblem.value} /></section>;
  if (!game) return <section class="game"><Status kind="searching" headline="Setting up…" /></section>;
  const isFresh = game.history.length === 0;
  return (
    <section class="game" aria-label="The game">
      <GameStatus game={game} />
      <div class="row turns">
        <Button icon={Undo2} title="Undo (Z)" disabled={isFresh} onClick={undoMove}>Undo</Button>
        <Button icon={RotateCcw} title="Restart (R)" disabled={isFresh} onClick={restart}>Restart</Button>
        {!game.won && <Button icon={Lightbulb} title="Hint (H)" onClick={askForHint}>Hint</Button>}
        {game.won && <Button icon={Pencil} onClick={() => (mode.value = "draw")}>Edit</Button>}
      </div>
      {!game.won && <Pad game={game} />}
      {!game.won && game.pieces.length > 0 && <Movers pieces={game.pieces} />}
      {game.holdings.length > 0 && <p class="row">{game.holdings.map((holding) => <span class="chip">{holding}</span>)}</p>}
    </section>
  );
}
