// The forms that the option `suppress` takes.

import type { BarredFile, ColumnChoice } from "../../pkg/types.js";
import { invalid, PropensityError } from "../errors.js";
import type { RunOptions } from "../options.js";
import { isTable, type Table } from "../table.js";
import { readSheets, type Sheets } from "./sheets.js";

/** A do-not-contact file, with the name by which messages call it, and any columns that are not to be guessed. */
export interface DoNotContact {
  file: Sheets;
  name?: string;
  match?: ColumnChoice[];
}

type BarredSource = Table | Blob | ArrayBuffer | Uint8Array | DoNotContact;

/** Who must not be contacted: IDs, e-mail addresses or phone numbers, or one or more files that hold them. */
export type Suppress = BarredSource | Iterable<string | number | bigint> | readonly BarredSource[];

const EXPECTED = "expected IDs, a table or a file of them, or an array of tables and files";

const isEntry = (item: unknown) => item === null || (typeof item !== "object" && typeof item !== "function");

function isFile(value: object): boolean {
  return (
    isTable(value) || ArrayBuffer.isView(value) || "byteLength" in value || ("size" in value && !("file" in value))
  );
}

/** `suppress` as an array that can be gone through more than once. */
export function itemsOf(suppress: Suppress | undefined): unknown[] {
  if (suppress === undefined) return [];
  if (typeof suppress !== "object" || suppress === null) throw invalid("suppress", EXPECTED);
  // Bytes are a file, and any other typed array holds IDs.
  const isBytes = Object.prototype.toString.call(suppress) === "[object Uint8Array]";
  return Symbol.iterator in suppress && !isBytes ? Array.from(suppress as Iterable<unknown>) : [suppress];
}

/** Reads the files in `suppress`. Plain IDs make one more, the last. */
export async function readSuppress(
  suppress: Suppress | undefined,
  run: RunOptions,
): Promise<{ files: BarredFile[]; sheets: Table[][] }> {
  const items = itemsOf(suppress);
  const files: BarredFile[] = [];
  const sheets: Table[][] = [];
  for (const item of items.filter((item) => !isEntry(item)) as object[]) {
    const { file, name, ...rest } = (isFile(item) ? { file: item } : item) as DoNotContact;
    if (file === undefined) throw invalid("suppress", EXPECTED);
    const called = name ?? (file as File).name ?? `suppress[${files.length}]`;
    const read = await readSheets(file, run);
    if (read.length === 0) throw emptyFile(called);
    files.push({ ...rest, name: called });
    sheets.push(read);
  }
  const ids = items.filter(isEntry).map((id) => String(id ?? ""));
  if (ids.some((id) => id.trim() !== "")) files.push({ name: "suppress", ids });
  return { files, sheets };
}

function emptyFile(name: string): PropensityError {
  const message = `“${name}” has nothing in it, not even a header, so it may be a failed export. Export it again, or leave it out.`;
  return new PropensityError({ code: "suppress-empty", message, source: name });
}
