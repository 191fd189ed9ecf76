// One WebAssembly instance, in a worker or on the calling thread, behind one interface.

import { platform } from "#platform";
import type { Step } from "../../pkg/types.js";
import { PropensityError } from "../errors.js";
import type { Compiled, ModuleName } from "./instance.js";
import { compiled, settings } from "./module.js";
import { createOperations, type Operations, toFailure } from "./operations/index.js";
import { buffersIn, type Listener, type Port, type Request } from "./protocol.js";

/** Their arguments are made for the one call, so they are moved to the worker rather than copied. */
const CONSUMING: ReadonlySet<keyof Operations> = new Set(["read", "advance", "join", "runJob"]);

/** Takes one call at a time. */
export interface Runner {
  readonly module: ModuleName;
  readonly isLocal: boolean;
  /** False once it has been closed or has failed. */
  isAlive: boolean;
  /** Whether it has an operation in hand. */
  isWorking: boolean;
  onStep?: (step: Step) => void;
  call<K extends keyof Operations>(
    operation: K,
    ...args: Parameters<Operations[K]>
  ): Promise<ReturnType<Operations[K]>>;
  keepAlive(wanted: boolean): void;
  close(): void;
}

/** An instance on the calling thread. */
export async function startLocal(module: ModuleName): Promise<Runner> {
  const operations = await createOperations(await compiled(module), (step) => runner.onStep?.(step)).catch((thrown) =>
    Promise.reject(new PropensityError(toFailure(thrown).problem)),
  );
  const runner: Runner = {
    module,
    isLocal: true,
    isAlive: true,
    isWorking: false,
    async call(operation, ...args) {
      // Between long steps, the thread gets a turn to paint and to abort.
      if (CONSUMING.has(operation)) {
        runner.isWorking = true;
        await platform.nextTurn();
        runner.isWorking = false;
      }
      if (!runner.isAlive) throw stopped("it was closed");
      try {
        return Reflect.apply(operations[operation], undefined, args);
      } catch (thrown) {
        const { problem, fatal } = toFailure(thrown);
        runner.isAlive &&= !fatal;
        throw new PropensityError(problem);
      }
    },
    keepAlive() {},
    close() {
      runner.isAlive = false;
    },
  };
  return runner;
}

/** Ways of starting a worker that have been refused here, and are not tried again. */
const refused = new Set<string>();

/** An instance in a worker, or on the calling thread where workers are forbidden. */
export async function startWorker(name: ModuleName, ended: AbortSignal): Promise<Runner> {
  const module = await compiled(name);
  for (const [way, open] of platform.workerWays(settings.workerUrl)) {
    if (refused.has(way)) continue;
    ended.throwIfAborted();
    const runner = new WorkerRunner(name);
    const close = () => runner.close();
    ended.addEventListener("abort", close);
    try {
      // A refusal may come late, as an error event, so the worker counts only once it has answered.
      await runner.start(open, module);
      return runner;
    } catch (thrown) {
      runner.close();
      // Neither is a refusal, and the calling thread would fare no better.
      ended.throwIfAborted();
      if (thrown instanceof PropensityError && thrown.code === "out-of-memory") throw thrown;
      if (platform.refusalsLast) refused.add(way);
    } finally {
      ended.removeEventListener("abort", close);
    }
  }
  return startLocal(name);
}

function stopped(reason: string): PropensityError {
  const message = `A background worker stopped unexpectedly (${reason}), perhaps for lack of memory. Nothing was lost: try again.`;
  return new PropensityError({ code: "worker-stopped", message, reason });
}

class WorkerRunner implements Runner {
  readonly isLocal = false;
  isAlive = true;
  isWorking = false;
  onStep?: (step: Step) => void;
  #port?: Port;
  #pending?: { resolve(value: unknown): void; reject(error: Error): void };

  constructor(readonly module: ModuleName) {}

  start(open: (listener: Listener) => Port, module: Compiled) {
    this.#port = open({
      onFailure: (reason) => this.close(reason),
      onMessage: (reply) => {
        if ("step" in reply) return this.onStep?.(reply.step);
        this.isWorking = false;
        if ("value" in reply) return this.#pending?.resolve(reply.value);
        this.#pending?.reject(new PropensityError(reply.problem));
        if (reply.fatal) this.close();
      },
    });
    return this.#send(module, []);
  }

  call<K extends keyof Operations>(operation: K, ...args: Parameters<Operations[K]>) {
    return this.#send({ operation, args }, CONSUMING.has(operation) ? buffersIn(args) : []) as Promise<
      ReturnType<Operations[K]>
    >;
  }

  #send(request: Request, transfer: ArrayBuffer[]) {
    return new Promise((resolve, reject) => {
      if (!this.isAlive) throw stopped("it had ended");
      this.#pending = { resolve, reject };
      this.isWorking = true;
      this.#port?.post(request, transfer);
    });
  }

  keepAlive(wanted: boolean) {
    this.#port?.keepAlive(wanted);
  }

  close(reason = "it was closed") {
    this.isAlive = false;
    this.isWorking = false;
    this.#pending?.reject(stopped(reason));
    this.#port?.close();
  }
}
