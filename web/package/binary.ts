// The WebAssembly code travels inside the module, so that no loader or bundler has a second file to find.
import { inflateSync } from "fflate";
import deflated from "#built/native.deflated";

import { provide } from "./instance.js";

provide(() => new WebAssembly.Module(inflateSync(deflated) as Uint8Array<ArrayBuffer>));
