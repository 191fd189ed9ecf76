// Any source of a file, as bytes that can be fetched in chunks.

import { describe, invalid, PropensityError } from "../errors.js";

/** A file that is read through a function, such as one on disk that is too long for a Blob. */
export interface ByteSource {
  size: number;
  /** The bytes from `start` up to but not including `end`, which is at most `size`. */
  read(start: number, end: number): Promise<Uint8Array>;
}

export interface Chunks {
  size: number;
  /** A copy that may be given away. */
  chunk(start: number, length: number): Promise<Uint8Array>;
}

/** `name` is what the caller passed `source` as. */
export function open(source: unknown, name = "source"): Chunks {
  if (typeof (source as Blob)?.arrayBuffer === "function" && typeof (source as Blob).slice === "function")
    return ofBlob(source as Blob);
  if (typeof (source as ByteSource)?.read === "function" && Number.isInteger((source as ByteSource).size))
    return ofByteSource(source as ByteSource);
  const isBuffer = Object.prototype.toString.call(source) === "[object ArrayBuffer]";
  if (!ArrayBuffer.isView(source) && !isBuffer)
    throw invalid(
      name,
      `expected a File, a Blob or bytes${name === "source" ? ", text or an array of row objects" : ""}`,
    );
  const bytes = ArrayBuffer.isView(source)
    ? new Uint8Array(source.buffer, source.byteOffset, source.byteLength)
    : new Uint8Array(source as ArrayBuffer);
  return { size: bytes.length, chunk: async (start, length) => bytes.slice(start, start + length) };
}

function changed(cause: unknown): never {
  const message =
    "The file could not be read: it has been changed, moved or locked since it was chosen. Choose it again.";
  throw new PropensityError({ code: "file-changed", message, reason: describe(cause) }, { cause });
}

function ofBlob(blob: Blob): Chunks {
  const chunk = async (start: number, length: number) => {
    const part = blob.slice(start, start + length);
    return new Uint8Array(await part.arrayBuffer().catch(changed));
  };
  return { size: blob.size, chunk };
}

function ofByteSource(source: ByteSource): Chunks {
  const { size } = source;
  const chunk = async (start: number, length: number) => {
    const wanted = Math.max(0, Math.min(length, size - start));
    const bytes = new Uint8Array(wanted > 0 ? await source.read(start, start + wanted) : []);
    return bytes.length === wanted ? bytes : changed(`got ${bytes.length} bytes, expected ${wanted}`);
  };
  return { size, chunk };
}
