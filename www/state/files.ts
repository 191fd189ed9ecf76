// Files in and out: a table kept with its source so that it can be read again, and downloads.

import { type ReadOptions, type RunOptions, readTable, type Source, Table } from "../../js/index.js";

export const MODEL_EXTENSION = ".propensity";

export interface OpenFile {
  source: Source | Table;
  /** Empty for data that the host page handed over. */
  name: string;
  options: ReadOptions;
  table: Table;
}

/** `language` is the page's. English is what it shows for want of the user's own, so then the browser's is the hint. */
export async function openFile(
  source: Source | Table,
  options: ReadOptions,
  run: RunOptions,
  language = "en",
): Promise<OpenFile> {
  const locale = /^(?!en(-US)?$)[a-z]{2,3}(-[a-z]{4})?(-[a-z]{2})?\b/i.exec(language)?.[0];
  const table = source instanceof Table ? source : await readTable(source, { locale, ...options, ...run });
  return { source, name: nameOf(source), options, table };
}

export function nameOf(source: unknown): string {
  return source instanceof File ? source.name : "";
}

/** `name` with another ending in place of its extension. */
export function renamed(name: string, ending: string): string {
  return (name.replace(/\.[^.]*$/, "") || "customers") + ending;
}

/** Making a blob copies its bytes, so a long file is made in pieces, between which the page can paint. */
export async function blobOf(bytes: Uint8Array): Promise<Blob> {
  const PIECE_BYTES = 8 * 2 ** 20;
  const pieces: Blob[] = [];
  for (let start = 0; start < bytes.length; start += PIECE_BYTES) {
    if (start > 0) await new Promise((resume) => setTimeout(resume));
    pieces.push(new Blob([bytes.subarray(start, start + PIECE_BYTES) as BlobPart]));
  }
  return new Blob(pieces);
}

export function download(name: string, content: string | Uint8Array | Blob, type: string): void {
  const href = URL.createObjectURL(new Blob([content as BlobPart], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  // The browser may still be asking where to save it.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
