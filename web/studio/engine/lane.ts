// Runs jobs off the main thread. A search cannot be interrupted, so one that is no longer wanted ends with its worker.
import "../../package/binary.js";

import workerScript from "studio:worker";

import { code } from "../../package/instance.js";
import type * as jobs from "./jobs.js";
import type { Files, Problem, Reply, Source } from "./protocol.js";

type Jobs = typeof jobs;

interface Task {
  name: keyof Jobs;
  inputs: unknown[];
  /** In milliseconds: for how long it is worth waiting for, once it is unwanted, to keep its worker. */
  grace: number;
  settle: ((reply: Reply) => void) | null;
}

/** A spare is started only once the work at hand has had a head start. */
const SPARE_DELAY = 400;

let address: string | undefined;
let spare: Worker | undefined;

function newWorker(): Worker {
  address ??= URL.createObjectURL(new Blob([workerScript], { type: "text/javascript" }));
  const worker = new Worker(address);
  worker.postMessage(code());
  return worker;
}

export function warmUp(): void {
  spare ??= newWorker();
}

function takeWorker(): Worker {
  const worker = spare ?? newWorker();
  spare = undefined;
  setTimeout(warmUp, SPARE_DELAY);
  return worker;
}

/** What a job has thrown. */
export class Refusal extends Error {
  readonly problem: Problem;

  constructor(problem: Problem) {
    super(problem.message);
    this.problem = problem;
  }
}

export function problemIn(error: unknown): Problem {
  if (error instanceof Refusal) return error.problem;
  return { message: error instanceof Error ? error.message : String(error), help: "", path: [] };
}

/** Does one job at a time, and only the latest. A job that is dropped never answers, so whatever awaits it goes no further. */
export class Lane {
  #worker: Worker | undefined;
  /** Those that the worker has been sent. */
  #files: Files | undefined;
  #running: (Task & { since: number }) | undefined;
  #waiting: Task | undefined;
  #pause: number | undefined;
  #deadline: number | undefined;

  run<Name extends keyof Jobs>(name: Name, inputs: Parameters<Jobs[Name]>, grace = 0): Promise<ReturnType<Jobs[Name]>> {
    this.drop();
    return new Promise((resolve, reject) => {
      function settle(reply: Reply): void {
        if ("output" in reply) resolve(reply.output as ReturnType<Jobs[Name]>);
        else reject(new Refusal(reply.problem));
      }
      this.#waiting = { name, inputs, grace, settle };
      this.#startNext();
    });
  }

  /** A wait that is dropped as a job is. */
  pause(milliseconds: number): Promise<void> {
    this.drop();
    return new Promise((resolve) => (this.#pause = setTimeout(resolve, milliseconds)));
  }

  drop(): void {
    clearTimeout(this.#pause);
    this.#waiting = undefined;
    if (!this.#running?.settle) return;
    this.#running.settle = null;
    this.#deadline = setTimeout(() => this.#endWorker(), this.#running.since + this.#running.grace - performance.now());
  }

  #endWorker(reply?: Reply): void {
    if (this.#worker) Object.assign(this.#worker, { onmessage: null, onerror: null }).terminate();
    this.#worker = this.#files = undefined;
    this.#finish(reply);
  }

  #finish(reply?: Reply): void {
    clearTimeout(this.#deadline);
    if (reply) this.#running?.settle?.(reply);
    this.#running = undefined;
    this.#startNext();
  }

  #startNext(): void {
    const task = this.#waiting;
    if (this.#running || !task) return;
    this.#waiting = undefined;
    this.#running = { ...task, since: performance.now() };
    this.#worker ??= takeWorker();
    this.#worker.onmessage = ({ data }) => this.#finish(data);
    this.#worker.onerror = ({ message }) => this.#endWorker({ problem: problemIn(message ?? "a worker could not be started") });
    this.#worker.postMessage([task.name, task.inputs.map((input) => this.#lightened(input))]);
  }

  /** A map may be megabytes, so its files are sent once. */
  #lightened(input: unknown): unknown {
    const files = (input as Partial<Source> | undefined)?.files;
    if (!files) return input;
    const isSent = files === this.#files;
    this.#files = files;
    return isSent ? { ...(input as Source), files: undefined } : input;
  }
}
