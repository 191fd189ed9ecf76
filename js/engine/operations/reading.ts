// Reading a file a chunk at a time.

import type { Reader } from "../../../pkg/types.js";
import type { Instance } from "../instance.js";

export function readingOperations(instance: Instance) {
  const reader = instance.hold<Reader>();
  return {
    startReading: (options: string, size: number, verbatim: boolean) =>
      reader.set(new instance.core.Reader(options, size, verbatim)),
    read: (bytes: Uint8Array) => reader.get().push(bytes),
    finishReading: () => reader.take().finish(),
  };
}
