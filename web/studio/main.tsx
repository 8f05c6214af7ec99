// Starts the studio.
import { render } from "preact";

import { warmUp } from "./engine/lane.js";
import { followTheAddress } from "./state/address.js";
import { followTheText } from "./state/answer.js";
import { followTheMode } from "./state/game.js";
import { followTheTheme } from "./state/theme.js";
import { App } from "./ui/app.js";

followTheTheme();
followTheText();
followTheMode();
followTheAddress();
render(<App />, document.body);
// The engine is unpacked once there is something to look at.
requestAnimationFrame(() => setTimeout(warmUp));
