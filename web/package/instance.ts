// The one instance of the WebAssembly code. It is started by the first call, and again after a crash.
import { __wbg_reset_state, initSync } from "#built/native.js";

import { InputError, Stopped } from "./errors.js";

let compile: () => WebAssembly.Module;
let compiled: WebAssembly.Module | undefined;
let isStarted = false;

/** What is to be done when the instance is lost, with all that it held. */
export const afterCrash: (() => void)[] = [];

/** Says where the code comes from. */
export function provide(source: () => WebAssembly.Module): void {
  compile = source;
}

/** The code, which can be sent to a worker. */
export function code(): WebAssembly.Module {
  return (compiled ??= compile());
}

export function start(): void {
  if (!isStarted) initSync({ module: code() });
  isStarted = true;
}

/** Does some work with the native code, and turns what that throws into the package's errors. */
export function call<T>(work: () => T): T {
  start();
  try {
    return work();
  } catch (thrown) {
    if (typeof thrown === "string") throw errorOf(thrown);
    // A browser's stack is far smaller than a thread's, and its overflow is no error of WebAssembly's own.
    if (thrown instanceof WebAssembly.RuntimeError || thrown instanceof RangeError) throw restart(thrown);
    throw thrown;
  }
}

/** The same, with a native object that is freed afterwards. */
export function using<Native extends { free(): void }, T>(make: () => Native, work: (native: Native) => T): T {
  const native = call(make);
  let isLost = false;
  const noteLoss = (): void => void (isLost = true);
  afterCrash.push(noteLoss);
  try {
    return call(() => work(native));
  } finally {
    afterCrash.pop();
    if (!isLost) native.free();
  }
}

function errorOf(json: string): Error {
  const { message, ...details } = JSON.parse(json) as { message: string; limit: string | null };
  const known = Object.entries(details).filter(([, value]) => value !== null);
  return Object.assign(details.limit ? new Stopped(message) : new InputError(message), Object.fromEntries(known));
}

function restart(cause: Error): Error {
  afterCrash.forEach((forget) => forget());
  __wbg_reset_state();
  return new Error("tickpath has crashed, perhaps for lack of memory, and has started afresh", { cause });
}
