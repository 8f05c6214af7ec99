// The replay page's painter, which is the studio's too.
export { describeCell, moversAt } from "../../crates/tickpath-render/src/page/script/hover.js";
export { routeOf } from "../../crates/tickpath-render/src/page/script/movers.js";
export { Replay } from "../../crates/tickpath-render/src/page/script/replay.js";
