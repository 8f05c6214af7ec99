// What the studio has to say that belongs to no panel.
import { signal } from "@preact/signals";

import { problemIn } from "../engine/lane.js";

export interface Notice {
  text: string;
  /** A warning stays until it is dismissed. */
  isWarning: boolean;
}

const MILLISECONDS_ON_SHOW = 4000;

export const notices = signal<Notice[]>([]);

export function dismiss(text: string): void {
  notices.value = notices.peek().filter((notice) => notice.text !== text);
}

function show(notice: Notice): void {
  dismiss(notice.text);
  notices.value = [...notices.peek(), notice];
}

export function tell(text: string): void {
  show({ text, isWarning: false });
  setTimeout(() => dismiss(text), MILLISECONDS_ON_SHOW);
}

export const warn = (text: string): void => show({ text, isWarning: true });

/** The engine's messages begin in lower case, and have no full stop. */
export const asSentence = (text: string): string => text.replace(/^[a-z](?=[a-z]* )/, (letter) => letter.toUpperCase()).replace(/[^.!?]$/, "$&.");

export function warnOf(error: unknown): void {
  const { message, help, missingFile } = problemIn(error);
  if (missingFile) warn(`The file ${missingFile} is missing. Open it together with the one that names it.`);
  else warn([message, help].filter(Boolean).map(asSentence).join(" "));
}
