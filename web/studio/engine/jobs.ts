// All that a worker can be asked to do.
export { neededFiles, openings } from "./opening.js";
export { hint, position, winnable } from "./playing.js";
export { analyze, picture, solve } from "./searching.js";
export { sketch } from "./sketching.js";
