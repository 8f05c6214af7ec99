// Above the map: what the brush does, and its choices.
import { ArrowDown, ArrowLeft, ArrowRight, ArrowUp, Minus, Plus, RectangleHorizontal, SlidersHorizontal } from "lucide";

import type { Options } from "../brushes/brush.js";
import { KNOWN } from "../brushes/known.js";
import { resizer } from "../brushes/pointing.js";
import { nameOfTable } from "../brushes/wants.js";
import { type Box, boxOfSize, type Cell, sizeOf, type Way } from "../level/cells.js";
import { LONGEST_SIDE } from "../level/drawing.js";
import { resize } from "../level/reshape.js";
import { keyLetters } from "../level/symbols.js";
import { draft, edit, keys } from "../state/level.js";
import { tell } from "../state/notices.js";
import { brush, choose, fillsRectangles, options, select, selected } from "../state/tools.js";
import { Button } from "./controls.js";
import { revealForm } from "./parts.js";
import { forThePointer } from "./touch.js";

export const ARROWS = { north: ArrowUp, west: ArrowLeft, east: ArrowRight, south: ArrowDown };
const COSTS = [2, 3, 4, 5, 9];
/** The corner and the axis of each side, and the way in which it grows. */
const SIDES = { Left: ["from", 0, -1], Right: ["to", 0, 1], Top: ["from", 1, -1], Bottom: ["to", 1, 1] } as const;

function OptionChoice({ option }: { option: keyof Options }) {
  const values = { cost: COSTS, letter: draft.value ? keyLetters(draft.value) : [], way: Object.keys(ARROWS) }[option];
  return (
    <div class="segments" role="group" aria-label={option}>
      {values.map((value) => (
        <Button
          icon={option === "way" ? ARROWS[value as Way] : undefined}
          label={String(value)}
          aria-pressed={options.value[option] === value}
          onClick={() => choose({ [option]: value })}
        >
          {option === "way" ? undefined : value}
        </Button>
      ))}
    </div>
  );
}

function Resizer({ size }: { size: Cell }) {
  function reframe(corner: keyof Box, axis: number, by: number): void {
    const box = boxOfSize(size);
    box[corner][axis] += by;
    const side = sizeOf(box)[axis];
    if (Number.isInteger(side) && side >= 1 && side <= Math.max(LONGEST_SIDE, size[axis])) edit((own) => resize(own, box));
    else tell(`A side has from 1 to ${LONGEST_SIDE} cells.`);
  }

  const length = (label: string, axis: number) => (
    <input
      type="number"
      aria-label={label}
      min={1}
      value={size[axis]}
      onChange={({ currentTarget }) => reframe("to", axis, currentTarget.valueAsNumber - size[axis])}
    />
  );
  return (
    <>
      <span class="row">{length("Width", 0)}×{length("Height", 1)}</span>
      {Object.entries(SIDES).map(([name, [corner, axis, outward]]) => (
        <div class="segments" role="group" aria-label={name}>
          <Button icon={Minus} label={`Shrink the ${name.toLowerCase()}`} onClick={() => reframe(corner, axis, -outward)} />
          <span>{name}</span>
          <Button icon={Plus} label={`Grow the ${name.toLowerCase()}`} onClick={() => reframe(corner, axis, outward)} />
        </div>
      ))}
    </>
  );
}

/** The table that strokes have gone into. */
function Selection() {
  const table = selected.value;
  if (!table?.length || !keys.value) return null;
  const goesOn = KNOWN[brush.value.id]?.joins === "anywhere" && brush.value.id.startsWith(`${table[0]}.`);
  return (
    <>
      <Button icon={SlidersHorizontal} title="Open its form" onClick={() => revealForm(table)}>{nameOfTable(keys.value, table)}</Button>
      {goesOn && <Button icon={Plus} title="Begin another (Escape)" onClick={() => select(null)}>Another</Button>}
    </>
  );
}

export function BrushBar() {
  const held = brush.value;
  const size = draft.value?.drawing?.size;
  if (held === resizer && size) return <div class="brush-bar"><Resizer size={size} /></div>;
  return (
    <div class="brush-bar">
      <p><strong>{held.label}</strong> {forThePointer(held.hint)}</p>
      {held.option && <OptionChoice option={held.option} />}
      <Selection />
      {held.fills && (
        <Button
          icon={RectangleHorizontal}
          label="Fill rectangles (Shift)"
          aria-pressed={fillsRectangles.value}
          onClick={() => (fillsRectangles.value = !fillsRectangles.peek())}
        />
      )}
    </div>
  );
}
