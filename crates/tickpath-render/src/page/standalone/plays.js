// Offers the plays of a level: each is a display list in the page. The end of the address says which is shown.
import { control } from "../script/dom.js";
/** @import { Replay } from "../script/replay.js" */

/** @type {(replay: Replay) => void} Shows one of them at once. */
export function offerPlays(replay) {
  const plays = /** @type {HTMLElement[]} */ (Array.from(document.querySelectorAll("script[data-name]")));
  const choice = control(document, "plays", "select");
  choice.append(...plays.map((play) => new Option(play.dataset.name)));
  choice.hidden = plays.length === 1;

  function showAddressed() {
    choice.selectedIndex = Math.max(plays.findIndex((_, number) => location.hash === `#${number}`), 0);
    replay.show(JSON.parse(plays[choice.selectedIndex].textContent ?? ""));
    replay.paintNow();
  }

  choice.addEventListener("change", () => {
    history.replaceState(null, "", `#${choice.selectedIndex}`);
    showAddressed();
  });
  addEventListener("hashchange", showAddressed);
  showAddressed();
}
