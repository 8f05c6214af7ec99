// Packs the WebAssembly code into a module. Zstandard leaves a fifth less of it than gzip does, and unpacks faster.
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";

import { built } from "./paths.js";

// Its build for ES modules is for browsers.
const { compress, init } = createRequire(import.meta.url)("@bokuweb/zstd-wasm");
const LEVEL = 19;
/** On a page's own thread, Chromium refuses to compile more than this without an `await`. */
const MOST_BYTES = 8 * 2 ** 20;

const code = readFileSync(built("native_bg.wasm"));
if (code.length > MOST_BYTES) throw new Error(`the WebAssembly code has ${code.length} bytes, and may have ${MOST_BYTES}`);

await init();
const packed = Buffer.from(compress(code, LEVEL));
writeFileSync(built("packed.js"), `export default "${packed.toString("base64")}";\n`);
writeFileSync(built("packed.d.ts"), "declare const base64: string;\nexport default base64;\n");
