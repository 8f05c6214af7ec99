// The card at the top of the side panel, which says in a word how things stand.
import { Ban, CircleCheck, Gamepad2, Hourglass, LoaderCircle, PencilRuler, TriangleAlert, Trophy } from "lucide";
import type { ComponentChildren } from "preact";

import { Icon } from "./controls.js";

const ICONS = {
  searching: LoaderCircle,
  solved: CircleCheck,
  unreachable: Ban,
  stopped: Hourglass,
  unfinished: PencilRuler,
  wrong: TriangleAlert,
  playing: Gamepad2,
  won: Trophy,
  lost: Ban,
};

export const counted = (count: number, noun: string): string => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

interface StatusProps {
  kind: keyof typeof ICONS;
  headline: string;
  /** It stands beside the headline. */
  aside?: ComponentChildren;
  detail?: string;
  children?: ComponentChildren;
}

export function Status({ kind, headline, aside, detail, children }: StatusProps) {
  return (
    <div class="status" data-kind={kind} role="status">
      <div class="heading">
        <Icon of={ICONS[kind]} />
        <h2>{headline}</h2>
        {aside}
      </div>
      {detail && <p>{detail}</p>}
      {children}
    </div>
  );
}
