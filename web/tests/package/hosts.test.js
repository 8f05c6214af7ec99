// The package under Vite, in a worker, and under the type checker.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";

import { chromium } from "playwright-core";
import { build, createServer, preview } from "vite";

import { inRepository } from "../../build/paths.js";
import { project, write } from "./installed.js";

write("index.html", '<script type="module" src="./page.js"></script>');
write("worker.js", 'import { Level } from "tickpath"; postMessage(new Level("@...!").solve().ticks);');
write(
  "page.js",
  `import { Planner } from "tickpath";
  const { ticks } = new Planner("...").solve([0, 0], [2, 0]);
  const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  worker.onmessage = ({ data }) => (document.title = ticks + " " + data);`,
);

test("it runs in a page and its worker, as Vite builds them and as it serves them", async (context) => {
  const settings = { root: project, logLevel: "error", server: { host: "127.0.0.1" }, preview: { host: "127.0.0.1" } };
  await build(settings);
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
  context.after(() => browser.close());
  for (const server of [await preview(settings), await (await createServer(settings)).listen()]) {
    context.after(() => server.close());
    const page = await browser.newPage();
    await page.goto(server.resolvedUrls.local[0]);
    await page.waitForFunction(() => document.title !== "");
    assert.equal(await page.title(), "2 4");
  }
});

test("its types are whole, and refuse a wrong call", () => {
  write(
    "typed.ts",
    `import { Level, Planner, type Result } from "tickpath";
    const result: Result = new Level("@.!").solve({ timeLimit: 2, within: "5%" });
    const path: Int32Array = new Planner({ width: 1, height: 1 }, { diagonal: true }).solve([0, 0], [0, 0]).path;
    const hint: string | null = new Level("@.!").play().hint();
    // @ts-expect-error
    new Level("@.!").solve({ within: 5 });`,
  );
  const flags = ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2022", "--lib", "es2022", "typed.ts"];
  const compiler = inRepository("web/node_modules/typescript/bin/tsc");
  assert.equal(execFileSync(process.execPath, [compiler, ...flags], { cwd: project, encoding: "utf8" }), "");
});
