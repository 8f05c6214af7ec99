// Shrinks the WebAssembly code, and packs it for the bundler. With --quick it only packs it.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { constants, deflateRawSync } from "node:zlib";

import { built, inRepository } from "./paths.js";

let module = built("native_bg.wasm");
if (!process.argv.includes("--quick")) {
  const optimiser = inRepository("web/node_modules/binaryen/bin/wasm-opt");
  execFileSync(process.execPath, [optimiser, "-Os", "--strip-debug", module, "-o", built("native.wasm")], { stdio: "inherit" });
  module = built("native.wasm");
}
writeFileSync(built("native.deflated"), deflateRawSync(readFileSync(module), { level: constants.Z_BEST_COMPRESSION }));
