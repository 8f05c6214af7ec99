// Makes and finds elements. Whatever is written here stays text.

/** @type {(tag: string, ...children: (Node | string)[]) => HTMLElement} */
export function make(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/**
 * The element with an id. If the host has left it out, one that is in no document stands in for it.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {ParentNode} root
 * @param {string} id
 * @param {Tag} tag
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function control(root, id, tag) {
  return root.querySelector(`#${id}`) ?? document.createElement(tag);
}

/**
 * Leaves a text alone if it is right already: replacing it under the pointer can lose a click.
 * @param {Element} element
 * @param {string} text
 */
export function writeText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @type {(number: number) => string} As in `1,000`. */
export const grouped = (number) => number.toLocaleString("en");
