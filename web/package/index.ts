// The package's public names.
import "./binary.js";
import { start } from "./instance.js";

export { InputError, Stopped } from "./errors.js";
export { Game } from "./game.js";
export { Level, type PictureOptions, type Played } from "./level.js";
export { Planner } from "./planner.js";
export type * from "./options.js";
export type * from "./results.js";

// It takes a moment, which is better spent on loading than in a game's first frame.
start();
