// Keeps instances for a moment between calls. They hold no data, so ending one loses nothing.

import type { ModuleName } from "./operations.js";
import { type Runner, startLocal, startWorker } from "./runner.js";

const IDLE_MILLISECONDS = 5000;
/** WebAssembly memory never shrinks, so an instance that has grown past this is ended to give it back. */
const MOST_IDLE_BYTES = 192 * 2 ** 20;

const idle = new Map<Runner, ReturnType<typeof setTimeout>>();

function remove(runner: Runner) {
  clearTimeout(idle.get(runner));
  idle.delete(runner);
}

/** An instance for the caller's sole use. */
export async function borrow(module: ModuleName, local: boolean): Promise<Runner> {
  const runner = [...idle.keys()].findLast(
    (runner) => runner.module === module && runner.isLocal === local && runner.isAlive,
  );
  if (!runner) return local ? startLocal(module) : startWorker(module);
  remove(runner);
  runner.keepAlive(true);
  return runner;
}

/** Takes back an instance that has no call in progress. */
export async function giveBack(runner: Runner): Promise<void> {
  runner.onStep = undefined;
  const bytes = await runner.call("clear").catch(() => Number.POSITIVE_INFINITY);
  if (bytes > MOST_IDLE_BYTES) return runner.close();
  runner.keepAlive(false);
  const timer = setTimeout(() => {
    remove(runner);
    runner.close();
  }, IDLE_MILLISECONDS);
  // Only Node's timers have it.
  timer.unref?.();
  idle.set(runner, timer);
}

/** Ends the idle workers now, rather than in a few seconds. Calls in progress go on. */
export function releaseWorkers(): void {
  for (const runner of idle.keys()) {
    remove(runner);
    runner.close();
  }
}
