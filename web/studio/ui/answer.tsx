// The fastest plan of the level as it is now, or why there is none, and what the analysis finds.
import { Eye, Hourglass } from "lucide";

import type { Findings, Solution } from "../engine/protocol.js";
import { hasDeadStates } from "../stage/dead-states.js";
import { THE_ANSWER } from "../stage/stage.js";
import { type Answer, answer, keepSearching } from "../state/answer.js";
import { isFleet } from "../state/game.js";
import { edit, keys } from "../state/level.js";
import { asSentence } from "../state/notices.js";
import { chosenPlay, marksDeadStates, marksFindings } from "../state/tools.js";
import { Button } from "./controls.js";
import { ProblemStatus } from "./problem.js";
import { counted, Status } from "./status.js";

/** How the names begin of the plays that show each finding. */
const PLAYS_OF_FINDINGS: Record<string, string | undefined> = { bypass: "a bypass", "dead end": "the way into", solutions: "another" };

const KeepSearching = () => <Button icon={Hourglass} onClick={keepSearching}>Keep searching</Button>;

const OnPar = () => <span class="chip good">On par</span>;

function Par({ ticks }: { ticks: number }) {
  const par = keys.value?.par;
  if (par === ticks) return <OnPar />;
  // A par in seconds is left to the verdict.
  if (typeof par === "string" && par !== "unreachable") return null;
  const label = par === undefined ? "Set as par" : `Par is ${par}: update`;
  return <Button class={par === undefined ? "chip" : "chip bad"} onClick={() => edit((own) => (own.keys.par = ticks))}>{label}</Button>;
}

function Outcome({ solution: { result }, work }: { solution: Solution; work: Answer["work"] }) {
  const { status, ticks, seconds, metres, reason, limit, lower_bound: least } = result;
  const real = [seconds && `${seconds} s`, metres && `${Number(metres.toFixed(1))} m`].filter(Boolean).join(", ");
  if (status === "unreachable") {
    const why = work === "solving" ? "Finding out why…" : asSentence(reason?.message ?? "");
    return <Status kind="unreachable" headline="No solution" aside={keys.value?.par === status && <OnPar />} detail={why} />;
  }
  if (status === "solved") {
    const detail = `${real && `${real}. `}${isFleet.value ? "No plan for the whole fleet is better." : "Proved: no plan is faster."}`;
    return <Status kind="solved" headline={counted(ticks!, "tick")} aside={<Par ticks={ticks!} />} detail={detail} />;
  }
  const bound = least ? ` No plan takes fewer than ${counted(least, "tick")}.` : "";
  const headline = ticks === undefined ? "No plan yet" : `${counted(ticks, "tick")} so far`;
  const doing = ticks === undefined ? "Searching…" : "Looking for a faster plan, or a proof…";
  if (work) return <Status kind="searching" headline={headline} detail={doing + bound} />;
  const detail = `The search has reached its ${limit} limit.${bound}`;
  return <Status kind="stopped" headline={headline} detail={detail}><KeepSearching /></Status>;
}

function PlayButton({ name }: { name: string }) {
  const isOn = chosenPlay.value === name;
  return <Button class="quiet" icon={Eye} label={`Watch ${name}`} aria-pressed={isOn} onClick={() => (chosenPlay.value = isOn ? null : name)} />;
}

function DeadStatesButton() {
  const isOn = marksFindings.value && marksDeadStates.value;

  function toggle(): void {
    marksDeadStates.value = !isOn;
    if (!isOn) marksFindings.value = true;
  }

  return <Button class="quiet" icon={Eye} label="Mark the dead states" aria-pressed={isOn} onClick={toggle} />;
}

function MarksSwitch() {
  return (
    <label>
      <input type="checkbox" checked={marksFindings.value} onChange={({ currentTarget }) => (marksFindings.value = currentTarget.checked)} />
      Mark these on the map
    </label>
  );
}

function FindingsList({ findings: { lines, plays, verdict, isCutShort } }: { findings: Findings }) {
  const chosen = chosenPlay.value;
  const names = plays.map(([name]) => name).filter((name) => name !== THE_ANSWER);
  const playsOf = (label: string): string[] => names.filter((name) => PLAYS_OF_FINDINGS[label] && name.startsWith(PLAYS_OF_FINDINGS[label]));
  return (
    <>
      {verdict?.passed === false && <p class="bad">{asSentence(verdict.message)}</p>}
      <dl class="findings">
        {lines.map(([label, sentence]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>
              <span>{sentence}</span>
              {playsOf(label).map((name) => <PlayButton name={name} />)}
              {label === "states" && plays.some(([, list]) => hasDeadStates(list)) && <DeadStatesButton />}
            </dd>
          </div>
        ))}
      </dl>
      {chosen && names.includes(chosen) ? <p class="faint">On the map: {chosen}.</p> : <MarksSwitch />}
      {isCutShort && <KeepSearching />}
    </>
  );
}

export function AnswerPanel() {
  const { solution, findings, problem, work = null } = answer.value ?? {};
  return (
    <section class={isFleet.value && !problem ? "answer of-fleet" : "answer"} aria-label="The answer">
      {solution && <Outcome solution={solution} work={work} />}
      {problem && <ProblemStatus problem={problem} />}
      {!solution && !problem && <Status kind="searching" headline="Solving…" />}
      {solution?.warnings.map((warning) => <p class="bad">{asSentence(warning)}</p>)}
      {work === "analysing" ? <p class="faint pending">Looking for shortcuts and dead ends…</p> : findings && <FindingsList findings={findings} />}
    </section>
  );
}
