// A level's keys as plain values, whichever syntax they were written in.

export type Value = string | number | boolean | null | Date | Value[] | Table;

export interface Table {
  [key: string]: Value;
}

/** The way to a value, as in `["portal", 0, "to"]`. */
export type Path = readonly (string | number)[];

export function isTable(value: Value | undefined): value is Table {
  return typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof Date);
}

function inOrder(_: string, value: Value): Value {
  return isTable(value) ? Object.fromEntries(Object.entries(value).sort(([one], [other]) => one.localeCompare(other))) : value;
}

/** The order of a table's keys does not count. */
export const isSame = (one: unknown, other: unknown): boolean => one === other || JSON.stringify(one, inOrder) === JSON.stringify(other, inOrder);

export const startsWith = (path: Path, beginning: Path): boolean => beginning.every((step, index) => path[index] === step);

export const listOf = (value: Value | undefined): Value[] => (Array.isArray(value) ? value : []);

export function valueAt(root: Value | undefined, path: Path): Value | undefined {
  let value = root;
  for (const step of path) {
    if (typeof value !== "object" || value === null || !Object.hasOwn(value, step)) return undefined;
    value = (value as Table)[step];
  }
  return value ?? undefined;
}

/** Makes the tables and lists on the way. The new tables inherit nothing, so a key such as `__proto__` is like any other. */
export function setAt(root: Table, path: Path, value: Value): void {
  let holder = root;
  path.slice(0, -1).forEach((step, index) => {
    if (typeof valueAt(holder, [step]) !== "object") holder[step] = typeof path[index + 1] === "number" ? [] : Object.create(null);
    holder = holder[step] as Table;
  });
  holder[path[path.length - 1]] = value;
}

/** A list or a table that is left empty goes too, unless it is itself in a list. */
export function removeAt(root: Table, path: Path): void {
  const [above, last] = [path.slice(0, -1), path[path.length - 1]];
  const holder = valueAt(root, above);
  if (Array.isArray(holder)) holder.splice(Number(last), 1);
  else if (isTable(holder)) delete holder[last];
  else return;
  if (Object.keys(holder).length === 0 && typeof above.at(-1) === "string") removeAt(root, above);
}

/** Reads a key as the engine's errors write it: `item[2].at`. */
export function pathOfKey(key: string): Path {
  return Array.from(key.matchAll(/\[(\d+)\]|[^.[]+/g), ([name, index]) => (index ? Number(index) : name));
}
