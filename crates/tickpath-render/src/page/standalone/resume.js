// Keeps what the reader has chosen when the page reloads itself. The tab's history holds it meanwhile, also while an
// error stands in for the plan.
/** @import { Player } from "../script/player.js" */
/** @import { Replay } from "../script/replay.js" */

/**
 * @param {Replay} replay
 * @param {Player} player
 */
function choicesOf({ view: { scale, left, top, isFitted }, speed }, player) {
  return {
    view: { scale, left, top, isFitted },
    moment: player.instant.moment,
    isPlaying: player.isPlaying,
    speed,
    isDark: document.documentElement.classList.contains("dark"),
    agent: player.shown.mover.name,
  };
}

/** @type {(replay: Replay, player: Player, kept: ReturnType<typeof choicesOf>) => void} */
function resume(replay, { shown: { moments } }, kept) {
  replay.setTheme(kept.isDark);
  replay.speed = kept.speed;
  replay.choose(kept.agent);
  // Steps that take no time share a tick.
  const [keptTick, keptStep] = kept.moment;
  const exact = moments.findIndex(([tick, ended]) => tick === keptTick && ended === keptStep);
  replay.pauseAt(exact >= 0 ? exact : moments.findLastIndex(([tick]) => tick <= keptTick));
  if (kept.isPlaying) replay.playOrPause();
  Object.assign(replay.view, kept.view).refit();
}

/** @param {Replay} replay */
export function keepChoices(replay) {
  addEventListener("tickpath-reload", () => replay.player && history.replaceState(choicesOf(replay, replay.player), ""));
  if (!history.state || !replay.player) return;
  resume(replay, replay.player, history.state);
  history.replaceState(null, "");
}
