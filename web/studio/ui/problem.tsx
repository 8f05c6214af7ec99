// Says what a level still needs, or what is wrong with it, and offers the way to mend it.
import { FolderOpen, Pencil, TextCursor } from "lucide";

import { type Want, wantsOf } from "../brushes/wants.js";
import type { Problem } from "../engine/protocol.js";
import { contentsOf } from "../state/files.js";
import { attach, draft, editor } from "../state/level.js";
import { asSentence, warnOf } from "../state/notices.js";
import { brushes, goOnWith, mode, select, tab } from "../state/tools.js";
import { Button, FilePicker } from "./controls.js";
import { Status } from "./status.js";

const MOST_WANTS = 3;

function WantRow({ want: { sentence, brush, table } }: { want: Want }) {
  const { label, icon } = brushes.value.find(({ id }) => id === brush) ?? { label: "Draw", icon: Pencil };

  function takeUp(): void {
    mode.value = "draw";
    select(table ?? null);
    goOnWith(brush);
  }

  return <p class="row want"><span>{sentence}</span><Button icon={icon} onClick={takeUp}>{label}</Button></p>;
}

function showInText(problem: Problem): void {
  mode.value = "draw";
  tab.value = "text";
  requestAnimationFrame(() => editor.goTo(problem));
}

export function ProblemStatus({ problem }: { problem: Problem }) {
  const { message, help, line, otherFile, missingFile } = problem;
  if (missingFile) {
    return (
      <Status kind="unfinished" headline="A file is missing" detail={`The level needs ${missingFile}. Drop it here, or pick it.`}>
        <FilePicker icon={FolderOpen} onFiles={(files) => contentsOf(files).then(attach, warnOf)}>Add the file</FilePicker>
      </Status>
    );
  }
  const wants = draft.value ? wantsOf(draft.value, problem) : [];
  if (wants.length > 0) {
    return <Status kind="unfinished" headline="Not finished yet">{wants.slice(0, MOST_WANTS).map((want) => <WantRow want={want} />)}</Status>;
  }
  return (
    <Status kind="wrong" headline="Something to mend" detail={asSentence(message)}>
      {help && <p class="faint">{asSentence(help)}</p>}
      {otherFile && <p class="faint">It is in {otherFile}{line && `, on line ${line}`}.</p>}
      {!otherFile && line && <Button icon={TextCursor} onClick={() => showInText(problem)}>Go to line {line}</Button>}
    </Status>
  );
}
