// The brushes, in their groups.
import { computed, effect, signal } from "@preact/signals";

import type { Brush } from "../brushes/brush.js";
import { GROUPS } from "../brushes/palette.js";
import { KEYS_OF_BRUSHES } from "../stage/keyboard.js";
import { draft } from "../state/level.js";
import { brush, brushes, pick } from "../state/tools.js";
import { Button, inked } from "./controls.js";

/** As one text, so that a stroke which changes nothing here renders nothing here. */
const offeredIds = signal("");

// While the level's text is broken, the palette stays as it was.
effect(() => {
  const level = draft.value;
  if (level) offeredIds.value = brushes.value.filter((own) => own.isOffered?.(level) ?? true).map(({ id }) => id).join("\n");
});

const heldId = computed(() => brush.value.id);

function Tool({ of: { id, label, icon, ink, hint }, isHeld }: { of: Brush; isHeld: boolean }) {
  const key = KEYS_OF_BRUSHES[id] ? ` (${KEYS_OF_BRUSHES[id].toUpperCase()})` : "";
  return (
    <Button class="tool" icon={icon} style={inked(ink)} title={(hint || label) + key} aria-pressed={isHeld} onClick={() => pick(id)}>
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
