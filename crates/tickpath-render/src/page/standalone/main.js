// Starts the page that `tickpath show` writes.
import { Replay } from "../script/replay.js";
import { offerPlays } from "./plays.js";
import { keepChoices } from "./resume.js";

const replay = new Replay(document);
offerPlays(replay);
keepChoices(replay);
addEventListener("keydown", (event) => replay.handleKey(event));
// For the tests, and for the console.
Object.assign(globalThis, { replay });
