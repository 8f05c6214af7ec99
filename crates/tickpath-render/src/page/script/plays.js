// Offers the other plays of a level, if the page has any. The address says which is shown, so a switch is a reload.
/* global element, plays, playNumber, choices */

if (plays.length > 1) {
  const choice = /** @type {HTMLSelectElement} */ (element("plays"));
  choice.append(...plays.map((play) => new Option(play.dataset.name)));
  Object.assign(choice, { hidden: false, selectedIndex: playNumber });
  choice.addEventListener("change", () => {
    const fromTheStart = { ...choices(), moment: [0, 0], isPlaying: false };
    history.replaceState(fromTheStart, "", `#${choice.selectedIndex}`);
    location.reload();
  });
  addEventListener("hashchange", () => location.reload());
}
