// Keeps what the reader has chosen when the page reloads itself. The tab's history holds it meanwhile, also while an
// error stands in for the plan.
/* global element, list, moments, picked, view, speed, position, playedAt, pauseAt, playOrPause, setTheme */

function choices() {
  const { scale, left, top, isFitted } = view;
  return {
    view: { scale, left, top, isFitted },
    moment: moments[Math.floor(position)],
    isPlaying: playedAt !== null,
    speed: speed.value,
    isDark: document.documentElement.classList.contains("dark"),
    agent: picked().name,
  };
}

/** @param {string | null} name */
function chooseAgent(name) {
  const number = list.movers.findIndex((mover) => mover.name === name);
  if (number < 0) return;
  Object.assign(element("agent"), { selectedIndex: number }).dispatchEvent(new Event("change"));
}

/** @param {ReturnType<typeof choices>} kept */
function resume(kept) {
  setTheme(kept.isDark);
  speed.value = kept.speed;
  chooseAgent(kept.agent);
  // Steps that take no time share a tick.
  const [keptTick, keptStep] = kept.moment;
  const exact = moments.findIndex(([tick, ended]) => tick === keptTick && ended === keptStep);
  pauseAt(exact >= 0 ? exact : moments.findLastIndex(([tick]) => tick <= keptTick));
  if (kept.isPlaying) playOrPause();
  Object.assign(view, kept.view);
  if (view.isFitted) view.fit();
}

addEventListener("tickpath-reload", () => history.replaceState(choices(), ""));
if (history.state) {
  resume(history.state);
  history.replaceState(null, "");
}
