// Changes a level in TOML, and keeps its comments and its layout.
import { type AST, parseTOML } from "toml-eslint-parser";

import type { Change, Reading } from "./changes.js";
import { isTable, type Path, setAt, startsWith, type Table, type Value, valueAt } from "./keys.js";
import { endOfLine, inserted, replaced, type Span, startOfLine, withMembers, without, withoutMember } from "./spans.js";
import { inline, isListOfTables, pair, sections } from "./toml-values.js";

/** A value in the text. */
interface Entry {
  path: Path;
  node: AST.TOMLContentNode;
  /** With its key, if it has one. */
  span: Span;
  isInBracket: boolean;
}

/** The pairs under a header, or those before the first. */
interface Section {
  path: Path;
  header: Span | null;
  pairs: AST.TOMLKeyValue[];
}

const keysOf = ({ key }: AST.TOMLKeyValue): string[] => key.keys.map((part) => ("name" in part ? part.name : part.value));

export class TomlReading implements Reading {
  readonly keys: Table = Object.create(null);
  readonly #text: string;
  readonly #comments: Span[];
  readonly #entries: Entry[] = [];
  readonly #sections: Section[] = [];

  constructor(text: string) {
    const { body: [{ body }], comments } = parseTOML(text, { tomlVersion: "1.1" });
    this.#text = text;
    this.#comments = comments.map(({ range }) => range);
    this.#noteSection({ path: [], header: null, pairs: body.filter((node) => node.type === "TOMLKeyValue") });
    for (const table of body.filter((node) => node.type === "TOMLTable")) {
      const brackets = table.kind === "array" ? "]]" : "]";
      const end = text.indexOf(brackets, table.key.range[1]) + brackets.length;
      // `[a.b]` may have come before `[a]`.
      setAt(this.keys, table.resolvedKey, valueAt(this.keys, table.resolvedKey) ?? Object.create(null));
      this.#noteSection({ path: table.resolvedKey, header: [table.range[0], end], pairs: table.body });
    }
  }

  after(change: Change): string {
    const entry = this.#entryAt(change.path);
    switch (change.kind) {
      case "append":
        if (entry?.node.type === "TOMLArray") return this.#addMembers(entry.node, change.values.map(inline));
        return this.#addSections(change.path, change.values as Table[]);
      case "remove":
        return this.#remove(change.path);
      case "set":
        if (entry) return this.#keepingComments(entry.node.range, replaced(this.#text, entry.node.range, inline(change.value)));
        // A table that gives way to another kind of value goes first. The next change then adds that value.
        return this.#spansUnder(change.path).length > 0 ? this.#remove(change.path) : this.#add(change.path, change.value);
    }
  }

  #noteSection(section: Section): void {
    this.#sections.push(section);
    this.#notePairs(section.path, section.pairs, false);
  }

  #notePairs(path: Path, pairs: AST.TOMLKeyValue[], isInBracket: boolean): void {
    for (const own of pairs) this.#noteEntry({ path: [...path, ...keysOf(own)], node: own.value, span: own.range, isInBracket });
  }

  #noteEntry(entry: Entry): void {
    const { path, node } = entry;
    this.#entries.push(entry);
    if (node.type === "TOMLValue") return setAt(this.keys, path, node.value);
    setAt(this.keys, path, node.type === "TOMLArray" ? [] : Object.create(null));
    if (node.type === "TOMLInlineTable") return this.#notePairs(path, node.body, true);
    node.elements.forEach((own, index) => this.#noteEntry({ path: [...path, index], node: own, span: own.range, isInBracket: true }));
  }

  #entryAt(path: Path): Entry | undefined {
    return this.#entries.find((entry) => entry.path.length === path.length && startsWith(entry.path, path));
  }

  #endOf({ header, pairs }: Section): number {
    return endOfLine(this.#text, (pairs.at(-1)?.range ?? header)?.[1] ?? 0);
  }

  #addMembers(bracket: AST.TOMLArray | AST.TOMLInlineTable, members: string[]): string {
    const present = bracket.type === "TOMLArray" ? bracket.elements : bracket.body;
    return withMembers(this.#text, bracket.range, present.at(-1)?.range, members);
  }

  #addSections(path: Path, value: Table | Table[]): string {
    const kin = this.#sections.findLast((section) => startsWith(section.path, path));
    if (kin) return inserted(this.#text, this.#endOf(kin), `\n\n${sections(path, value)}`);
    return `${this.#text.trimEnd()}\n\n${sections(path, value)}\n`;
  }

  #add(path: Path, value: Value): string {
    if (path.length === 1 && (isTable(value) || isListOfTables(value))) return this.#addSections(path, value);
    const bracket = this.#entries.findLast((entry) => startsWith(path, entry.path));
    if (bracket?.node.type === "TOMLInlineTable") return this.#addMembers(bracket.node, [pair(path.slice(bracket.path.length), value)]);

    const around = this.#sections.filter((section) => startsWith(path, section.path));
    const section = around.reduce((outer, inner) => (inner.path.length > outer.path.length ? inner : outer));
    const line = pair(path.slice(section.path.length), value);
    if (section.header) return inserted(this.#text, this.#endOf(section), `\n${line}`);
    // A name or a par reads best above the map.
    const below = path.length === 1 ? this.#entryAt(["map"]) : undefined;
    if (below || section.pairs.length === 0) return inserted(this.#text, startOfLine(this.#text, below?.span[0] ?? 0), `${line}\n`);
    return inserted(this.#text, this.#endOf(section), `\n${line}`);
  }

  /** The headers and the outermost entries that say anything of a path, from the last to the first. */
  #spansUnder(path: Path): { span: Span; isInBracket: boolean }[] {
    const headers = this.#sections.flatMap(({ path: own, header }) => (header && startsWith(own, path) ? { span: header, isInBracket: false } : []));
    const outermost: Entry[] = [];
    for (const entry of this.#entries) {
      if (startsWith(entry.path, path) && entry.span[0] >= (outermost.at(-1)?.span[1] ?? 0)) outermost.push(entry);
    }
    return [...headers, ...outermost].sort((one, other) => other.span[0] - one.span[0]);
  }

  #remove(path: Path): string {
    const spans = this.#spansUnder(path);
    let text = this.#text;
    for (const { span, isInBracket } of spans) {
      text = this.#keepingComments(span, isInBracket ? withoutMember(text, span) : without(text, span));
    }
    // The blank line above a table goes with it.
    const at = spans.at(-1)!.span[0];
    const leavesGap = text.slice(0, at).endsWith("\n\n") && (text[at] ?? "\n") === "\n";
    return leavesGap ? replaced(text, [at - 1, at], "") : text;
  }

  /** Comments within a span that has been cut out of a text move above the pair that it was in. */
  #keepingComments([from, to]: Span, text: string): string {
    const lost = this.#comments.filter(([start]) => start > from && start < to);
    const outermost = this.#entries.find(({ span }) => span[1] >= to);
    if (lost.length === 0 || !outermost) return text;
    const lines = lost.map((span) => `${this.#text.slice(...span)}\n`);
    return inserted(text, startOfLine(this.#text, outermost.span[0]), lines.join(""));
  }
}
