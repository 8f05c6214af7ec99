// The list of a level's tables, and the form of the one that is selected.
import { ChevronLeft, ChevronRight, Paperclip, Settings2, Trash2 } from "lucide";

import { KNOWN } from "../brushes/known.js";
import { inWords } from "../brushes/placing.js";
import { addTable } from "../brushes/tables.js";
import { nameOfTable } from "../brushes/wants.js";
import { removeTable } from "../level/reshape.js";
import { type Field, fieldAt, idOf, placeKeysOf } from "../level/schema.js";
import { contentsOf } from "../state/files.js";
import { attach, edit, keys, schema, source } from "../state/level.js";
import { warnOf } from "../state/notices.js";
import { aimAt, brushes, mode, openForm, select, selected } from "../state/tools.js";
import { listOf, type Path, type Table, valueAt } from "../text/keys.js";
import { Button, FilePicker, Icon, inked } from "./controls.js";
import { Fields } from "./form.js";

/** Every level has these, whether or not its text says so. */
const ALWAYS_LISTED = ["body", "start", "goal"];
/** A scenario may have thousands of agents. The others are selected on the map. */
const MOST_OF_A_LIST = 200;

const isPart = ({ kind }: Field): boolean => kind === "table" || kind === "tables";

/** On a phone the forms are below the fold. */
export function revealForm(table: Path): void {
  mode.value = "draw";
  openForm(table);
  document.querySelector(".tabs")?.scrollIntoView({ behavior: "smooth", block: "nearest" });
}

function tablesOf(own: Table): Path[] {
  const parts = schema.value.fields.filter((field) => isPart(field) && !ALWAYS_LISTED.includes(field.key));
  const present = parts.flatMap(({ key, kind }): Path[] => {
    if (kind === "tables") return listOf(own[key]).slice(0, MOST_OF_A_LIST).map((_, number) => [key, number]);
    return own[key] === undefined ? [] : [[key]];
  });
  // In a fleet, each agent has its own start and goal.
  const usual = ALWAYS_LISTED.filter((key) => key === "body" || key in own || !("agent" in own));
  return [[], ...usual.map((key) => [key]), ...present];
}

/** The id of the brush that a table is drawn with, if any. */
function brushOfTable(table: Path): string | undefined {
  if (table.length === 0 || table[0] === "body") return undefined;
  const id = placeKeysOf(fieldAt(schema.value, table)!, table).at(0)?.id ?? idOf(table);
  return KNOWN[id]?.drawnWith ?? brushes.value.find((brush) => brush.id === id)?.id;
}

function PartRow({ table, own }: { table: Path; own: Table }) {
  const id = brushOfTable(table);
  const { icon = Settings2, ink = "faint" } = brushes.value.find((brush) => brush.id === id) ?? {};
  return (
    <button class="part" style={inked(ink)} onClick={() => openForm(table)}>
      <Icon of={icon} /><span>{nameOfTable(own, table)}</span><Icon of={ChevronRight} />
    </button>
  );
}

/** A new table of a list is then drawn. Any other is made by its first key. */
function add(key: string): void {
  const field = fieldAt(schema.value, [key])!;
  const table = field.kind === "tables" ? edit((own) => addTable(own, [key])) : [key];
  const brush = brushOfTable([key]);
  if (table) openForm(table);
  if (table && brush) aimAt(table, brush);
}

function PartList({ own }: { own: Table }) {
  const isListed = ({ key }: Field): boolean => key in own || ALWAYS_LISTED.includes(key);
  const more = schema.value.fields.filter((field) => field.kind === "tables" || (isPart(field) && !isListed(field)));
  return (
    <>
      <div class="part-list">{tablesOf(own).map((table) => <PartRow key={String(table)} table={table} own={own} />)}</div>
      <select aria-label="Add a part" value="" onChange={({ currentTarget }) => add(currentTarget.value)}>
        <option value="">Add a part…</option>
        {more.map(({ key }) => <option value={key}>{inWords(key)}</option>)}
      </select>
    </>
  );
}

function AttachedFiles() {
  return (
    <div class="field">
      <span class="key">files</span>
      <p class="row">
        {[...source.value!.files.keys()].map((name) => <span class="chip">{name}</span>)}
        <FilePicker icon={Paperclip} onFiles={(files) => contentsOf(files).then(attach, warnOf)}>Add</FilePicker>
      </p>
      <small>Those that the level may name: a map, its tilesets, a base. One with the same name is replaced.</small>
    </div>
  );
}

function PartForm({ table, own }: { table: Path; own: Table }) {
  const field = fieldAt(schema.value, table)!;
  const isLevel = table.length === 0;

  function remove(): void {
    edit((level) => removeTable(level, table));
    select(null);
  }

  return (
    <>
      <div class="heading">
        <Button class="quiet" icon={ChevronLeft} label="All parts" onClick={() => select(null)} />
        <h2>{nameOfTable(own, table)}</h2>
        {!isLevel && valueAt(own, table) !== undefined && <Button class="quiet" icon={Trash2} label="Remove" onClick={remove} />}
      </div>
      {!isLevel && <p class="faint">{field.description}</p>}
      <Fields path={table} fields={isLevel ? field.fields.filter((inner) => !isPart(inner)) : field.fields} />
      {isLevel && <AttachedFiles />}
    </>
  );
}

export function Parts() {
  const [own, table] = [keys.value, selected.value];
  return (
    <div role="tabpanel" class="parts" key={String(table)}>
      {!own && <p class="faint">The forms come back once the text can be read.</p>}
      {own && (table ? <PartForm table={table} own={own} /> : <PartList own={own} />)}
    </div>
  );
}
