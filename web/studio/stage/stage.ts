// Puts the right display list on the map: a game, an answer, or the bare drawing.
import { computed, effect, signal, untracked } from "@preact/signals";

import type { DisplayList, Solution } from "../engine/protocol.js";
import { Replay } from "../painter.js";
import { answer } from "../state/answer.js";
import { isFleet, standing } from "../state/game.js";
import { session, sketch } from "../state/level.js";
import { applyTheme } from "../state/theme.js";
import { chosenPlay, marksDeadStates, marksFindings, mode, select, selected } from "../state/tools.js";
import { withoutDeadStates } from "./dead-states.js";
import { listenForKeys } from "./keyboard.js";
import { overlayOf } from "./overlay.js";
import { listenForStrokes } from "./strokes.js";
import { listenForSwipes } from "./swipes.js";

/** The name that an analysis gives to the play of the fastest plan. */
export const THE_ANSWER = "the answer";
/** The longest that a move of a game takes to show, with all that it forces. */
const SECONDS_OF_A_MOVE = { least: 0.1, perMoment: 0.04, most: 0.6 };

export const replay = signal<Replay | null>(null);
export const isWatching = signal(false);

const answerList = computed((): DisplayList | undefined => {
  const plays = new Map(answer.value?.findings?.plays);
  const marked = marksFindings.value ? plays.get(THE_ANSWER) : undefined;
  const list = plays.get(chosenPlay.value ?? "") ?? marked ?? answer.value?.solution?.list;
  return list && !marksDeadStates.value ? withoutDeadStates(list) : list;
});

/** A game must not give its answer away. A fleet is only watched. */
export const showsAnswer = computed(() => mode.value === "draw" || isFleet.value);

export const shownList = computed(() => (showsAnswer.value ? answerList.value : standing.value?.list) ?? sketch.value?.list);

function showGame(own: Replay, list: DisplayList, playFrom: number | undefined): void {
  const { least, perMoment, most } = SECONDS_OF_A_MOVE;
  const seconds = Math.min(least + perMoment * (list.timeline.moments.length - (playFrom ?? 0)), most);
  own.show(list, { at: "end", playFrom, seconds });
}

function followTheLists(own: Replay): void {
  let last: { session?: number; solution?: Solution; play?: string | null } = {};

  function show(list: DisplayList, isPlayMode: boolean): void {
    const now = { session: session.value, solution: answer.value?.solution, play: chosenPlay.value };
    const isSamePlay = now.solution !== undefined && now.solution === last.solution && now.play === last.play;
    const isAskedFor = list === answerList.value && (isPlayMode || (now.play !== null && !isSamePlay));
    if (now.session !== last.session) own.view.isFitted = true;
    last = standing.value ? { session: now.session } : now;

    if (standing.value) return showGame(own, list, standing.value.newFrom);
    if (isAskedFor) return own.show(list, { playFrom: 0 });
    // The findings only add marks to the plan, so whoever is watching it is not sent back.
    const { position = 0, isPlaying = false } = (isSamePlay && own.player) || {};
    own.show(list, isPlaying ? { playFrom: position } : { at: position });
  }

  effect(() => {
    const [list, isPlayMode] = [shownList.value, mode.value === "play"];
    if (list) untracked(() => show(list, isPlayMode));
  });
}

/** The agent that is picked out on the map is the one whose form is open, and which a new start or goal is for. */
function followTheAgent(own: Replay, root: HTMLElement): void {
  effect(() => {
    const [table, number] = selected.value ?? [];
    const name = table === "agent" ? shownList.value?.movers[Number(number)]?.name : undefined;
    if (name) own.choose(name);
  });
  const choice = root.querySelector<HTMLSelectElement>("#agent")!;
  choice.addEventListener("change", () => select(["agent", choice.selectedIndex]));
}

/** `root` holds the elements that a `Replay` works. */
export function setStage(root: HTMLElement): void {
  const own = new Replay(root);
  own.speed = 1;
  applyTheme();
  const overlay = overlayOf(own);
  own.overlay = (pen) => {
    overlay(pen);
    isWatching.value = own.player?.isPlaying ?? false;
  };
  listenForStrokes(own);
  listenForSwipes(own);
  listenForKeys(own);
  followTheLists(own);
  followTheAgent(own, root);
  replay.value = own;
  // For the tests, and for the console.
  Object.assign(globalThis, { replay: own });
}
