// Light or dark: as the system says, until the user chooses.
import { computed, effect, signal } from "@preact/signals";

import { remember, remembered } from "./storage.js";

const KEY = "theme";

const darkness = matchMedia("(prefers-color-scheme: dark)");
const isSystemDark = signal(darkness.matches);
const chosen = signal(remembered("browser", KEY));

export const isDark = computed(() => (chosen.value ? chosen.value === "dark" : isSystemDark.value));

/** A new `Replay` sets the theme by the system, so this follows each. */
export const applyTheme = (): void => void document.documentElement.classList.toggle("dark", isDark.value);

export function switchTheme(): void {
  chosen.value = isDark.peek() ? "light" : "dark";
  remember("browser", KEY, chosen.value);
}

export function followTheTheme(): void {
  darkness.addEventListener("change", () => {
    isSystemDark.value = darkness.matches;
    // So does a `Replay`'s own listener.
    setTimeout(applyTheme);
  });
  effect(applyTheme);
}
