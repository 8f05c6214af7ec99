// Words that suit a finger, on a touch screen.

export const isTouched = (): boolean => matchMedia("(pointer: coarse)").matches;

export const forThePointer = (prompt: string): string => (isTouched() ? prompt.replace(/\bClick\b/g, "Tap").replace(/\bclick\b/g, "tap") : prompt);
