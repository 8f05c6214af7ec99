// Cuts and joins text. TOML and JSON share this, since both put commas between the members of a bracket.

export type Span = readonly [from: number, to: number];

export const replaced = (text: string, [from, to]: Span, by: string): string => text.slice(0, from) + by + text.slice(to);

export const inserted = (text: string, at: number, more: string): string => replaced(text, [at, at], more);

export const startOfLine = (text: string, at: number): number => (at === 0 ? 0 : text.lastIndexOf("\n", at - 1) + 1);

export function endOfLine(text: string, at: number): number {
  const end = text.indexOf("\n", at);
  return end < 0 ? text.length : end;
}

/** A line that is left blank goes too. */
export function without(text: string, [from, to]: Span): string {
  const [start, end] = [startOfLine(text, from), endOfLine(text, to)];
  const [before, after] = [text.slice(start, from), text.slice(to, end)];
  if ((before + after).trim() === "") return replaced(text, [start, end + 1], "");
  return replaced(text, [from, end], after.trimStart());
}

/** Takes a member out of its bracket, with one comma. */
export function withoutMember(text: string, [from, to]: Span): string {
  const commaAfter = /^\s*,/.exec(text.slice(to));
  if (commaAfter) return without(text, [from, to + commaAfter[0].length]);
  const before = text.slice(0, from).trimEnd();
  const mayBeInComment = before.length < startOfLine(text, from) && before.slice(startOfLine(text, before.length)).includes("#");
  const isJson = text.trimStart().startsWith("{");
  if (before.endsWith(",") && (isJson || !mayBeInComment)) return replaced(text, [before.length - 1, to], "");
  return without(text, [from, to]);
}

/** Adds members at the end of a bracket: on lines of their own, if its last member has one. */
export function withMembers(text: string, [open, close]: Span, last: Span | undefined, members: string[]): string {
  if (!last) return inserted(text, open + 1, members.join(", "));
  const indent = text.slice(startOfLine(text, last[0]), last[0]);
  const end = endOfLine(text, last[1]);
  if (indent.trim() !== "" || end >= close) return inserted(text, last[1], members.map((member) => `, ${member}`).join(""));
  const lines = members.map((member) => `\n${indent}${member}`).join(",");
  const endsInComma = /^\s*,/.test(text.slice(last[1]));
  return endsInComma ? inserted(text, end, `${lines},`) : inserted(inserted(text, end, lines), last[1], ",");
}

/** The least stretch of one text that must be replaced to give another. */
export function difference(from: string, to: string): { from: number; to: number; insert: string } {
  const shorter = Math.min(from.length, to.length);
  let [head, tail] = [0, 0];
  while (head < shorter && from[head] === to[head]) head++;
  while (tail < shorter - head && from.at(-1 - tail) === to.at(-1 - tail)) tail++;
  return { from: head, to: from.length - tail, insert: to.slice(head, to.length - tail) };
}
