// Matches keys and swipes to the words of legal moves, and puts those words plainly.
import type { Position } from "../engine/protocol.js";
import { type Cell, type Way, WAYS } from "../level/cells.js";

/** Clockwise from east, an eighth of a turn apart. */
const ARROWS = "→↘↓↙←↖↑↗";

/** A word of a move has no spaces. */
const spelled = (name: string): string => name.replace(/\s/g, "_");

/** The name of a move, without where it ends. */
const nameIn = (word: string): string => word.replace(/@[^:]*$/, "");

/** The longest legal move that goes no further than was asked. With none, one that the engine will refuse, and say why. */
export function wordOfWay(legal: string[], way: Way, cells: number, piece: string | null): string {
  const plain = piece === null ? way : `${spelled(piece)}:${way}`;
  for (let length = cells; length > 1; length--) {
    if (legal.includes(`${plain}:${length}`)) return `${plain}:${length}`;
  }
  // A body's own moves may be called `roll-east`, or the like.
  const isOwnMove = (word: string): boolean => piece === null && !word.includes(":") && nameIn(word).split(/[-_]/).includes(way);
  return legal.find((word) => word === plain) ?? legal.find(isOwnMove) ?? plain;
}

/** The first legal move of a name, such as `turn-left` or `collect`. */
export function wordNamed({ moves }: Position, name: string): string {
  return moves.find(({ word }) => nameIn(word).split(":")[0] === name)?.word ?? name;
}

export const isOfPiece = (word: string, piece: string): boolean => word.startsWith(`${spelled(piece)}:`);

function arrowOf([right, down]: Cell): string {
  const eighths = Math.round((Math.atan2(down, right) / (2 * Math.PI)) * ARROWS.length);
  return right === 0 && down === 0 ? "" : ARROWS.at(eighths)!;
}

/** As in `turn left ↗`, or `A east ×3`. */
export function labelOf({ word, shift }: Position["moves"][number]): string {
  const words = nameIn(word).replace(/:(\d+)$/, " ×$1").replace(/[-_:]/g, " ");
  return shift ? `${words} ${arrowOf(shift)}`.trim() : words;
}

/** The legal moves that no arrow makes: those of the piece that is held, or else of the body. */
export function otherMoves({ moves, pieces }: Position, piece: string | null): Position["moves"] {
  const legal = moves.map(({ word }) => word);
  const ofArrows = (Object.keys(WAYS) as Way[]).map((way) => wordOfWay(legal, way, 1, piece));
  const isOffered = (word: string): boolean => (piece === null ? !pieces.some((own) => isOfPiece(word, own)) : isOfPiece(word, piece));
  return moves.filter(({ word }) => isOffered(word) && !ofArrows.includes(word));
}
