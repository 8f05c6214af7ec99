// Paints one moment of the scene. Lengths are in cells.
/* global scene, canvas, view, valueAt, cellsOf, covers, groundAt, wallsAcross, doorAt, centreOf, currentStep */
/* global hatchSpeedLimits, laneArrows, stanceOf, stancesAlong, placed, isShut, drawProps, drawCrates, drawNeedless, drawCrewGoals, drawCrew */
/* exported draw */

const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
/** The ground is the dearest part to paint, so it is kept until the view or the colours change. */
const ground = { canvas: document.createElement("canvas"), paintedFor: "", arrows: /** @type {{ cell: Point, way: Point }[]} */ ([]) };
const style = getComputedStyle(document.documentElement);
/** @type {Map<string, string>} */
const inks = new Map();
/** The cells that a symbol takes up: more than one where cells are too small to see. */
let unit = 1;

/** @param {string} name */
function ink(name) {
  if (!inks.has(name)) inks.set(name, style.getPropertyValue(`--${name}`).trim());
  return inks.get(name) ?? "";
}

/** @param {Key | null} key */
const keyInk = (key) => (key ? `key${key[1] % 4}` : "faint");

/**
 * Fills a path or, given a width, strokes it.
 * @param {string} name
 * @param {() => void} trace
 */
function paint(name, trace, width = 0) {
  pen.beginPath();
  trace();
  pen.fillStyle = pen.strokeStyle = ink(name);
  pen.lineWidth = width * unit;
  if (width > 0) pen.stroke();
  else pen.fill();
}

/** @type {(region: Region, at?: Point) => void} */
const boxes = (region, [x, y] = [0, 0]) => region.runs.forEach((run) => pen.rect(x + run.from, y + run.y, run.to - run.from, 1));

/** @type {(points: number[][]) => void} */
const lines = (points) => points.forEach(([x, y], i) => (i === 0 ? pen.moveTo(x, y) : pen.lineTo(x, y)));

/** @type {(cell: number[]) => Point} */
const middle = ([x, y]) => [x + 0.5, y + 0.5];

/** @type {(centre: Point, radius: number) => void} */
function circle([x, y], radius) {
  pen.moveTo(x + radius * unit, y);
  pen.arc(x, y, radius * unit, 0, 2 * Math.PI);
}

/** @type {(tip: Point, way: Point, size: number) => void} */
function arrowhead([x, y], [dx, dy], size) {
  lines([[x, y], [x - size * (dx + 0.8 * dy), y - size * (dy - 0.8 * dx)], [x - size * (dx - 0.8 * dy), y - size * (dy + 0.8 * dx)]]);
}

/** @type {(region: Region, at?: Point) => void} The edges that are between a cell of the region and one outside it. */
function outline(region, [left, top] = [0, 0]) {
  const cells = cellsOf(region, 20000);
  const inside = new Set(cells.map(([x, y]) => y * 65536 + x));
  for (const [x, y] of cells) {
    for (const side of [0, 1]) {
      if (!inside.has(y * 65536 + x + 2 * side - 1)) lines([[left + x + side, top + y], [left + x + side, top + y + 1]]);
      if (!inside.has((y + 2 * side - 1) * 65536 + x)) lines([[left + x, top + y + side], [left + x + 1, top + y + side]]);
    }
  }
}

/** @type {(name: string, text: string, centre: Point, size?: number) => void} */
function label(name, text, [x, y], size = 1) {
  pen.save();
  pen.transform((size * unit) / 22, 0, 0, (size * unit) / 22, x, y);
  pen.fillStyle = ink(name);
  pen.fillText(text, 0, 4.5);
  pen.restore();
}

/**
 * For each pixel along an axis, its first cell and the one after its last. They are equal off the map.
 * @param {number} pixels
 * @param {number} edge The pixel at which the map begins.
 * @param {number} cells
 */
function cellSpans(pixels, edge, cells) {
  return Array.from({ length: pixels }, (_, pixel) => {
    const first = Math.floor((pixel - edge) / view.scale);
    const end = Math.max(Math.floor((pixel + 1 - edge) / view.scale), first + 1);
    return [first, end].map((cell) => Math.min(Math.max(cell, 0), cells));
  });
}

/** Paints the ground pixel by pixel. A wall wins any pixel that it shares, so no thin wall is lost. */
function paintGround() {
  const [width, height] = [Math.max(canvas.clientWidth, 1), Math.max(canvas.clientHeight, 1)];
  const names = ["floor", "cost1", "cost2", "cost3", "wall", "swept", "grid", "limit"];
  const bytes = names.flatMap((name) => [...[1, 3, 5].map((i) => parseInt(ink(name).slice(i, i + 2), 16)), 255]);
  const colours = new Uint32Array(new Uint8Array(bytes).buffer);
  const image = new ImageData(width, height);
  const pixels = new Uint32Array(image.data.buffer);
  const [wall, gridLine] = ["wall", "grid"].map((name) => names.indexOf(name));
  const columns = cellSpans(width, view.left, scene.size[0]);
  const rows = cellSpans(height, view.top, scene.size[1]);
  const hasGrid = view.scale >= 8;
  rows.forEach(([top, bottom], y) => {
    if (top === bottom) return;
    const startsRow = bottom !== rows[y - 1]?.[1];
    if (!startsRow && bottom === rows[y - 2]?.[1]) return void pixels.copyWithin(y * width, (y - 1) * width, y * width);
    const hasWall = wallsAcross(top, bottom);
    for (let x = 0; x < width; x++) {
      const [from, to] = columns[x];
      if (from === to) continue;
      const isLine = hasGrid && (startsRow || to !== columns[x - 1]?.[1]);
      pixels[y * width + x] = colours[hasWall(from, to) ? wall : isLine ? gridLine : groundAt(from, top)];
    }
  });
  hatchSpeedLimits(pixels, width, { stripe: colours[names.indexOf("limit")], wall: colours[wall] });
  Object.assign(ground.canvas, { width, height });
  ground.canvas.getContext("2d")?.putImageData(image, 0, 0);
}

/** Arrows with a shaft, which a door's have not. */
function drawLanes() {
  /** @type {(arrow: { cell: Point, way: Point }, units: number) => Point} */
  const along = ({ cell: [x, y], way }, units) => middle([x + units * unit * way[0], y + units * unit * way[1]]);
  paint("lane", () => ground.arrows.forEach((arrow) => lines([along(arrow, -0.36), along(arrow, 0.1)])), 0.09);
  paint("lane", () => ground.arrows.forEach((arrow) => arrowhead(along(arrow, 0.4), arrow.way, 0.32 * unit)));
}

/**
 * Doors go on top of all that stands on their cells, with a rim that sets them off from it.
 * @param {Moment} moment
 */
function drawDoors([tick, ended]) {
  if (!scene.doors || view.scale < 7) return;
  /** @type {Point[]} */
  const ways = [[0, -1], [1, 0], [0, 1], [-1, 0]];
  /** @type {(name: string, cells: Point[]) => void} */
  const arrows = (name, cells) => {
    const trace = () => {
      for (const [x, y] of cells) {
        const way = ways[doorAt(x, y, tick)];
        if (!way) continue;
        arrowhead([x + 0.5 + 0.46 * way[0], y + 0.5 + 0.46 * way[1]], way, 0.22);
        pen.closePath();
      }
    };
    paint("floor", trace, 0.07 / unit);
    paint(name, trace);
  };
  const [left, top] = [view.left, view.top].map((edge) => Math.max(Math.floor(-edge / view.scale), 0));
  const right = Math.min(left + canvas.clientWidth / view.scale + 1, scene.size[0]);
  const bottom = Math.min(top + canvas.clientHeight / view.scale + 1, scene.size[1]);
  for (let y = top; y < bottom; y++) arrows("faint", cellsOf({ runs: [{ y, from: left, to: right }] }, Infinity));
  // The doors that the body has to leave by stand out.
  const { at, facing } = scene.steps[ended];
  arrows("text", cellsOf(scene.facings[facing].shape, 256).map(([x, y]) => [at[0] + x, at[1] + y]));
}

/** @param {Moment} moment */
function drawBarriers([tick, ended]) {
  for (const gate of scene.gates) {
    if (isShut(gate, tick)) {
      paint("gate", () => boxes(gate.cells));
      paint("floor", () => gate.cells.runs.forEach((run) => pen.rect(run.from + 0.2, run.y + 0.43, run.to - run.from - 0.4, 0.14)));
    } else {
      paint("gate", () => outline(gate.cells), 0.07);
    }
  }
  for (const lock of scene.locks) {
    const isOpen = lock.opened !== null && lock.opened <= ended;
    paint(keyInk(lock.key), () => (isOpen ? outline : boxes)(lock.cells), isOpen ? 0.07 : 0);
    for (const cell of cellsOf(lock.cells, unit > 1 ? 1 : 256)) {
      label(isOpen ? "faint" : "letter", lock.key?.[0].toUpperCase() ?? "?", middle(cell));
    }
  }
}

/**
 * Items go on top of the body, and are smaller there so that both are seen. Each leaves its number after the step that takes it.
 * @param {number} ended
 */
function drawItems(ended) {
  const { at, facing } = scene.steps[ended];
  for (const item of scene.items) {
    for (const cell of cellsOf(item.cells, 256)) {
      const [x, y] = middle(cell);
      const size = covers(scene.facings[facing].shape, cell, at) ? 0.62 : 1;
      const reach = 0.38 * size * unit;
      const diamond = () => lines([[x + reach, y], [x, y + reach], [x - reach, y], [x, y - reach], [x + reach, y]]);
      if (item.taken && item.taken[0] < ended) {
        paint("panel", () => circle([x, y], 0.36 * size));
        paint("faint", () => circle([x, y], 0.36 * size), 0.04);
        label("faint", String(item.taken[1]), [x, y], size);
      } else if (item.key) {
        paint(keyInk(item.key), () => circle([x, y], 0.4 * size));
        label("letter", item.key[0], [x, y], size);
      } else {
        paint(item.required ? "treasure" : "floor", diamond);
        paint("text", diamond, 0.05 * size);
      }
    }
  }
}

/** The rim keeps the goal in sight on the body and among walls. */
function drawGoal() {
  const cells = cellsOf(scene.goal, 2);
  const trace = () => (cells.length === 1 ? circle(middle(cells[0]), 0.36) : outline(scene.goal));
  paint("floor", trace, 0.2);
  paint("goal", trace, 0.13);
}

/**
 * Draws the body this far from the end of one step to the end of the next.
 * @param {number} ended
 * @param {number} part
 */
function drawBody(ended, part) {
  const [step, next] = [scene.steps[ended], scene.steps[ended + 1] ?? scene.steps[ended]];
  const { shape, size, front } = scene.facings[step.facing];
  pen.save();
  pen.translate(...step.at);
  if (next.jumps) {
    pen.globalAlpha = 1 - part;
  } else if (next.turn === null) {
    pen.translate((centreOf(next)[0] - centreOf(step)[0]) * part, (centreOf(next)[1] - centreOf(step)[1]) * part);
  } else {
    const { pivot, clockwise } = scene.turns[next.turn];
    pen.translate(...pivot);
    pen.rotate((clockwise ? part : -part) * (Math.PI / 2));
    pen.translate(-pivot[0], -pivot[1]);
  }
  paint("body", () => boxes(shape));
  if (Math.max(...size) < 0.8 * unit) {
    paint("body", () => circle([size[0] / 2, size[1] / 2], 0.4));
  } else if (front) {
    const [[x, y], way] = front;
    paint("floor", () => arrowhead([x + 0.5 + 0.4 * way[0], y + 0.5 + 0.4 * way[1]], way, 0.3 * unit));
  }
  pen.restore();
}

/**
 * Draws a vehicle this far from the end of one step to the end of the next, with where it began and its trail.
 * @param {Vehicle} vehicle
 * @param {number} ended
 * @param {number} part
 */
function drawVehicle(vehicle, ended, part) {
  const start = stanceOf(scene.steps[0]);
  paint("trail", () => lines(placed(vehicle.outline, start)), 0.08);
  paint("trail", () => lines(placed(vehicle.arrow, start)));
  // A long trail keeps the curves of its latest steps only, to keep the playing smooth.
  const firstCurved = ended - 2000;
  const behind = scene.steps.slice(0, ended + 1).flatMap((step, i) => [...(i > firstCurved ? stancesAlong(i, 1) : []), stanceOf(step)]);
  const way = part > 0 ? behind.concat(stancesAlong(ended + 1, part)) : behind;
  paint("trail", () => lines(way.map((stance) => stance.centre)), 0.16);
  const stance = way[way.length - 1];
  paint("body", () => lines(placed(vehicle.outline, stance)));
  if (vehicle.length < 0.8 * unit) paint("body", () => circle(stance.centre, 0.4));
  else paint("floor", () => lines(placed(vehicle.arrow, stance)));
}

/**
 * Draws where a body on the grid began, its trail, and where the current step takes it.
 * @param {number} ended
 * @param {number} current
 */
function drawTrail(ended, current) {
  /** @type {(step: Step) => void} */
  const outlineAt = (step) => outline(scene.facings[step.facing].shape, step.at);
  paint("trail", () => outlineAt(scene.steps[0]), 0.08);
  // A trail of more points than this is thinned, to keep the playing smooth.
  const every = Math.ceil(ended / 20000);
  const behind = scene.steps.filter((_, i) => i === ended || (i < ended && i % every === 0));
  paint("trail", () => behind.forEach((step) => (step.jumps ? pen.moveTo(...centreOf(step)) : pen.lineTo(...centreOf(step)))), 0.16);
  if (current > ended) paint("body", () => outlineAt(scene.steps[current]), 0.05);
}

/** @type {(tick: number, next: number, part: number) => void} */
function drawGuards(tick, next, part) {
  const radius = scene.guards.length <= 100 ? 0.36 : 0.36 / unit;
  for (const guard of scene.guards) {
    const [[x, y], [toX, toY]] = [valueAt(guard.at, tick), valueAt(guard.at, next)];
    const glide = next === tick + 1 && Math.abs(toX - x) + Math.abs(toY - y) === 1 ? part : 0;
    paint("guard", () => circle(middle([x + (toX - x) * glide, y + (toY - y) * glide]), radius));
  }
}

function drawFailure() {
  cellsOf(scene.target, 1).forEach((cell) => paint("guard", () => circle(middle(cell), 0.58), 0.1));
  if (!scene.blame) return;
  const [[x, y], arm] = [middle(scene.blame), 0.3 * unit];
  const cross = () => [arm, -arm].forEach((rise) => lines([[x - arm, y - rise], [x + arm, y + rise]]));
  paint("floor", cross, 0.3);
  paint("guard", cross, 0.16);
}

/**
 * Paints a moment, and `part` of the way on to the next.
 * @param {number} index
 * @param {number} part
 */
function draw(index, part) {
  const ratio = devicePixelRatio;
  const paintedFor = String([view.scale, view.left, view.top, canvas.clientWidth, canvas.clientHeight, ratio, document.documentElement.className]);
  if (ground.paintedFor !== paintedFor) {
    ground.paintedFor = paintedFor;
    inks.clear();
    Object.assign(canvas, { width: canvas.clientWidth * ratio, height: canvas.clientHeight * ratio });
    paintGround();
    ground.arrows = laneArrows();
  }
  pen.setTransform(ratio, 0, 0, ratio, 0, 0);
  Object.assign(pen, { imageSmoothingEnabled: false, lineCap: "round", lineJoin: "round", textAlign: "center" });
  pen.font = "bold 13px system-ui, sans-serif";
  pen.clearRect(0, 0, canvas.clientWidth, canvas.clientHeight);
  pen.drawImage(ground.canvas, 0, 0);
  pen.transform(view.scale, 0, 0, view.scale, view.left, view.top);
  unit = Math.max(14 / view.scale, 1);

  const [moment, next] = [scene.moments[index], scene.moments[index + 1] ?? scene.moments[index]];
  const [tick, ended] = moment;
  const current = currentStep(part > 0 ? next : moment);
  const step = scene.steps[current];
  const turn = step.turn === null ? null : { ...scene.turns[step.turn], at: scene.steps[current - 1].at };
  paint("wall", () => pen.rect(0, 0, ...scene.size), 1.5 / view.scale / unit);
  drawProps(moment);
  if (turn) paint("swept", () => boxes(turn.swept, turn.at));
  if (scene.guards.length <= 100) paint("route", () => scene.guards.forEach((guard) => lines(guard.route.map(middle))), 0.09);
  const avoided = cellsOf(scene.avoided, unit > 2 ? 0 : 20000);
  paint("faint", () => avoided.forEach(([x, y]) => lines([[x + 0.2, y + 0.8], [x + 0.8, y + 0.2]])), 0.06);
  drawLanes();
  drawBarriers(moment);
  drawCrewGoals();
  const begins = scene.steps[ended].tick;
  const progress = current > ended ? (tick + (next[0] - tick) * part - begins) / (step.tick - begins) : 0;
  if (scene.vehicle) {
    drawVehicle(scene.vehicle, ended, progress);
  } else {
    drawTrail(ended, current);
    drawBody(ended, part > 0 ? progress : 0);
  }
  drawCrates(ended, part > 0 ? progress : 0);
  const time = tick + (next[0] - tick) * part;
  drawCrew(time, part > 0 || scene.vehicle ? time : begins);
  drawItems(ended);
  if (turn) {
    paint("text", () => circle([turn.at[0] + turn.pivot[0], turn.at[1] + turn.pivot[1]], 0.14));
    paint("floor", () => circle([turn.at[0] + turn.pivot[0], turn.at[1] + turn.pivot[1]], 0.08));
  }
  drawGoal();
  drawGuards(tick, next[0], part);
  drawDoors(moment);
  drawNeedless();
  drawFailure();
}
