// Paints ice, belts, portals, switches, barriers, tokens, crates and sight, as `render/prop_marks.rs` does.
/* global scene, pen, unit, paint, boxes, lines, middle, circle, outline, label, cellsOf, covers, valueAt, isShut */
/* exported drawProps, drawCrates, drawNeedless */

/** A large place gets a symbol on no more of its cells than this. */
const MOST_SYMBOLS = 256;
const MOST_BELT_CELLS = 20000;

/** @type {(centre: Point, reach: number) => void} */
const square = ([x, y], reach) => pen.rect(x - reach * unit, y - reach * unit, 2 * reach * unit, 2 * reach * unit);

/** @type {(centre: Point, arm: number) => void} */
function saltire([x, y], arm) {
  for (const rise of [arm * unit, -arm * unit]) lines([[x - arm * unit, y - rise], [x + arm * unit, y + rise]]);
}

/** @param {Prop} belt */
function drawBelt({ cells, way: [dx, dy] }) {
  /** @type {(cell: Point, ahead: number, aside: number) => Point} */
  const near = ([x, y], ahead, aside) => middle([x + ahead * dx - aside * dy, y + ahead * dy + aside * dx]);
  const chevrons = () => cellsOf(cells, MOST_BELT_CELLS).forEach((cell) => lines([near(cell, -0.14, 0.28), near(cell, 0.14, 0), near(cell, -0.14, -0.28)]));
  paint("lane", chevrons, 0.12 / unit);
}

/** @type {(prop: Prop, centre: Point, isActive: boolean) => void} */
function drawSymbol({ kind, group }, centre, isActive) {
  const own = `key${group % 4}`;
  const [x, y] = centre;
  if (kind === "portal" || kind === "exit") {
    paint(own, () => circle(centre, 0.38), kind === "portal" ? 0.16 : 0.05);
    label("text", String(group), centre, 0.7);
  } else if (kind === "switch" || kind === "plate") {
    paint(own, () => square(centre, kind === "plate" ? 0.4 : 0.22), 0.1);
    if (isActive) paint(own, () => square(centre, kind === "plate" ? 0.4 : 0.22));
  } else if (kind === "barrier" && isActive) {
    paint("letter", () => [-0.22, 0, 0.22].forEach((aside) => lines([[x + aside, y - 0.34], [x + aside, y + 0.34]])), 0.06 / unit);
  } else if ((kind === "token" || kind === "toll") && isActive) {
    paint(kind === "token" ? own : "floor", () => circle(centre, 0.23));
    paint("text", () => circle(centre, 0.23), 0.06);
  } else if (kind === "target") {
    paint("goal", () => saltire(centre, 0.2), 0.12);
  }
}

/** @param {Moment} moment */
function drawProps([tick, ended]) {
  const [ice, others] = [true, false].map((isIce) => scene.props.fixed.filter((prop) => (prop.kind === "ice") === isIce));
  paint("ice", () => ice.forEach((prop) => boxes(prop.cells)));
  paint("sight", () => scene.views.forEach((seen) => isShut(seen, tick) && boxes(seen.cells)));
  for (const prop of others) {
    const isActive = valueAt(prop.active, ended);
    if (prop.kind === "barrier" || prop.kind === "toll") {
      paint(`key${prop.group % 4}`, () => (isActive ? boxes : outline)(prop.cells), isActive ? 0 : 0.07);
    }
    if (prop.kind === "belt") drawBelt(prop);
    else cellsOf(prop.cells, MOST_SYMBOLS).forEach((cell) => drawSymbol(prop, middle(cell), isActive));
  }
}

/** @type {(ended: number, part: number) => void} Draws them this far from the end of one step to the end of the next. */
function drawCrates(ended, part) {
  const targets = scene.props.fixed.find((prop) => prop.kind === "target");
  for (const track of scene.props.crates) {
    const [[x, y], [toX, toY]] = [valueAt(track, ended), valueAt(track, ended + 1)];
    const centre = middle([x + (toX - x) * part, y + (toY - y) * part]);
    const rim = targets && covers(targets.cells, [x, y]) ? "goal" : "text";
    paint("cost3", () => square(centre, 0.34));
    paint(rim, () => square(centre, 0.34), 0.07);
    paint(rim, () => saltire(centre, 0.3), 0.06);
  }
}

function drawNeedless() {
  for (const [x, y] of cellsOf(scene.needless, MOST_SYMBOLS).map(middle)) {
    const arm = 0.33 * unit;
    paint("text", () => circle([x, y], 0.47), 0.07);
    paint("text", () => lines([[x - arm, y + arm], [x + arm, y - arm]]), 0.07);
  }
}
