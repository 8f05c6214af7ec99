// The marks of dead states, which a display list tells from others only by their words.
import type { DisplayList } from "../engine/protocol.js";

const HOVER = /of the states here are dead$/;
const LEGEND = /^dead states/;

export const hasDeadStates = ({ legend }: DisplayList): boolean => legend.some(({ text }) => LEGEND.test(text));

export function withoutDeadStates(list: DisplayList): DisplayList {
  if (!hasDeadStates(list)) return list;
  const isDead = (look: number): boolean => HOVER.test(list.looks[look]?.hover ?? "");
  return {
    ...list,
    layers: list.layers.map((marks) => marks.filter(({ looks }) => !looks.values.some(isDead))),
    legend: list.legend.filter(({ text }) => !LEGEND.test(text)),
  };
}
