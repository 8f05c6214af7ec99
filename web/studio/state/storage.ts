// The browser's small stores. Either may be full, or refused outright.
import { orElse } from "../or-else.js";

/** What is kept for a tab lasts until it is closed. */
type Store = "browser" | "tab";

const PREFIX = "tickpath:";

const storageOf = (store: Store): Storage => (store === "tab" ? sessionStorage : localStorage);

export const remembered = (store: Store, key: string): string | null => orElse(() => storageOf(store).getItem(PREFIX + key), null);

/** False if it could not be kept. */
export function remember(store: Store, key: string, value: string): boolean {
  return orElse(() => {
    storageOf(store).setItem(PREFIX + key, value);
    return true;
  }, false);
}

export const forget = (store: Store, key: string): void => orElse(() => storageOf(store).removeItem(PREFIX + key), undefined);

export function rememberedKeys(store: Store): string[] {
  const all = orElse(() => Object.keys(storageOf(store)), []);
  return all.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
}
