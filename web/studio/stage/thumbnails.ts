// Paints the gallery's thumbnails, one after another, on a map that is out of sight.
import { Lane } from "../engine/lane.js";
import type { DisplayList, Source } from "../engine/protocol.js";
import { Replay } from "../painter.js";
import { screen } from "../state/address.js";
import { applyTheme } from "../state/theme.js";

/** In pixels. */
export const THUMBNAIL = { width: 240, height: 150, margin: 12 };
/** In milliseconds. A level that takes longer has no thumbnail, and holds up no other. */
const LONGEST_WAIT = 5000;

const lane = new Lane();
const lists = new Map<string, DisplayList | undefined>();
let queue = Promise.resolve();
let easel: Replay | undefined;

/** It is in a shadow, since its id is that of the level's own map. */
function newEasel(): Replay {
  const [host, canvas] = [document.createElement("div"), document.createElement("canvas")];
  host.className = "easel";
  canvas.id = "map";
  Object.assign(canvas.style, { width: `${THUMBNAIL.width}px`, height: `${THUMBNAIL.height}px` });
  const root = host.attachShadow({ mode: "closed" });
  root.append(canvas);
  document.documentElement.append(host);
  const replay = new Replay(root);
  applyTheme();
  return replay;
}

function paint(list: DisplayList, target: HTMLCanvasElement): void {
  easel ??= newEasel();
  easel.show(list);
  const { width, height, margin } = THUMBNAIL;
  const [columns, rows] = list.ground.size;
  const room = Math.min((width - 2 * margin) / columns, (height - 2 * margin) / rows);
  const scale = Math.floor(room) || room;
  const [left, top] = [width - columns * scale, height - rows * scale].map((spare) => Math.round(spare / 2));
  Object.assign(easel.view, { scale, left, top, isFitted: false });
  easel.paintNow();
  const { canvas } = easel.view;
  Object.assign(target, { width: canvas.width, height: canvas.height }).getContext("2d")?.drawImage(canvas, 0, 0);
}

async function listOf(source: (lane: Lane) => Promise<Source>): Promise<DisplayList | undefined> {
  const made = source(lane).then((own) => lane.run("sketch", [own]));
  const tooLate = new Promise<undefined>((resolve) => setTimeout(resolve, LONGEST_WAIT));
  const sketch = await Promise.race([made.catch(() => undefined), tooLate]);
  lane.drop();
  return sketch?.list;
}

/** `key` is another whenever the level is. */
export function paintThumbnail(key: string, source: (lane: Lane) => Promise<Source>, target: HTMLCanvasElement): void {
  queue = queue.then(async () => {
    if (screen.peek() !== "gallery" || !target.isConnected) return;
    if (!lists.has(key)) lists.set(key, await listOf(source));
    const list = lists.get(key);
    if (list) paint(list, target);
  });
}
