// A field for every key of a table, made from the schema.
import { Pencil, Plus, Trash2 } from "lucide";
import { useId } from "preact/hooks";

import { addTable } from "../brushes/tables.js";
import { nameOfTable } from "../brushes/wants.js";
import { removeTable } from "../level/reshape.js";
import { type Field, takesPlace } from "../level/schema.js";
import { edit, keys } from "../state/level.js";
import { aimAtSlot } from "../state/tools.js";
import { isTable, listOf, type Path, removeAt, setAt, type Value, valueAt } from "../text/keys.js";
import { valueOfTyped } from "../text/syntax.js";
import { inline } from "../text/toml-values.js";
import { Button } from "./controls.js";

interface Props {
  path: Path;
  field: Field;
  value: Value | undefined;
}

/** These texts may be drawings, and so have several lines. */
const DRAWN_KEYS = ["map", "shape"];
const MOST_ROWS = 10;

function set(path: Path, value: Value | undefined): void {
  edit((level) => (value === undefined ? removeAt(level.keys, path) : setAt(level.keys, path, value)));
}

/** Words are shown bare, unless they would then be read as something else. */
function typedOf({ kind }: Field, value: Value | undefined): string {
  if (value === undefined) return "";
  if (kind === "words" && Array.isArray(value)) return value.join(", ");
  return typeof value === "string" && (kind === "text" || valueOfTyped(value) === value) ? value : inline(value);
}

function valueIn({ kind, key }: Field, typed: string): Value | undefined {
  if (typed.trim() === "") return undefined;
  if (kind === "words") return typed.split(",").map((word) => word.trim()).filter(Boolean);
  const isDrawing = DRAWN_KEYS.includes(key) && typed.includes("\n");
  return kind === "text" || isDrawing ? typed : valueOfTyped(typed.trim());
}

function Input({ path, field, value, id }: Props & { id: string }) {
  if (field.kind === "flag" && field.default === false) {
    return <input id={id} type="checkbox" checked={value === true} onChange={({ currentTarget }) => set(path, currentTarget.checked || undefined)} />;
  }
  if (field.kind === "flag" || field.kind === "choice") {
    const choices = field.kind === "flag" ? [true, false] : field.choices.map((choice) => choice.value);
    return (
      <select id={id} value={String(value ?? "")} onChange={({ currentTarget }) => set(path, choices[currentTarget.selectedIndex - 1])}>
        <option value="">{field.default === undefined ? "default" : `default (${field.default})`}</option>
        {choices.map((choice) => <option>{String(choice)}</option>)}
      </select>
    );
  }
  const typed = typedOf(field, value);
  const shared = {
    id,
    // It keeps what is being typed until the text changes.
    key: typed,
    defaultValue: typed,
    placeholder: typeof field.default === "object" ? "" : typedOf(field, field.default),
    spellcheck: false,
    autocapitalize: "off" as const,
    onChange: ({ currentTarget }: { currentTarget: { value: string } }) => set(path, valueIn(field, currentTarget.value)),
  };
  if (!DRAWN_KEYS.includes(field.key)) return <input {...shared} />;
  return <textarea {...shared} rows={Math.min(typed.split("\n").length, MOST_ROWS)} wrap="off" />;
}

/** The schema puts the names of keys between backticks. */
function Description({ text }: { text: string }) {
  return text && <small>{text.split("`").map((part, index) => (index % 2 === 1 ? <code>{part}</code> : part))}</small>;
}

function Tables({ path, field, value }: Props) {
  return (
    <div class="field">
      <span class="key">{field.key}</span>
      <Button icon={Plus} label={`Add a ${field.key}`} onClick={() => edit((level) => addTable(level, path))}>Add</Button>
      <Description text={field.description} />
      {listOf(value).map((_, number) => (
        <details>
          <summary>{nameOfTable(keys.value!, [...path, number])}</summary>
          <Fields path={[...path, number]} fields={field.fields} />
          <Button icon={Trash2} onClick={() => edit((level) => removeTable(level, [...path, number]))}>Remove</Button>
        </details>
      ))}
    </div>
  );
}

function FieldRow(props: Props) {
  const { path, field, value } = props;
  const id = useId();
  if (field.kind === "tables") return <Tables {...props} />;
  if (field.kind === "table" || (field.fields.length > 0 && isTable(value))) {
    return (
      <details open={value !== undefined}>
        <summary>{field.key}</summary>
        <Description text={field.description} />
        <Fields path={path} fields={field.fields} />
      </details>
    );
  }
  const chosen = field.choices.find((choice) => choice.value === (value ?? field.default));
  return (
    <div class="field">
      <label class="key" for={id}>{field.key}</label>
      <div class="row">
        <Input {...props} id={id} />
        {takesPlace(field) && <Button icon={Pencil} label={`Draw ${field.key} on the map`} onClick={() => aimAtSlot(path)} />}
      </div>
      <Description text={`${field.description} ${chosen?.description ?? ""}`.trim()} />
    </div>
  );
}

export function Fields({ path, fields }: { path: Path; fields: Field[] }) {
  const table = valueAt(keys.value ?? {}, path);
  return <>{fields.map((field) => <FieldRow key={field.key} path={[...path, field.key]} field={field} value={valueAt(table, [field.key])} />)}</>;
}
