// The editor of the level's text. Its history is the only one: a stroke is an edit of the text too.
import { defaultKeymap, history, historyKeymap, isolateHistory, redo, redoDepth, undo, undoDepth } from "@codemirror/commands";
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { EditorState } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { signal } from "@preact/signals";

import type { Problem } from "../engine/protocol.js";
import { difference } from "../text/spans.js";

const UNDO_STEPS = 1000;

const colours = HighlightStyle.define([
  { tag: tags.comment, color: "var(--faint)", fontStyle: "italic" },
  { tag: tags.propertyName, color: "var(--body)" },
  { tag: [tags.atom, tags.number], color: "var(--gate)" },
]);

export class Editor {
  readonly canUndo = signal(false);
  readonly canRedo = signal(false);
  readonly #onChange: (text: string) => void;
  #view: EditorView | undefined;

  constructor(onChange: (text: string) => void) {
    this.#onChange = onChange;
  }

  /** It is made only when a level is opened. */
  get view(): EditorView {
    return (this.#view ??= new EditorView());
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  /** Begins a new history. */
  load(text: string): void {
    const listener = EditorView.updateListener.of(({ docChanged }) => {
      this.#noteHistory();
      if (docChanged) this.#onChange(this.text);
    });
    const extensions = [
      history({ minDepth: UNDO_STEPS }),
      keymap.of([...defaultKeymap, ...historyKeymap]),
      lineNumbers(),
      StreamLanguage.define(toml),
      syntaxHighlighting(colours),
      EditorView.contentAttributes.of({ "aria-label": "The level's text" }),
      listener,
    ];
    this.view.setState(EditorState.create({ doc: text, extensions }));
    this.#noteHistory();
  }

  /** As one step of the history. */
  replace(text: string): void {
    if (text !== this.text) this.view.dispatch({ changes: difference(this.text, text), annotations: isolateHistory.of("full") });
  }

  undo(): void {
    undo(this.view);
  }

  redo(): void {
    redo(this.view);
  }

  /** Marks the rest of the line from where a problem is, or takes the mark away. */
  mark(problem: Problem | null): void {
    const span = problem && this.#spanOf(problem);
    const marks: Diagnostic[] = span ? [{ ...span, severity: "error", message: problem.message }] : [];
    this.view.dispatch(setDiagnostics(this.view.state, marks));
  }

  goTo(problem: Problem): void {
    const span = this.#spanOf(problem);
    if (span) this.view.dispatch({ selection: { anchor: span.from }, scrollIntoView: true });
    this.view.focus();
  }

  #spanOf({ line, column = 1, otherFile }: Problem): { from: number; to: number } | null {
    const { doc } = this.view.state;
    if (!line || otherFile) return null;
    const { from, to } = doc.line(Math.min(line, doc.lines));
    return { from: from + column - 1 < to ? from + column - 1 : from, to };
  }

  #noteHistory(): void {
    this.canUndo.value = undoDepth(this.view.state) > 0;
    this.canRedo.value = redoDepth(this.view.state) > 0;
  }
}
