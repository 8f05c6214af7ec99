// The bar above a level: where it is, whether it is drawn or played, and the ways in and out.
import { useSignal } from "@preact/signals";
import { Copy, Download, FileText, Film, FolderOpen, Gamepad2, Image, LayoutGrid, Moon, Paperclip, Pencil, Redo2, Share2, Sun, Undo2 } from "lucide";

import { isOwn } from "../state/address.js";
import { download, receive, saveLevel, savePicture, shareLink } from "../state/files.js";
import { isFleet } from "../state/game.js";
import { editor, source, title } from "../state/level.js";
import { isAtRisk, writes } from "../state/library.js";
import { tell, warnOf } from "../state/notices.js";
import { isDark, switchTheme } from "../state/theme.js";
import { mode } from "../state/tools.js";
import { Button, Dialog, FilePicker, Icon } from "./controls.js";
import { revealForm } from "./parts.js";

const ONLY_HERE = "This studio is a file on your computer, so its links work only here. For others, put it on any web server.";

export const ThemeButton = () => <Button class="quiet" icon={isDark.value ? Sun : Moon} label="Light or dark" onClick={switchTheme} />;

export function OpenButton({ look }: { look?: string }) {
  return <FilePicker class={look} icon={FolderOpen} label="Open" onFiles={(files) => receive(files).catch(warnOf)}>Open</FilePicker>;
}

function SaveButton() {
  const isOpen = useSignal(false);
  const closing = (save: () => unknown) => () => {
    isOpen.value = false;
    Promise.resolve(save()).catch(warnOf);
  };
  return (
    <>
      <Button class="quiet" icon={Download} label="Save" onClick={() => (isOpen.value = true)}>Save</Button>
      {isOpen.value && (
        <Dialog title="Save" onClose={() => (isOpen.value = false)}>
          <div class="choices">
            <Button icon={FileText} onClick={closing(saveLevel)}>The level</Button>
            <Button icon={Film} onClick={closing(() => savePicture("gif"))}>An animation, as GIF</Button>
            <Button icon={Image} onClick={closing(() => savePicture("svg"))}>A still, as SVG</Button>
            {[...source.value!.files].map(([name, bytes]) => <Button icon={Paperclip} onClick={() => download(name, bytes)}>{name}</Button>)}
          </div>
        </Dialog>
      )}
    </>
  );
}

function ShareButton() {
  const shared = useSignal<Awaited<ReturnType<typeof shareLink>> | null>(null);

  async function copy(link: string): Promise<void> {
    await navigator.clipboard.writeText(link);
    shared.value = null;
    tell("The link is copied.");
  }

  const { link = "", leftOut = [] } = shared.value ?? {};
  return (
    <>
      <Button class="primary" icon={Share2} label="Share" onClick={() => shareLink().then((made) => (shared.value = made), warnOf)}>Share</Button>
      {shared.value && (
        <Dialog title="Share this level" onClose={() => (shared.value = null)}>
          <p>The link holds the level itself, and opens straight into play. Nothing is uploaded.</p>
          <div class="row link">
            <input readOnly aria-label="The link" value={link} onFocus={({ currentTarget }) => currentTarget.select()} />
            <Button class="primary" icon={Copy} onClick={() => copy(link).catch(() => tell("Select the link, and copy it by hand."))}>Copy</Button>
          </div>
          {leftOut.length > 0 && <p class="bad">These files are too large for a link, so send them with it: {leftOut.join(", ")}.</p>}
          {location.protocol === "file:" && <p class="faint">{ONLY_HERE}</p>}
        </Dialog>
      )}
    </>
  );
}

function Title() {
  const progress = writes.value > 0 ? "Keeping its files…" : "Kept in this browser";
  const kept = isAtRisk.value ? "Not kept" : progress;
  return (
    <div class="title">
      <h1><Button class="quiet" title="Its name and its par" onClick={() => revealForm([])}>{title.value}</Button></h1>
      <span class="faint">{isOwn.value ? kept : "A change makes it your own copy"}</span>
    </div>
  );
}

export function Header() {
  const isDrawing = mode.value === "draw";
  return (
    <header>
      <a class="button quiet" href="#" title="All levels" aria-label="All levels"><Icon of={LayoutGrid} /></a>
      <Title />
      <div class="segments modes" role="group" aria-label="Mode">
        <Button icon={Pencil} aria-pressed={isDrawing} title="Draw (P)" onClick={() => (mode.value = "draw")}>Draw</Button>
        <Button icon={Gamepad2} aria-pressed={!isDrawing} title="Play (P)" onClick={() => (mode.value = "play")}>
          {isFleet.value ? "Watch" : "Play"}
        </Button>
      </div>
      <div class="actions">
        <Button class="quiet" icon={Undo2} label="Undo" hidden={!isDrawing} disabled={!editor.canUndo.value} onClick={() => editor.undo()} />
        <Button class="quiet" icon={Redo2} label="Redo" hidden={!isDrawing} disabled={!editor.canRedo.value} onClick={() => editor.redo()} />
        <ThemeButton />
        <OpenButton look="quiet" />
        <SaveButton />
        <ShareButton />
      </div>
    </header>
  );
}
