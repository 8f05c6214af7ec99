// Makes the studio: one HTML file with its script, its worker, its style, the engine and the examples.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";

import { build } from "esbuild";

import { built, inRepository } from "./paths.js";

const inStudio = (name) => inRepository(`web/studio/${name}`);
const textOf = (path) => readFileSync(path, "utf8");

/** The folders of the libraries that have gone into a bundle. */
const libraries = new Set();

/** `made` has the text of each module that is no file. */
async function bundle(entry, made = {}) {
  const madeModules = {
    name: "made modules",
    setup(bundler) {
      bundler.onResolve({ filter: /^studio:/ }, ({ path }) => ({ path, namespace: "made" }));
      bundler.onLoad({ filter: /./, namespace: "made" }, ({ path }) => ({ contents: JSON.stringify(made[path]), loader: "json" }));
    },
  };
  const { outputFiles, metafile } = await build({
    absWorkingDir: inRepository("web"),
    entryPoints: [inStudio(entry)],
    bundle: true,
    write: false,
    metafile: true,
    minify: true,
    format: "iife",
    target: "es2022",
    // The licences are at the end of the page, in full.
    legalComments: "none",
    // The engine's loader would look for its code beside itself, but is always given it.
    define: { "import.meta.url": '""' },
    plugins: [madeModules],
  });
  const inputs = Object.entries(Object.values(metafile.outputs)[0].inputs).filter(([, { bytesInOutput }]) => bytesInOutput > 0);
  inputs.flatMap(([path]) => /.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []).forEach((folder) => libraries.add(folder));
  return outputFiles[0].text;
}

/** Libraries with the very same notice share it. */
function licences() {
  const names = new Map();
  for (const library of [...libraries].sort()) {
    const folder = inRepository(`web/${library}`);
    const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
    const notice = textOf(join(folder, file)).trim();
    names.set(notice, [...(names.get(notice) ?? []), library.replace(/.*node_modules\//, "")]);
  }
  return [...names].map(([notice, own]) => `== ${own.join(", ")} ==\n\n${notice}`).join("\n\n").replaceAll("-->", "- ->");
}

/** The path of each file of the examples, by its name. */
const exampleFiles = new Map(
  [inRepository("examples"), inStudio("examples")]
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name)))
    .filter((path) => statSync(path).isFile())
    .map((path) => [basename(path), path]),
);

/** A file, and all those that it names, at any remove. */
function withCompanions(name) {
  const names = new Set([name]);
  for (const own of names) {
    const words = textOf(exampleFiles.get(own)).match(/[\w-]+\.\w+/g) ?? [];
    words.filter((word) => exampleFiles.has(word)).forEach((word) => names.add(word));
  }
  return [...names];
}

/** A level's own name is its title, and its first comment its blurb, unless the list says otherwise. */
function examples() {
  return Object.entries(JSON.parse(textOf(inStudio("examples/gallery.json")))).flatMap(([group, listed]) =>
    listed.map((example) => {
      const text = textOf(exampleFiles.get(example.id));
      const title = /^name = "(.*)"/m.exec(text)?.[1];
      const blurb = /^# (.*?)( The answer is .*)?$/m.exec(text)?.[1];
      const files = withCompanions(example.id).map((name) => [name, readFileSync(exampleFiles.get(name), "base64")]);
      return { group, title, blurb, files, ...example };
    }),
  );
}

const worker = await bundle("engine/worker.ts");
// In a script element, `<!--` would change how the rest is read.
const script = (await bundle("main.tsx", { "studio:worker": worker, "studio:examples": examples() })).replaceAll("<!--", "\\x3c!--");
const parts = {
  script,
  hash: `sha256-${createHash("sha256").update(script).digest("base64")}`,
  style: await bundle("style/studio.css"),
  licences: licences(),
};
writeFileSync(built("studio.html"), textOf(inStudio("studio.html")).replace(/@@(\w+)@@/g, (_, name) => parts[name]));
