// A worker's script. Its first message is the engine's code, and each later one is a job.
import { provide, start } from "../../package/instance.js";
import * as jobs from "./jobs.js";
import { problemOf } from "./levels.js";
import type { Files, Reply, Source } from "./protocol.js";

type Job = (...inputs: unknown[]) => unknown;

/** A source that has the same files as the one before comes without them. */
let files: Files = new Map();

function withFiles(input: unknown): unknown {
  if (typeof input !== "object" || input === null || !("stem" in input)) return input;
  files = (input as Partial<Source>).files ?? files;
  return { ...input, files };
}

function replyTo(name: keyof typeof jobs, inputs: unknown[]): Reply {
  try {
    return { output: (jobs[name] as Job)(...inputs.map(withFiles)) };
  } catch (error) {
    return { problem: problemOf(error) };
  }
}

onmessage = ({ data: module }: MessageEvent<WebAssembly.Module>) => {
  provide(() => module);
  onmessage = ({ data: [name, inputs] }) => postMessage(replyTo(name, inputs));
  // It starts the engine now, while it is still a spare.
  start();
};
