// The agents of a fleet. One is picked out, and is the scene's own body; this paints the others.
/* global scene, pen, unit, view, canvas, paint, boxes, lines, middle, circle, outline, label, covers, lastBegun */
/* exported drawCrewGoals, drawCrew, memberAt, pickMember */

/** The agents take these in turn, as in `render/crew_marks.rs`. */
const CREW_INKS = ["key0", "key1", "key2", "key3", "treasure", "cost3", "limit"];
/** Names are written while there are no more agents in sight than this. */
const MOST_NAMES = 300;
/** The same where a cell has fewer pixels than a name is tall. */
const MOST_NAMES_BESIDE = 30;
const NAME_PIXELS = 12;
/** `label` writes at the font's own size when its size times `unit` comes to this many pixels. */
const LABEL_PIXELS = 22;

/** @type {(rows: Row[], tick: number) => number} The last row that has ended by a tick. */
const rowAt = (rows, tick) => lastBegun(rows.length, (row) => rows[row][0] <= tick);

/**
 * A member's facing, and where its top-left corner and its centre are at a time between two ticks.
 * @param {Crew} crew
 * @param {Member} member
 * @param {number} time
 */
function stanceOfMember({ bodies }, { rows, body }, time) {
  const index = rowAt(rows, time);
  const [[begins, x, y, own], [ends, toX, toY, next]] = [rows[index], rows[index + 1] ?? rows[index]];
  const facing = bodies[body][own];
  const part = next === own && ends > begins ? (time - begins) / (ends - begins) : 0;
  /** @type {Point} */
  const at = [x + (toX - x) * part, y + (toY - y) * part];
  return { facing, at, centre: /** @type {Point} */ ([at[0] + facing.centre[0], at[1] + facing.centre[1]]) };
}

/** @type {(crew: Crew, width: number, trace: (member: Member, number: number) => void) => void} One path for each colour is quick. */
function paintCrew({ members, picked }, width, trace) {
  CREW_INKS.forEach((name, first) => {
    const traceAll = () => {
      for (let number = first; number < members.length; number += CREW_INKS.length) if (number !== picked) trace(members[number], number);
    };
    paint(name, traceAll, width);
  });
}

function drawCrewGoals() {
  if (!scene.crew) return;
  paintCrew(scene.crew, 0.12 / Math.sqrt(unit), ({ goal, items }) => {
    const [run, ...more] = goal.runs;
    if (run && more.length === 0 && run.to === run.from + 1) circle(middle([run.from, run.y]), 0.3 / unit);
    else outline(goal);
    for (const [x, y] of items.map(middle)) lines([[x + 0.3, y], [x, y + 0.3], [x - 0.3, y], [x, y - 0.3], [x + 0.3, y]]);
  });
}

/** @type {(time: number, ownTime: number) => void} `ownTime` is that at which the one that is picked out is drawn. */
function drawCrew(time, ownTime) {
  const { crew } = scene;
  if (!crew) return;
  const stances = crew.members.map((member, number) => stanceOfMember(crew, member, number === crew.picked ? ownTime : time));
  paintCrew(crew, 0, (_, number) => boxes(stances[number].facing.shape, stances[number].at));
  if (unit === 1) {
    paint("letter", () => stances.forEach(({ facing, at }, number) => {
      if (!facing.front || number === crew.picked) return;
      const [[x, y], [dx, dy]] = facing.front;
      circle([at[0] + x + 0.5 + 0.36 * dx, at[1] + y + 0.5 + 0.36 * dy], 0.08);
    }));
  }
  const isInSight = (/** @type {number} */ number) => {
    const [x, y] = view.pixelOf(stances[number].centre);
    return x >= 0 && y >= 0 && x < canvas.clientWidth && y < canvas.clientHeight;
  };
  const inSight = [...crew.members.keys()].filter(isInSight);
  const mostNames = view.scale >= NAME_PIXELS ? MOST_NAMES : MOST_NAMES_BESIDE;
  for (const number of inSight.length <= mostNames ? inSight : [crew.picked]) {
    const { facing, centre: [x, y] } = stances[number];
    const { name } = crew.members[number];
    const fits = pen.measureText(name).width < view.scale * facing.size[0];
    const above = y - facing.size[1] / 2 - NAME_PIXELS / 2 / view.scale;
    const onBody = number === crew.picked ? "floor" : "letter";
    label(fits ? onBody : "text", name, [x, fits ? y : above], LABEL_PIXELS / view.scale / unit);
  }
}

/** @type {(cell: Point, tick: number) => number} The number of the agent that covers a cell, or -1. */
function memberAt(cell, tick) {
  const { crew } = scene;
  if (!crew) return -1;
  return crew.members.findIndex(({ rows, body }) => {
    const [, x, y, facing] = rows[rowAt(rows, tick)];
    return covers(crew.bodies[body][facing].shape, cell, [x, y]);
  });
}

/** The scene's own body as the page was written, which has more detail than a row holds. */
const firstPicked = scene.crew && { number: scene.crew.picked, ...scene };

/** @type {(crew: Crew, number: number) => void} Makes an agent the scene's own body. */
function pickMember(crew, number) {
  const { rows, body, goal, items } = crew.members[number];
  crew.picked = number;
  if (firstPicked?.number === number) return void Object.assign(scene, firstPicked);
  scene.facings = crew.bodies[body];
  scene.vehicle = null;
  scene.goal = goal;
  scene.items = items.map(([x, y]) => ({ name: "item", cells: { runs: [{ y, from: x, to: x + 1 }] }, key: null, required: true, taken: null }));
  scene.steps = rows.map(([tick, x, y, facing]) => ({ tick, at: [x, y], facing, turn: null, curve: null }));
  scene.phrases = rows.map(([, x, y, , action], i) => `${crew.actions[action]} ${i > 0 && (x !== rows[i - 1][1] || y !== rows[i - 1][2]) ? "to" : "at"} [${x}, ${y}]`);
  scene.moments = scene.moments.map(([tick]) => [tick, rowAt(rows, tick)]);
}
