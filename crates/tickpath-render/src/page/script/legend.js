// Says what each symbol on the map means.
/* global element, make, list */

for (const { ink, symbol, text } of list.legend) {
  const mark = make("span", symbol);
  mark.style.color = `var(--${ink})`;
  element("legend").append(make("li", mark, text));
}
