// Loading and workers in Node.

import { readFile } from "node:fs/promises";
import { availableParallelism } from "node:os";
import { setImmediate } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import type { Listener, Port } from "../engine/protocol.js";
import type { Platform } from "./platform.js";

function open(script: string | URL, listener: Listener): Port {
  // Flags meant for the main script, such as --input-type, would stop a worker from starting.
  const worker = new Worker(script, { execArgv: [] });
  worker.on("message", listener.onMessage);
  worker.on("messageerror", () => listener.onFailure("a message could not be read"));
  worker.on("error", (error: Error) => listener.onFailure(error.message));
  worker.on("exit", (code) => listener.onFailure(`exit code ${code}`));
  return {
    post: (message, transfer) => worker.postMessage(message, transfer),
    close: () => void worker.terminate(),
    keepAlive: (wanted) => (wanted ? worker.ref() : worker.unref()),
  };
}

export const platform: Platform = {
  // A bundler of server code follows only a literal path.
  wasmUrl: (name) =>
    name === "workbooks"
      ? new URL("../browser/workbooks.wasm", import.meta.url)
      : new URL("../browser/propensity.wasm", import.meta.url),
  load: (url) => readFile(String(url).startsWith("file:") ? new URL(url) : url),
  workerWays: (configured) => [
    ["thread", (listener) => open(configured ?? new URL("./worker.js", import.meta.url), listener)],
  ],
  refusalsLast: false,
  cores: availableParallelism,
  nextTurn: () => setImmediate(),
};
