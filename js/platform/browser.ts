// Loading and workers in a browser.

import type { Listener, Port } from "../engine/protocol.js";
import type { Platform } from "./platform.js";

/** The text of worker.js, put here by the build. */
declare const WORKER_SOURCE: string;

let blobUrl: string | undefined;

function connect(worker: Worker, listener: Listener): Port {
  worker.onmessage = (event) => listener.onMessage(event.data);
  worker.onmessageerror = () => listener.onFailure("a message could not be read");
  worker.onerror = (event) => {
    event.preventDefault();
    listener.onFailure(event.message ?? "it could not start");
  };
  return {
    post: (message, transfer) => worker.postMessage(message, transfer),
    close: () => worker.terminate(),
    keepAlive() {},
  };
}

export const platform: Platform = {
  // Bundlers look for exactly these `new URL` and `new Worker` forms, and copy the files.
  wasmUrl: (name) =>
    name === "workbooks" ? new URL("./workbooks.wasm", import.meta.url) : new URL("./propensity.wasm", import.meta.url),

  async load(url) {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    return new Uint8Array(await response.arrayBuffer());
  },

  // A strict security policy allows only a worker from a URL; file:// and other origins allow only a blob.
  workerWays(configured) {
    const fromUrl = (listener: Listener) =>
      connect(configured ? new Worker(configured) : new Worker(new URL("./worker.js", import.meta.url)), listener);
    const fromBlob = (listener: Listener) => {
      blobUrl ??= URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));
      return connect(new Worker(blobUrl), listener);
    };
    const ways: ReturnType<Platform["workerWays"]> = WORKER_SOURCE ? [["blob", fromBlob]] : [];
    return globalThis.location?.protocol === "file:" ? ways : [[`url ${configured}`, fromUrl], ...ways];
  },

  refusalsLast: true,
  cores: () => navigator.hardwareConcurrency || 2,

  // Unlike a timer, a message is not slowed in a background tab.
  nextTurn: () =>
    new Promise((resolve) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => resolve(port1.close());
      port2.postMessage(null);
    }),
};
