// The command's files: inputs that are read in parts, and outputs that appear whole or not at all.

import { randomUUID } from "node:crypto";
import { type FileHandle, open, realpath, rename, rm, stat } from "node:fs/promises";
import { type ByteSource, PropensityError } from "../index.js";
import { UsageError } from "./arguments.js";

/** Lends `use` the file at `path`. A read fails if the file has changed since it was opened. */
export async function withInput<T>(path: string, use: (input: ByteSource) => Promise<T>): Promise<T> {
  if (!(await stat(path)).isFile()) throw new UsageError(`${path} is not a regular file.`);
  const file = await open(path);
  try {
    const { size, mtimeMs } = await file.stat();
    const read = async (start: number, end: number) => {
      const bytes = Buffer.alloc(end - start);
      const { bytesRead } = await file.read(bytes, 0, bytes.length, start);
      const now = await file.stat();
      if (bytesRead === bytes.length && now.size === size && now.mtimeMs === mtimeMs) return bytes;
      const reason = `${path} changed while it was being read`;
      throw new PropensityError({ code: "file-changed", message: `${reason}. Wait until it is complete.`, reason });
    };
    return await use({ size, read });
  } finally {
    await file.close();
  }
}

/**
 * Lends `use` a temporary file, which becomes `path` if it succeeds and is removed otherwise. It is opened first,
 * so that a place that cannot be written is found before the work. `inputs` are paths that must not be replaced.
 */
export async function withOutput<T>(path: string, inputs: string[], use: (file: FileHandle) => Promise<T>): Promise<T> {
  const resolve = (name: string) => realpath(name).catch(() => name);
  const target = await resolve(path);
  if ((await Promise.all(inputs.map(resolve))).includes(target))
    throw new UsageError(`${path} is also an input. Choose another name for the output.`);
  const existing = await stat(target).catch(() => undefined);
  if (existing && !existing.isFile()) throw new UsageError(`${path} is not a regular file.`);
  // A rename is atomic only within one file system, so the temporary file is a neighbour.
  const temporary = `${target}.${randomUUID().slice(0, 8)}.partial`;
  const file = await open(temporary, "wx", existing?.mode);
  try {
    const result = await use(file);
    await file.sync();
    await file.close();
    await rename(temporary, target);
    return result;
  } finally {
    await file.close();
    await rm(temporary, { force: true });
  }
}
