// The screen of a level. The elements with ids are worked by the `Replay`, so they stay for good, and are only hidden.
import { useComputed } from "@preact/signals";
import { ChevronLeft, ChevronRight, Minus, Pause, Play, Plus, Scan } from "lucide";
import { useLayoutEffect, useRef } from "preact/hooks";

import { isWatching, replay, setStage, shownList, showsAnswer } from "../stage/stage.js";
import { screen } from "../state/address.js";
import { answer, isUndrawable } from "../state/answer.js";
import { editor } from "../state/level.js";
import { brush, mode, type Tab, tab } from "../state/tools.js";
import { AnswerPanel } from "./answer.js";
import { BrushBar } from "./brush-bar.js";
import { Button } from "./controls.js";
import { GamePanel } from "./game.js";
import { Header } from "./header.js";
import { Legend } from "./legend.js";
import { Palette } from "./palette.js";
import { Parts } from "./parts.js";

const SPEEDS = [[0.25, "¼"], [0.5, "½"], [1, "1"], [2, "2"], [4, "4"], [16, "16"], [64, "64"]] as const;
const TABS: Record<Tab, string> = { text: "Text", parts: "Parts", steps: "Steps" };

/** An empty stage would look as if the level were lost. */
function WhyNoMap() {
  const problem = answer.value?.problem;
  if (!problem) return null;
  if (problem.missingFile) return <p class="no-map">The map will show once {problem.missingFile} is added.</p>;
  const where = problem.line ? ` on line ${problem.line}` : "";
  return <p class="no-map">{problem.otherFile ?? "The text"} has an error{where}. The map comes back once it is mended.</p>;
}

function Stage() {
  const look = useComputed(() => {
    if (!shownList.value) return "empty";
    return isUndrawable.value ? "stale" : "current";
  });
  return (
    <main id="stage" data-look={look.value} data-tool={mode.value === "draw" ? brush.value.id : "game"}>
      <canvas id="map" role="img" aria-label="The map" />
      {look.value === "empty" && <WhyNoMap />}
      <Legend />
      <div id="zoom">
        <Button id="zoom-out" icon={Minus} label="Zoom out (-)" />
        <Button id="zoom-in" icon={Plus} label="Zoom in (+)" />
        <Button id="fit" icon={Scan} label="Show the whole map (0)" />
      </div>
      <output id="hover" aria-live="off" />
    </main>
  );
}

function Transport() {
  const hasMoments = useComputed(() => (shownList.value?.timeline.moments.length ?? 0) > 1);
  return (
    <footer hidden={!showsAnswer.value} inert={!hasMoments.value}>
      <Button class="watch" icon={isWatching.value ? Pause : Play} title="Watch or pause (Space)" onClick={() => replay.peek()?.playOrPause()}>
        {isWatching.value ? "Pause" : "Watch"}
      </Button>
      <Button id="back" class="quiet" icon={ChevronLeft} label="Back (Left)" />
      <Button id="forward" class="quiet" icon={ChevronRight} label="Forward (Right)" />
      <input id="scrub" type="range" min="0" aria-label="Moment" />
      <output id="clock" aria-live="off" />
      <select id="speed" aria-label="Speed">
        {SPEEDS.map(([speed, label]) => <option value={speed}>{label}×</option>)}
      </select>
    </footer>
  );
}

function Tabs() {
  const text = useRef<HTMLDivElement>(null);
  const open = mode.value === "draw" ? tab.value : "steps";
  useLayoutEffect(() => text.current?.append(editor.view.dom), []);
  return (
    <section class="tabs">
      <div role="tablist" hidden={mode.value !== "draw"}>
        {(Object.keys(TABS) as Tab[]).map((name) => (
          <Button role="tab" aria-selected={open === name} onClick={() => (tab.value = name)}>{TABS[name]}</Button>
        ))}
      </div>
      <div role="tabpanel" class="text" ref={text} hidden={open !== "text"} />
      {open === "parts" && <Parts />}
      <div role="tabpanel" class="steps" hidden={open !== "steps"}>
        <div id="steps" aria-label="Steps"><ol id="rows" /></div>
      </div>
    </section>
  );
}

export function Workspace() {
  const root = useRef<HTMLDivElement>(null);
  const isDrawing = mode.value === "draw";
  useLayoutEffect(() => setStage(root.current!), []);
  return (
    <div class="workspace" ref={root} data-mode={mode.value} hidden={screen.value !== "level"}>
      <Header />
      {isDrawing && <Palette />}
      {isDrawing && <BrushBar />}
      <Stage />
      <Transport />
      <aside>
        {showsAnswer.value ? <AnswerPanel /> : <GamePanel />}
        <select id="agent" aria-label="The agent that is picked out" />
        <Tabs />
      </aside>
    </div>
  );
}
