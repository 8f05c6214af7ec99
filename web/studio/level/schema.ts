// Boils the level's JSON Schema down to what the forms and the palette need.
import type { Path, Table, Value } from "../text/keys.js";
import { FIRST_KEYS } from "../text/toml-values.js";

export interface SchemaNode {
  $ref?: string;
  allOf?: SchemaNode[];
  anyOf?: SchemaNode[];
  oneOf?: SchemaNode[];
  type?: string | string[];
  const?: Value;
  enum?: Value[];
  items?: SchemaNode;
  properties?: Record<string, SchemaNode>;
  definitions?: Record<string, SchemaNode>;
  required?: string[];
  description?: string;
  default?: Value;
  minimum?: number;
}

/** A route is a list of places in order, `words` a list of strings, and a `value` anything else. */
export type Kind = "place" | "route" | "table" | "tables" | "choice" | "flag" | "text" | "words" | "value";

export interface Field {
  key: string;
  kind: Kind;
  description: string;
  isRequired: boolean;
  default: Value | undefined;
  /** Its own keys, if it is or may be a table, or a list of them. */
  fields: Field[];
  choices: { value: Value; description: string }[];
  /** A value that its type allows. */
  sample: Value;
}

/** Stands for every number in a path. */
export const EACH = -1;

/** A key that takes a place. */
export interface PlaceKey {
  /** As in `portal.to`. */
  id: string;
  pattern: Path;
  field: Field;
}

const PLACE = "#/definitions/Place";
/** The schema has its keys in the order of the alphabet. */
const COMMON_KEYS = [
  "par", "must_use", "map", "goal", "shape", "step", "turn", "diagonal", "stride", "forward", "backward", "sideways", "does", "on", "period", "sight",
];

const isOfType = (node: SchemaNode, type: string): boolean => [node.type].flat().includes(type);

const isOnly = (node: SchemaNode, type: string): boolean => [node.type].flat().every((own) => own === type || own === "null") && isOfType(node, type);

/** What a table must have comes first, and then what it is most often given. */
function rankOf({ key, isRequired }: Field): number {
  if (FIRST_KEYS.includes(key)) return FIRST_KEYS.indexOf(key) - FIRST_KEYS.length;
  if (isRequired) return 0;
  return 1 + (COMMON_KEYS.includes(key) ? COMMON_KEYS.indexOf(key) : COMMON_KEYS.length);
}

/** The field of the whole level. */
export function levelField(schema: SchemaNode): Field {
  const definitionOf = (reference: string): SchemaNode => schema.definitions![reference.split("/").at(-1)!];

  /** The forms that a value may take. A place is not looked into. */
  function formsOf(node: SchemaNode): SchemaNode[] {
    if (node.$ref && node.$ref !== PLACE) return formsOf(definitionOf(node.$ref));
    const inner = node.properties ? undefined : (node.allOf ?? node.anyOf ?? node.oneOf ?? node.enum?.map((value) => ({ const: value })));
    return inner?.flatMap(formsOf) ?? (node.type === "null" ? [] : [node]);
  }

  function descriptionOf(node: SchemaNode | undefined): string {
    if (!node) return "";
    return node.description ?? descriptionOf(node.$ref ? definitionOf(node.$ref) : ((node.allOf ?? node.anyOf)?.[0] ?? node.items));
  }

  function kindOf(forms: SchemaNode[], members: SchemaNode[]): Kind {
    if (forms.some((form) => form.$ref)) return "place";
    if (members.some((form) => form.$ref)) return "route";
    if (forms.every((form) => typeof form.const === "string")) return "choice";
    if (forms.length > 1) return "value";
    if (forms[0].properties) return "table";
    if (members[0]?.properties) return "tables";
    if (members.length > 0 && members.every((form) => isOnly(form, "string"))) return "words";
    if (isOnly(forms[0], "boolean")) return "flag";
    return isOnly(forms[0], "string") ? "text" : "value";
  }

  function fieldOf(key: string, node: SchemaNode, isRequired: boolean): Field {
    const forms = formsOf(node);
    const members = forms.flatMap((form) => (form.items ? formsOf(form.items) : []));
    const table = [...forms, ...members].find((form) => form.properties);
    const fields = Object.entries(table?.properties ?? {}).map(([own, inner]) => fieldOf(own, inner, table?.required?.includes(own) ?? false));
    return {
      key,
      kind: kindOf(forms, members),
      description: descriptionOf(node),
      isRequired,
      default: node.default ?? undefined,
      fields: fields.sort((one, other) => rankOf(one) - rankOf(other)),
      choices: forms.flatMap((form) => (form.const === undefined ? [] : { value: form.const, description: form.description ?? "" })),
      sample: sampleOf(key, forms[0], fields),
    };
  }

  return fieldOf("", schema, true);
}

function sampleOf(key: string, form: SchemaNode, fields: Field[]): Value {
  if (form.const !== undefined) return form.const;
  if (form.properties) return requiredKeys(fields);
  if (isOfType(form, "integer") || isOfType(form, "number")) return Math.max(form.minimum ?? 1, 1);
  if (isOfType(form, "array")) return [];
  return isOfType(form, "boolean") ? false : key;
}

/** What a new table must have, but for the places, which are drawn. */
export function requiredKeys(fields: Field[]): Table {
  const needed = fields.filter((field) => field.isRequired && !takesPlace(field));
  return Object.fromEntries(needed.map(({ key, sample }) => [key, structuredClone(sample)]));
}

export const takesPlace = ({ kind }: Field): boolean => kind === "place" || kind === "route";

/** The keys of a path, without its numbers. */
export const idOf = (path: Path): string => path.filter((step) => typeof step === "string").join(".");

/** A number in the path stays at the field of its list. */
export function fieldAt(level: Field, path: Path): Field | undefined {
  return path.reduce((field: Field | undefined, step) => (typeof step === "number" ? field : field?.fields.find(({ key }) => key === step)), level);
}

export function placeKeysOf(table: Field, above: Path = []): PlaceKey[] {
  return table.fields.flatMap((field) => {
    const pattern = [...above, field.key];
    if (takesPlace(field)) return { id: idOf(pattern), pattern, field };
    return placeKeysOf(field, field.kind === "tables" ? [...pattern, EACH] : pattern);
  });
}
