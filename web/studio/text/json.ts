// Changes a level in JSON, and keeps its layout.
import { findNodeAtLocation, type Node, parseTree } from "jsonc-parser";

import type { Change, Reading } from "./changes.js";
import { isTable, type Path, type Value } from "./keys.js";
import { replaced, type Span, withMembers, withoutMember } from "./spans.js";

const spanOf = ({ offset, length }: Node): Span => [offset, offset + length];

const pair = (key: string | number, value: Value): string => `${JSON.stringify(key)}: ${written(value)}`;

function written(value: Value): string {
  if (Array.isArray(value)) return `[${value.map(written).join(", ")}]`;
  if (isTable(value)) return `{ ${Object.entries(value).map(([key, own]) => pair(key, own)).join(", ")} }`;
  return JSON.stringify(value);
}

function changed(text: string, change: Change): string {
  const root = parseTree(text)!;
  const nodeAt = (path: Path): Node | undefined => findNodeAtLocation(root, [...path]);
  const addTo = (bracket: Node, members: string[]): string => withMembers(text, spanOf(bracket), bracket.children?.map(spanOf).at(-1), members);
  const node = nodeAt(change.path);
  switch (change.kind) {
    case "append":
      return addTo(node!, change.values.map(written));
    case "remove":
      return withoutMember(text, spanOf(node!.parent?.type === "property" ? node!.parent : node!));
    case "set":
      if (node) return replaced(text, spanOf(node), written(change.value));
      return addTo(nodeAt(change.path.slice(0, -1))!, [pair(change.path.at(-1)!, change.value)]);
  }
}

export const readJson = (text: string): Reading => ({ keys: JSON.parse(text), after: (change) => changed(text, change) });
