// The package as a user has it: installed from its tarball, in a project outside the checkout.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

import { built } from "../../build/paths.js";

export const project = mkdtempSync(join(tmpdir(), "tickpath-"));
process.on("exit", () => rmSync(project, { recursive: true, force: true }));

export const write = (name, text) => writeFileSync(join(project, name), text);

write("package.json", '{ "type": "module" }');
execFileSync("npm", ["install", "--offline", "--no-audit", "--silent", built("tickpath.tgz")], { cwd: project });
write("user.js", 'export * from "tickpath";');

export const { InputError, Level, Planner, Stopped } = await import(pathToFileURL(join(project, "user.js")));
