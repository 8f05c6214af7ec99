// Keeps what the reader has chosen when the page reloads itself. The tab's history holds it meanwhile, also while an
// error stands in for the plan.
/* global element, scene, view, speed, position, playedAt, pauseAt, playOrPause, setTheme */

function choices() {
  const { scale, left, top, isFitted } = view;
  return {
    view: { scale, left, top, isFitted },
    moment: scene.moments[Math.floor(position)],
    isPlaying: playedAt !== null,
    speed: speed.value,
    isDark: document.documentElement.classList.contains("dark"),
    agent: scene.crew?.members[scene.crew.picked].name,
  };
}

/** @param {string | undefined} name */
function chooseAgent(name) {
  const number = scene.crew?.members.findIndex((member) => member.name === name) ?? -1;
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
  const exact = scene.moments.findIndex(([tick, ended]) => tick === keptTick && ended === keptStep);
  pauseAt(exact >= 0 ? exact : scene.moments.findLastIndex(([tick]) => tick <= keptTick));
  if (kept.isPlaying) playOrPause();
  Object.assign(view, kept.view);
  if (view.isFitted) view.fit();
}

addEventListener("tickpath-reload", () => history.replaceState(choices(), ""));
if (history.state) {
  resume(history.state);
  history.replaceState(null, "");
}
