// What the marks on the map mean. The `Replay` fills the list, and two lines of it show until more is asked for.
import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";

import { Button } from "./controls.js";

/** In pixels. A tall symbol may stick out of its line by so much. */
const OVERHANG = 4;

export function Legend() {
  const list = useRef<HTMLUListElement>(null);
  const isOpen = useSignal(false);
  const isCutOff = useSignal(false);
  useEffect(() => {
    const own = list.current!;
    const measure = (): void => void (isCutOff.value = own.scrollHeight > own.clientHeight + OVERHANG);
    new ResizeObserver(measure).observe(own);
    new MutationObserver(measure).observe(own, { childList: true });
  }, []);
  return (
    <div class={isOpen.value ? "legend open" : "legend"}>
      <ul id="legend" ref={list} aria-label="Legend" />
      <Button class="chip" hidden={!isOpen.value && !isCutOff.value} aria-expanded={isOpen.value} onClick={() => (isOpen.value = !isOpen.peek())}>
        {isOpen.value ? "Less" : "More"}
      </Button>
    </div>
  );
}
