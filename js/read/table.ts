// readTable: feeds a source to the core a chunk at a time.

import type { ReadOptions } from "../../pkg/types.js";
import type { ModuleName } from "../engine/instance.js";
import { Session } from "../engine/session.js";
import { describe, invalid, PropensityError } from "../errors.js";
import { type RunOptions, separate, toJson } from "../options.js";
import { Table } from "../table.js";

/** A file, its bytes, its text, or row objects. */
export type Source = Blob | ArrayBuffer | ArrayBufferView | string | readonly object[];

const CHUNK_BYTES = 2 * 2 ** 20;

/** Reads delimited text or a workbook. Everything is detected; `options` override that. */
export async function readTable(source: Source, options?: ReadOptions & RunOptions): Promise<Table> {
  const [run, rest] = separate(options);
  const isRows = Array.isArray(source);
  const text = isRows ? rowsToCsv(source) : source;
  if (typeof text === "string" && /^[^\n\r,;\t]+\.(csv|tsv|txt|xlsx?|ods)$/i.test(text)) {
    throw invalid("source", "got a file name, expected the file's contents; in Node, pass await readFile(name)");
  }
  const file = open(typeof text === "string" ? new TextEncoder().encode(text) : text);
  const json = toJson(typeof text === "string" ? { ...rest, encoding: "utf-8" } : rest);
  const readWith = async (session: Session, module: ModuleName) => {
    // A workbook unpacks to many times its size.
    const runner = await session.runner(module === "workbooks" ? 20 * file.size : file.size, module);
    await runner.call("startReading", json, file.size, isRows);
    // The next chunk is fetched while the core parses this one.
    let chunk = await file.chunk(0);
    for (let start = 0; start < file.size; start += CHUNK_BYTES) {
      session.report({ fraction: (0.9 * start) / file.size, stage: "reading" });
      [, chunk] = await Promise.all([runner.call("read", chunk), file.chunk(start + CHUNK_BYTES)]);
    }
    const table = new Table(await runner.call("finishReading"));
    session.report({ fraction: 1, stage: "done" });
    return table;
  };
  return Session.run(run, (session) =>
    readWith(session, "propensity").catch((error) =>
      error?.code === "needs-workbooks" ? readWith(session, "workbooks") : Promise.reject(error),
    ),
  );
}

/** Bytes that can be fetched in chunks, each of them a copy that may be given away. */
export function open(
  source: unknown,
  name = "source",
): { size: number; chunk(start: number, length?: number): Promise<Uint8Array> } {
  if (typeof (source as Blob)?.arrayBuffer === "function" && typeof (source as Blob).slice === "function") {
    const blob = source as Blob;
    const unreadable = (cause: unknown) => {
      const message =
        "The file could not be read: it has been changed, moved or locked since it was chosen. Choose it again.";
      throw new PropensityError({ code: "file-changed", message, reason: describe(cause) }, { cause });
    };
    return {
      size: blob.size,
      chunk: async (start, length = CHUNK_BYTES) =>
        new Uint8Array(
          await blob
            .slice(start, start + length)
            .arrayBuffer()
            .catch(unreadable),
        ),
    };
  }
  const isBuffer = Object.prototype.toString.call(source) === "[object ArrayBuffer]";
  if (!ArrayBuffer.isView(source) && !isBuffer)
    throw invalid(
      name,
      `expected a File, a Blob or bytes${name === "source" ? ", text or an array of row objects" : ""}`,
    );
  const bytes = ArrayBuffer.isView(source)
    ? new Uint8Array(source.buffer, source.byteOffset, source.byteLength)
    : new Uint8Array(source as ArrayBuffer);
  return { size: bytes.length, chunk: async (start, length = CHUNK_BYTES) => bytes.slice(start, start + length) };
}

function rowsToCsv(rows: readonly unknown[]): string {
  const found = new Set<string>();
  rows.forEach((row, at) => {
    if (typeof row !== "object" || row === null || Array.isArray(row))
      throw invalid("source", `entry ${at} is not a row object`);
    for (const name of Object.keys(row)) found.add(name);
  });
  const names = [...found];
  const quote = (text: string) => `"${text.replaceAll('"', '""')}"`;
  const cell = (row: Record<string, unknown>, name: string) => {
    const value = Object.hasOwn(row, name) ? row[name] : null;
    if (typeof value === "string") return quote(value);
    if (value instanceof Date) return value.toJSON() ?? '""';
    if (value === null || value === undefined || (typeof value === "number" && !Number.isFinite(value))) return '""';
    if (["object", "function", "symbol"].includes(typeof value))
      throw invalid("source", `“${name}” holds a value that is not text, a number or a date`);
    return String(value);
  };
  return [names.map(quote), ...rows.map((row) => names.map((name) => cell(row as Record<string, unknown>, name)))].join(
    "\n",
  );
}
