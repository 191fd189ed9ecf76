// The real worker, with one fault at one operation. FAULT is "<fault> <operation>".

import { parentPort } from "node:worker_threads";

const [fault, operation] = process.env.FAULT.split(" ");

const FAULTS = {
  exit: () => process.exit(9),
  throw() {
    throw new Error("a planted fault");
  },
  // The core panics on a job that it cannot decode.
  panic: (request) => request.args.splice(1, 1, new Uint8Array([255, 255, 255])),
  hang() {
    const channel = new BroadcastChannel("hanging");
    channel.postMessage(operation);
    for (;;);
  },
};

const listen = parentPort.on.bind(parentPort);
parentPort.on = (event, handle) =>
  listen(event, (request) => {
    if ((request.operation ?? "start") === operation) FAULTS[fault](request);
    handle(request);
  });
await import("../../dist/node/worker.js");
