// Reading a file a chunk at a time, whole or in batches.

import type { Batches, Outliner, Reader, TableData } from "../../../pkg/types.js";
import type { Instance, Staged } from "../instance.js";

export function readingOperations(instance: Instance) {
  const { core, table } = instance;
  const pass = instance.hold<Reader | Outliner | Batches>();
  return {
    startReading: (options: string, size: number, verbatim: boolean) =>
      pass.set(new core.Reader(options, size, verbatim)),
    startOutline: (options: string, size: number, verbatim: boolean, batchBytes: number) =>
      pass.set(new core.Outliner(options, size, verbatim, batchBytes)),
    startBatches: (options: string, size: number, verbatim: boolean, batchBytes: number, outline: TableData) =>
      pass.set(new core.Batches(options, size, verbatim, batchBytes, outline)),
    /** Gives the batches that these bytes complete, if batches were started. */
    read: (bytes: Uint8Array) => (pass.get().push(bytes) ?? []) as TableData[],
    finishReading: () => (pass.take() as Reader).finish(),
    finishOutline: () => (pass.take() as Outliner).finish(),
    finishBatches: () => (pass.take() as Batches).finish(),
    review: (model: Uint8Array, earlier: Uint8Array | undefined, rows: Staged, options: string) =>
      core.review(model, earlier, table(rows), options),
    verdict: (model: Uint8Array, review: Uint8Array, options: string) => core.verdict(model, review, options),
  };
}
