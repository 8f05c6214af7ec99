// The whole page: the gallery or a level, and what lies over both.
import { useComputed, useSignal, useSignalEffect } from "@preact/signals";
import { FolderOpen, TriangleAlert, X } from "lucide";
import { useEffect } from "preact/hooks";

import type { Source } from "../engine/protocol.js";
import { openAsOwn, screen } from "../state/address.js";
import { choices, receive } from "../state/files.js";
import { source, title } from "../state/level.js";
import { dismiss, notices, warnOf } from "../state/notices.js";
import { Button, Dialog, Icon } from "./controls.js";
import { Gallery } from "./gallery.js";
import { Workspace } from "./workspace.js";

const NAME = "tickpath studio";

function DropZone() {
  const isOver = useSignal(false);
  useEffect(() => {
    const listen = (type: "dragover" | "drop", then: (files: FileList) => void): void => {
      const handle = (event: DragEvent): void => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        // The editor would paste the file into the text.
        event.stopPropagation();
        isOver.value = type === "dragover";
        then(event.dataTransfer.files);
      };
      addEventListener(type, handle, { capture: true });
    };
    listen("dragover", () => undefined);
    listen("drop", (files) => receive(files).catch(warnOf));
    addEventListener("dragleave", ({ relatedTarget }) => relatedTarget || (isOver.value = false));
  }, []);
  return <div class="drop-zone" hidden={!isOver.value}><Icon of={FolderOpen} />Drop a level or a map, with the files that it names</div>;
}

function Chooser() {
  const close = (): void => void (choices.value = null);

  function take(chosen: Source): void {
    close();
    openAsOwn(chosen);
  }

  return choices.value && (
    <Dialog title="Which level?" onClose={close}>
      <div class="choices">
        {choices.value.map((choice) => <Button onClick={() => take(choice.source)}>{choice.label}</Button>)}
      </div>
    </Dialog>
  );
}

function Notices() {
  return (
    <div class="notices" role="status">
      {notices.value.map(({ text, isWarning }) => (
        <p key={text} class={isWarning ? "notice warning" : "notice"}>
          {isWarning && <Icon of={TriangleAlert} />}
          <span>{text}</span>
          {isWarning && <Button class="quiet" icon={X} label="Dismiss" onClick={() => dismiss(text)} />}
        </p>
      ))}
    </div>
  );
}

export function App() {
  const hasLevel = useComputed(() => source.value !== null);
  useSignalEffect(() => {
    document.title = screen.value === "level" && source.value ? `${title.value} · ${NAME}` : NAME;
  });
  return (
    <>
      {screen.value === "gallery" && <Gallery />}
      {hasLevel.value && <Workspace />}
      <Chooser />
      <DropZone />
      <Notices />
    </>
  );
}
