// Keeps instances for a moment between calls. They hold no data, so ending one loses nothing.

import type { ModuleName } from "./instance.js";
import { type Runner, startLocal, startWorker } from "./runner.js";

const IDLE_MILLISECONDS = 5000;
/** WebAssembly memory never shrinks, so an instance that has grown past this is ended to give it back. */
const MOST_IDLE_BYTES = 192 * 2 ** 20;

const idle = new Map<Runner, ReturnType<typeof setTimeout>>();

function remove(runner: Runner) {
  clearTimeout(idle.get(runner));
  idle.delete(runner);
}

/**
 * An instance for the caller's sole use. A worker that is still starting when the call has `ended` is closed.
 * @internal
 */
export async function borrow(module: ModuleName, local: boolean, ended: AbortSignal): Promise<Runner> {
  const runner = [...idle.keys()].findLast(
    (runner) => runner.module === module && runner.isLocal === local && runner.isAlive,
  );
  if (!runner) return local ? startLocal(module) : startWorker(module, ended);
  remove(runner);
  runner.keepAlive(true);
  // A worker may have died while idle, with the news still on its way.
  return runner.call("clear").then(
    () => runner,
    () => borrow(module, local, ended),
  );
}

/**
 * Takes back an instance that has no call in progress, and calls `taken` in the turn that others can borrow it.
 * @internal
 */
export async function giveBack(runner: Runner, taken: () => void): Promise<void> {
  runner.onStep = undefined;
  const bytes = await runner.call("clear").catch(() => Number.POSITIVE_INFINITY);
  taken();
  if (bytes > MOST_IDLE_BYTES || !runner.isAlive) return runner.close();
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
