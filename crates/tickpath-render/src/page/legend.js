// Says what each symbol on the map means.
/* global element, make, scene */

/** @param {Prop["kind"]} kind */
const hasProp = (kind) => scene.props.fixed.some((prop) => prop.kind === kind);

/** @type {[unknown, string, string, string][]} Whether each thing is in the scene, its colour, symbol and name. */
const legend = [
  [true, "body", "■", "body"],
  [scene.crew, "key1", "■◯", "another agent and its goal; click one to pick it out"],
  [scene.steps.length > 1, "trail", "━", "trail"],
  [scene.turns.length, "swept", "■", "swept by a turn"],
  [scene.reachable, "swept", "■", "where the body can go"],
  [scene.goal.runs.length, "goal", "◯", "goal"],
  [scene.items.some((item) => !item.key), "treasure", "◆", "item"],
  [scene.items.some((item) => item.taken), "faint", "①", "order of pick-ups"],
  [scene.locks.length, "key0", "●■", "key and lock"],
  [scene.gates.length, "gate", "■□", "gate, shut and open"],
  [scene.guards.length, "guard", "●", "guard"],
  [scene.views.length, "route", "■", "seen by a guard"],
  [hasProp("ice"), "trail", "░", "ice"],
  [hasProp("belt"), "lane", "❯", "belt"],
  [hasProp("portal"), "key0", "◎", "portal, thin where it only ends"],
  [hasProp("switch") || hasProp("plate"), "key0", "□■", "switch or plate, off and on"],
  [hasProp("barrier"), "key0", "▥", "barrier of that colour"],
  [hasProp("toll"), "key0", "●◘", "token and toll"],
  [scene.props.crates.length, "text", "⊠", "crate"],
  [hasProp("target"), "goal", "✕", "crate's target"],
  [scene.needless.runs.length, "text", "⊘", "needless"],
  [scene.doors, "faint", "▸", "door"],
  [scene.avoided.runs.length, "faint", "╱", "barred to some facings"],
  [scene.shades, "cost3", "■", "slower floor"],
  [scene.speedLimits.length, "limit", "▧", "speed limit, wider stripes where slower"],
  [scene.lanes.length, "lane", "→", "one-way lane"],
  [scene.target.runs.length, "guard", "◯", "out of reach"],
  [scene.blame, "guard", "✕", "cell to blame"],
];
for (const [, colour, symbol, name] of legend.filter(([isThere]) => isThere)) {
  const mark = make("span", symbol);
  mark.style.color = `var(--${colour})`;
  element("legend").append(make("li", mark, name));
}
