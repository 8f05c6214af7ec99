// The studio's modules that need no browser, and the engine, bundled for Node.
import { pathToFileURL } from "node:url";

import { build } from "esbuild";

import { built, inRepository } from "../../build/paths.js";

const MODULES = [
  "../package/index", "brushes/palette", "engine/jobs", "level/draft", "level/reshape", "level/schema",
  "stage/dead-states", "state/link", "state/moves", "text/syntax",
];

const outfile = built("studio-modules.mjs");
await build({
  stdin: { contents: MODULES.map((name) => `export * from "./${name}.js";`).join("\n"), resolveDir: inRepository("web/studio"), loader: "ts" },
  outfile,
  bundle: true,
  format: "esm",
});

export const studio = await import(pathToFileURL(outfile));
