// The level that is open. Its text is the one truth, and all else is worked out from that.
import { batch, computed, effect, signal } from "@preact/signals";

import { Level } from "../../package/level.js";
import type { Files, Sketch, Source } from "../engine/protocol.js";
import { basesOf } from "../level/bases.js";
import { Draft, type Setting } from "../level/draft.js";
import { levelField } from "../level/schema.js";
import { orElse } from "../or-else.js";
import type { Table } from "../text/keys.js";
import { keysIn, rewritten } from "../text/syntax.js";
import { Editor } from "./editor.js";
import { warnOf } from "./notices.js";

/** What is on show. During a stroke it is ahead of the editor. */
export const source = signal<Source | null>(null);
/** The latest that the user has finished making, if they have changed the level since it was opened. */
export const edited = signal<Source | null>(null);
/** The latest drawing that could be made. It may be a moment behind the text, or far behind one that is broken. */
export const sketch = signal<Sketch | null>(null);
/** It counts the levels that have been opened. */
export const session = signal(0);

export const schema = computed(() => levelField(Level.schema()));
export const keys = computed(() => source.value && keysIn(source.value.text));

export const editor = new Editor((text) => commit({ text }));

export const setting = computed((): Setting => {
  const { size = [0, 0], frame = null } = sketch.value?.list.ground ?? {};
  const bases = basesOf(keys.value, source.value?.files ?? new Map());
  return { schema: schema.value, bases: [...bases.values()], size, frame };
});

/** The level as it is, only to be read. There is none while the text breaks its syntax. */
export const draft = computed(() => orElse(() => keys.value && new Draft(keys.value, setting.value), null));

/** A text that breaks its syntax has no keys, and keeps the title that it had. */
export function titleOf({ stem }: Source, own: Table | null, earlier = stem): string {
  if (!own) return earlier;
  return (typeof own.name === "string" && own.name) || stem;
}

export const title = signal("");

effect(() => {
  if (source.value) title.value = titleOf(source.value, keys.value, title.peek());
});

function show(change: Partial<Source>): Source {
  const [old, next] = [source.peek()!, { ...source.peek()!, ...change }];
  if (next.text !== old.text || next.files !== old.files) source.value = next;
  return source.peek()!;
}

function commit(change: Partial<Source>): void {
  batch(() => (edited.value = show(change)));
}

export function load(opened: Source, keptTitle = opened.stem): void {
  editor.load(opened.text);
  batch(() => {
    session.value++;
    title.value = keptTitle;
    edited.value = sketch.value = null;
    source.value = { ...opened, text: editor.text };
  });
}

export const attach = (files: Files): void => commit({ files: new Map([...source.peek()!.files, ...files]) });

/** Shows what a change makes of some keys. It is not yet in the history, and `revert` takes it back. */
export function preview<Result>(before: Table, change: (own: Draft) => Result): Result | undefined {
  try {
    const own = new Draft(before, setting.peek());
    const result = change(own);
    show({ text: rewritten(source.peek()!.text, own.finish()) });
    return result;
  } catch (error) {
    warnOf(error);
  }
}

export const confirm = (): void => editor.replace(source.peek()!.text);

export const revert = (): void => void show({ text: editor.text });

/** Makes a change as one step of the history. */
export function edit<Result>(change: (own: Draft) => Result): Result | undefined {
  const before = keys.peek();
  if (!before) return undefined;
  const result = preview(before, change);
  confirm();
  return result;
}
