// The brushes, in their groups.
import { computed, effect, signal } from "@preact/signals";

import type { Brush } from "../brushes/brush.js";
import { GROUPS } from "../brushes/palette.js";
import { Draft } from "../level/draft.js";
import { KEYS_OF_BRUSHES } from "../stage/keyboard.js";
import { draft, setting, source } from "../state/level.js";
import { brush, brushes, pick } from "../state/tools.js";
import { Button, inked } from "./controls.js";

/** These come first in a phone's strip, which has room for only so many. */
const COMMONEST = ["select", "erase", "wall", "floor", "start.at", "goal.at"];

/** As one text, so that a stroke which changes nothing here renders nothing here. */
const offeredIds = signal("");

// While the level's text is broken, the palette stays as it was. If there was none, it is that of a bare drawing.
effect(() => {
  const needsStandIn = source.value !== null && offeredIds.peek() === "";
  const level = draft.value ?? (needsStandIn ? new Draft({ map: "." }, setting.value) : null);
  if (level) offeredIds.value = brushes.value.filter((own) => own.isOffered?.(level) ?? true).map(({ id }) => id).join("\n");
});

const heldId = computed(() => brush.value.id);

function Tool({ of: { id, label, icon, ink, hint }, isHeld }: { of: Brush; isHeld: boolean }) {
  const key = KEYS_OF_BRUSHES[id] ? ` (${KEYS_OF_BRUSHES[id].toUpperCase()})` : "";
  const look = COMMONEST.includes(id) ? "tool common" : "tool";
  return (
    <Button class={look} icon={icon} style={inked(ink)} title={(hint || label) + key} aria-pressed={isHeld} onClick={() => pick(id)}>
      {label}
    </Button>
  );
}

export function Palette() {
  const ids = offeredIds.value.split("\n");
  const offered = brushes.peek().filter(({ id, isOffered }) => !isOffered || ids.includes(id));
  return (
    <nav class="palette" aria-label="Brushes">
      {GROUPS.map((group) => {
        const members = offered.filter((own) => own.group === group);
        return members.length > 0 && (
          <section key={group} aria-label={group}>
            <h2>{group}</h2>
            {members.map((own) => <Tool key={own.id} of={own} isHeld={own.id === heldId.value} />)}
          </section>
        );
      })}
    </nav>
  );
}
