// The list from which an agent is chosen.
/** @import { Shown } from "../list.js" */

/** @type {(choice: HTMLSelectElement, shown: Shown) => void} A lone body has no name, and needs no list. */
export function offerAgents(choice, { list, mover, picked }) {
  // An entry is the bare name, so that typing its first letters finds it.
  const names = mover.name === null ? [] : list.movers.map(({ name }) => name ?? "");
  const isOffered = choice.length === names.length && names.every((name, number) => choice.options[number].value === name);
  if (!isOffered) choice.replaceChildren(...names.map((name) => new Option(name, name)));
  choice.hidden = names.length === 0;
  choice.selectedIndex = picked;
}

/** @type {(shown: Shown, name: string | null) => number} Its number, or else that of the one that is picked out. */
export function agentNamed({ list, picked }, name) {
  const number = list.movers.findIndex((mover) => mover.name === name);
  return number < 0 ? picked : number;
}
