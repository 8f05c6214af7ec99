// The first screen: the user's own levels, and the project's examples.
import { useSignal } from "@preact/signals";
import { Plus, Route, Trash2 } from "lucide";
import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import examples, { type Example } from "studio:examples";

import type { Lane } from "../engine/lane.js";
import type { Source } from "../engine/protocol.js";
import { paintThumbnail } from "../stage/thumbnails.js";
import { addressOf, openAsOwn, sourceOfExample } from "../state/address.js";
import { discard, entries, type Entry, libraryVersion, sourceOf } from "../state/library.js";
import { warnOf } from "../state/notices.js";
import { isDark } from "../state/theme.js";
import { Button, Dialog, Icon } from "./controls.js";
import { OpenButton, ThemeButton } from "./header.js";

const BLANK_LEVEL = `name = "Untitled"
map = '''
${"..........\n".repeat(3)}.@......!.
${"..........\n".repeat(3)}'''
`;

interface CardProps {
  address: string;
  /** It is another whenever the level is. */
  version: string;
  title: string;
  blurb: string;
  source: (lane: Lane) => Promise<Source>;
  children?: ComponentChildren;
}

function Card({ address, version, title, blurb, source, children }: CardProps) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const target = canvas.current!;
    const watcher = new IntersectionObserver((seen) => {
      if (!seen.some(({ isIntersecting }) => isIntersecting)) return;
      watcher.disconnect();
      paintThumbnail(version, source, target);
    }, { rootMargin: "50%" });
    watcher.observe(target);
    return () => watcher.disconnect();
  }, [version, isDark.value]);
  return (
    <li class="card">
      <a href={address}>
        <canvas ref={canvas} aria-hidden="true" />
        <strong>{title}</strong>
        <span>{blurb}</span>
      </a>
      {children}
    </li>
  );
}

function ExampleCard({ example }: { example: Example }) {
  const { id, title, blurb } = example;
  return <Card address={addressOf("example", id)} version={id} title={title} blurb={blurb} source={(lane) => sourceOfExample(example, lane)} />;
}

function OwnCard({ entry }: { entry: Entry }) {
  const isAsking = useSignal(false);
  const when = new Date(entry.savedAt).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  return (
    <Card address={addressOf("level", entry.id)} version={entry.revision} title={entry.title} blurb={when} source={() => sourceOf(entry)}>
      <Button class="discard" icon={Trash2} label={`Delete ${entry.title}`} onClick={() => (isAsking.value = true)} />
      {isAsking.value && (
        <Dialog title="Delete this level?" onClose={() => (isAsking.value = false)}>
          <p>“{entry.title}” will be gone from this browser for good.</p>
          <Button class="danger" icon={Trash2} onClick={() => discard(entry).catch(warnOf)}>Delete</Button>
        </Dialog>
      )}
    </Card>
  );
}

function Shelf({ title, children }: { title: string; children: ComponentChildren }) {
  return <section class="shelf"><h2>{title}</h2><ul>{children}</ul></section>;
}

export function Gallery() {
  const own = useMemo(entries, [libraryVersion.value]);
  const groups = [...new Set(examples.map(({ group }) => group))];
  return (
    <div class="gallery">
      <header>
        <h1 class="brand"><Icon of={Route} />tickpath <span>studio</span></h1>
        <ThemeButton />
      </header>
      <section class="welcome">
        <h2>Draw a level. See its fastest solution as you draw.</h2>
        <p>The answer is proved, and so is each shortcut and dead end that it finds. All of it runs in this page.</p>
        <div class="row">
          <Button class="primary" icon={Plus} onClick={() => openAsOwn({ stem: "level", text: BLANK_LEVEL, files: new Map() })}>New level</Button>
          <OpenButton />
          <span class="faint">or drop a level, a Tiled map, a ROS map or a Sokoban file here</span>
        </div>
      </section>
      {own.length > 0 && <Shelf title="Your levels">{own.map((entry) => <OwnCard key={entry.id} entry={entry} />)}</Shelf>}
      {groups.map((group) => (
        <Shelf key={group} title={group}>
          {examples.filter((example) => example.group === group).map((example) => <ExampleCard key={example.id} example={example} />)}
        </Shelf>
      ))}
    </div>
  );
}
