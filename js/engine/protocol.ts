// The messages between the calling thread and a worker, and the worker's side of them.

import type { Problem, Step } from "../../pkg/types.js";
import type { Compiled } from "./instance.js";
import { createOperations, type Operations, toFailure } from "./operations/index.js";

export type Request = Compiled | { operation: keyof Operations; args: unknown[] };
export type Reply = { value: unknown } | { problem: Problem; fatal: boolean } | { step: Step };

/** One end of a channel to a worker. */
export interface Port {
  post(message: unknown, transfer: ArrayBuffer[]): void;
  close(): void;
  /** Whether the worker may keep the process alive. */
  keepAlive(wanted: boolean): void;
}

/** What a port reports to. */
export interface Listener {
  onMessage(reply: Reply): void;
  onFailure(reason: string): void;
}

/** The buffers inside a value, which can be moved to another thread rather than copied. */
export function buffersIn(value: unknown): ArrayBuffer[] {
  const found = new Set<ArrayBuffer>();
  const visit = (inner: unknown) => {
    if (ArrayBuffer.isView(inner)) found.add(inner.buffer as ArrayBuffer);
    else if (typeof inner === "object" && inner !== null) for (const part of Object.values(inner)) visit(part);
  };
  visit(value);
  return [...found];
}

/** The worker: answers each request by `post`. */
export function serve(post: (reply: Reply, transfer: ArrayBuffer[]) => void): (request: Request) => Promise<void> {
  let operations: Operations;
  return async (request) => {
    try {
      let value: unknown;
      if ("module" in request) operations = await createOperations(request, (step) => post({ step }, []));
      else value = Reflect.apply(operations[request.operation], undefined, request.args);
      post({ value }, buffersIn(value));
    } catch (thrown) {
      post(toFailure(thrown), []);
    }
  };
}
