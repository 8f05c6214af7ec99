// Tries target/web/studio.html in real browsers, one after the other.
import { BROWSERS } from "./browsers.js";
import { tryIn } from "./scenarios.js";

Object.keys(BROWSERS).forEach(tryIn);
