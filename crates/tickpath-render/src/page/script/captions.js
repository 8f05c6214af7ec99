// The words around the map that last as long as a list does: its title, its verdict and its legend.
import { control, make, writeText } from "./dom.js";
/** @import { DisplayList } from "./types.js" */

/** @param {DisplayList["legend"][number]} meaning */
function legendEntry({ ink, symbol, text }) {
  const mark = make("span", symbol);
  mark.style.color = `var(--${ink})`;
  return make("li", mark, text);
}

/** @type {(root: ParentNode, list: DisplayList) => void} */
export function writeCaptions(root, list) {
  const verdict = control(root, "verdict", "p");
  writeText(control(root, "title", "h1"), list.title);
  writeText(verdict, list.verdict);
  verdict.classList.toggle("failed", list.hasFailed);
  control(root, "legend", "ul").replaceChildren(...list.legend.map(legendEntry));
}
