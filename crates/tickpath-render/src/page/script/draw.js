// Paints the display list at an instant. Lengths are in cells.
/* global list, moments, canvas, view, ink, inks, paintGround, batchesOf, isDrawn, forgetStamps */
/* exported draw */

/** A symbol is at least so many pixels wide, and a name so many tall. */
const SYMBOL_PIXELS = 12;
const FONT_PIXELS = 13;
/** From the middle of a line of that font. */
const BASELINE = 4.5;
/** Names are written while there are no more movers in sight than this. */
const MOST_NAMES = 300;
/** The same where a cell has fewer pixels than a name is tall. */
const MOST_NAMES_BESIDE = 30;

const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
/** The ground is the dearest part to paint, so it is kept until the view or the colours change. */
const ground = { canvas: document.createElement("canvas"), paintedFor: "" };
/** The paths of regions, which are traced once. */
const traced = { fill: new WeakMap(), outline: new WeakMap() };

/** The cells that a symbol takes up. */
const symbolSize = () => Math.max(SYMBOL_PIXELS / view.scale, 1);

/** @type {(stroke: Stroke) => number} */
const scaleOf = ({ scale }) => ({ symbols: symbolSize(), cells: 1, pixels: 1 / view.scale })[scale];

/** @type {(stance: Stance, point: Point) => Point} Where on the map a point is that is given about a stance. */
function placed({ centre: [x, y], yaw }, [right, down]) {
  const [cos, sin] = [Math.cos(yaw), Math.sin(yaw)];
  return [x + right * cos + down * sin, y - right * sin + down * cos];
}

/** @type {(path: Path2D, points: Point[]) => void} */
const addLine = (path, points) => points.forEach(([x, y], i) => (i === 0 ? path.moveTo(x, y) : path.lineTo(x, y)));

/** @type {(path: Path2D, region: Region) => void} The lines between the cells of a region and those outside it. */
function addOutline(path, { runs }) {
  /** @type {Map<number, number[]>} For each line between two rows, where the runs on both sides begin and end. */
  const corners = new Map();
  for (const { y, from, to } of runs) {
    for (const x of [from, to]) addLine(path, [[x, y], [x, y + 1]]);
    for (const line of [y, y + 1]) {
      if (!corners.get(line)?.push(from, to)) corners.set(line, [from, to]);
    }
  }
  // Along such a line, an edge begins or ends at each corner.
  for (const [y, columns] of corners) {
    columns.sort((a, b) => a - b);
    for (let i = 0; i < columns.length; i += 2) addLine(path, [[columns[i], y], [columns[i + 1], y]]);
  }
}

/** @type {(region: Region, kind: "fill" | "outline") => Path2D} */
function pathOf(region, kind) {
  if (!traced[kind].has(region)) {
    const path = new Path2D();
    if (kind === "outline") addOutline(path, region);
    else region.runs.forEach(({ y, from, to }) => path.rect(from, y, to - from, 1));
    traced[kind].set(region, path);
  }
  return traced[kind].get(region);
}

/** @type {(path: Path2D, kind: "fill" | "outline", batch: Batch) => void} */
function addAreas(path, kind, { look, areas, spots }) {
  areas.forEach((cells) => path.addPath(pathOf(cells, kind)));
  if (!look.cells) return;
  const [cells, corner] = look.cells;
  for (const spot of spots) {
    const [cos, sin] = [Math.cos(spot.yaw), Math.sin(spot.yaw)];
    const [e, f] = placed(spot, corner);
    path.addPath(pathOf(cells, kind), { a: cos, b: -sin, c: sin, d: cos, e, f });
  }
}

/** @type {(text: string, middle: Point, height: number) => void} Tiny fonts are drawn badly, so the text is scaled instead. */
function writeLabel(text, [x, y], height) {
  pen.save();
  pen.transform(height / FONT_PIXELS, 0, 0, height / FONT_PIXELS, x, y);
  pen.fillText(text, 0, BASELINE);
  pen.restore();
}

/** @type {(stroke: Stroke, batch: Batch) => void} */
function paintStroke(stroke, batch) {
  pen.fillStyle = pen.strokeStyle = ink(stroke.ink === "own" ? batch.ownInk : stroke.ink);
  const scale = scaleOf(stroke);
  const origins = batch.spots.map((spot) => ({ centre: placed(spot, stroke.at), yaw: spot.yaw }));
  const path = new Path2D();
  switch (stroke.kind) {
    case "name":
      return;
    case "label":
      return origins.forEach(({ centre }) => writeLabel(stroke.text, centre, stroke.height * scale));
    case "fill":
    case "outline":
      addAreas(path, stroke.kind, batch);
      break;
    case "disc":
    case "ring":
      for (const { centre: [x, y] } of origins) {
        path.moveTo(x + stroke.radius * scale, y);
        path.arc(x, y, stroke.radius * scale, 0, 2 * Math.PI);
      }
      break;
    case "polygon":
    case "line":
      for (const origin of origins) addLine(path, stroke.points.map(([x, y]) => placed(origin, [x * scale, y * scale])));
      batch.trails.forEach((trail) => path.addPath(trail));
  }
  if (!("width" in stroke)) return pen.fill(path);
  pen.lineWidth = stroke.width * symbolSize();
  pen.stroke(path);
}

/** @type {(batches: Batch[]) => void} A name that is too long for its cells goes above them. */
function writeNames(batches) {
  const named = batches.flatMap(({ look: { strokes: [stroke] }, spots }) => (stroke.kind === "name" ? spots.map((spot) => ({ ...spot, size: stroke.size })) : []));
  const inSight = named.filter(({ centre }) => view.shows(centre));
  const isCrowd = inSight.length > (view.scale >= SYMBOL_PIXELS ? MOST_NAMES : MOST_NAMES_BESIDE);
  const height = SYMBOL_PIXELS / view.scale;
  for (const { mover = 0, size, centre: [x, y] } of inSight.filter(({ mover }) => !isCrowd || mover === list.picked)) {
    const name = list.movers[mover].name ?? "";
    const fits = pen.measureText(name).width < view.scale * size[0];
    const onCells = mover === list.picked ? "floor" : "letter";
    pen.fillStyle = ink(fits ? onCells : "text");
    writeLabel(name, [x, fits ? y : y - (size[1] + height) / 2], height);
  }
}

/** Paints the ground, and leaves the pen measuring in cells. */
function beginFrame() {
  const BORDER_PIXELS = 1.5;
  const [width, height, ratio] = [canvas.clientWidth, canvas.clientHeight, devicePixelRatio];
  const paintedFor = String([view.scale, view.left, view.top, width, height, ratio, document.documentElement.className]);
  if (ground.paintedFor !== paintedFor) {
    ground.paintedFor = paintedFor;
    inks.clear();
    forgetStamps();
    Object.assign(canvas, { width: width * ratio, height: height * ratio });
    paintGround(ground.canvas);
  }
  pen.setTransform(ratio, 0, 0, ratio, 0, 0);
  Object.assign(pen, { imageSmoothingEnabled: false, lineCap: "round", lineJoin: "round", textAlign: "center" });
  pen.font = `bold ${FONT_PIXELS}px system-ui, sans-serif`;
  pen.clearRect(0, 0, width, height);
  pen.drawImage(ground.canvas, 0, 0);
  pen.transform(view.scale, 0, 0, view.scale, view.left, view.top);
  Object.assign(pen, { strokeStyle: ink("wall"), lineWidth: BORDER_PIXELS / view.scale });
  pen.strokeRect(0, 0, ...list.ground.size);
}

/** @type {(index: number, part: number) => void} Paints a moment, and `part` of the way on to the next. */
function draw(index, part) {
  beginFrame();
  const batches = batchesOf({ moment: moments[index], next: moments[index + 1] ?? moments[index], part });
  for (const batch of batches) batch.look.strokes.filter(isDrawn).forEach((stroke) => paintStroke(stroke, batch));
  writeNames(batches);
}
