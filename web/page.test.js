// Drives the page in headless Chromium. TICKPATH names the binary, and CHROMIUM the browser, which all these share.
import "./page/playing.js";
import "./page/layout.js";
import "./page/parts.js";
import "./page/failures.js";
import "./page/fleets.js";
import "./page/shifts.js";
import "./page/watching.js";
import "./page/hosting.js";
