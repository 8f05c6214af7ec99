// The WebAssembly code travels inside the module, so that no loader or bundler has a second file to find.
import { decompress } from "fzstd";
import base64 from "#built/packed.js";

import { provide } from "./instance.js";

function packedBytes(): Uint8Array {
  const letters = atob(base64);
  const bytes = new Uint8Array(letters.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = letters.charCodeAt(index);
  return bytes;
}

provide(() => new WebAssembly.Module(decompress(packedBytes()) as Uint8Array<ArrayBuffer>));
