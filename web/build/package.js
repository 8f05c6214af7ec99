// Makes the npm package: one module, its types, and the tarball.
import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";

import { build } from "esbuild";

import { built, inRepository } from "./paths.js";

const folder = built("package");
const version = /^version = "(.+)"/m.exec(readFileSync(inRepository("Cargo.toml"), "utf8"))?.[1];
const manifest = {
  name: "tickpath",
  version,
  description: "The provably fastest way across a grid, for a body with a shape, in a world that runs on a clock",
  keywords: ["pathfinding", "grid", "planning", "puzzle", "sokoban", "webassembly"],
  license: "MIT OR Apache-2.0",
  type: "module",
  types: "./types/index.d.ts",
  exports: { types: "./types/index.d.ts", default: "./tickpath.js" },
  engines: { node: ">=20" },
};

rmSync(folder, { recursive: true, force: true });
await build({
  entryPoints: [inRepository("web/package/index.ts")],
  outfile: `${folder}/tickpath.js`,
  bundle: true,
  format: "esm",
  target: "es2022",
  banner: { js: `/*! It holds a part of fzstd.\n${readFileSync(inRepository("web/node_modules/fzstd/LICENSE"), "utf8")}\n*/` },
});
const compiler = inRepository("web/node_modules/typescript/bin/tsc");
const types = ["--project", inRepository("web/package"), "--noEmit", "false", "--declarationDir", `${folder}/types`];
execFileSync(process.execPath, [compiler, ...types], { stdio: "inherit" });
for (const name of ["binary", "convert", "instance", "kept", "sources"]) rmSync(`${folder}/types/${name}.d.ts`);
writeFileSync(`${folder}/types/binary.d.ts`, "export {};\n");

writeFileSync(`${folder}/package.json`, JSON.stringify(manifest, null, 2));
copyFileSync(inRepository("docs/javascript.md"), `${folder}/README.md`);
for (const name of ["LICENSE-MIT", "LICENSE-APACHE"]) copyFileSync(inRepository(name), `${folder}/${name}`);
const tarball = execFileSync("npm", ["pack", "--silent"], { cwd: folder, encoding: "utf8" }).trim();
renameSync(`${folder}/${tarball}`, built("tickpath.tgz"));
