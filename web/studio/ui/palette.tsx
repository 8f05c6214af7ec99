// The brushes, in their groups.
import { computed } from "@preact/signals";

import type { Brush } from "../brushes/brush.js";
import { GROUPS } from "../brushes/palette.js";
import { KEYS_OF_BRUSHES } from "../stage/keyboard.js";
import { draft } from "../state/level.js";
import { brush, brushes, pick } from "../state/tools.js";
import { Button } from "./controls.js";

/** As text, so that a stroke which changes nothing here renders nothing here. While the text is broken, the palette stays as it was. */
let lastOffered = "";
const offeredIds = computed(() => {
  const level = draft.value;
  const ids = brushes.value.filter((own) => (level ? (own.isOffered?.(level) ?? true) : !own.isOffered)).map(({ id }) => id);
  return (lastOffered = level || !lastOffered ? ids.join("\n") : lastOffered);
});

const heldId = computed(() => brush.value.id);

function Tool({ of: { id, label, icon, ink, hint }, isHeld }: { of: Brush; isHeld: boolean }) {
  const key = KEYS_OF_BRUSHES[id] ? ` (${KEYS_OF_BRUSHES[id].toUpperCase()})` : "";
  return (
    <Button class="tool" icon={icon} style={{ "--ink": `var(--${ink})` }} title={(hint || label) + key} aria-pressed={isHeld} onClick={() => pick(id)}>
      {label}
    </Button>
  );
}

export function Palette() {
  const ids = offeredIds.value.split("\n");
  const offered = brushes.peek().filter(({ id }) => ids.includes(id));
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
