// Reads and slices the stored form of a column: one code per row into a dictionary of texts.

import type { ColumnData, TableData } from "../pkg/types.js";

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

type TypedArrayOf<T> = { new (buffer: ArrayBufferLike, offset: number, length: number): T; BYTES_PER_ELEMENT: number };

/** The numbers that the core packed into `bytes`. */
export function unpack<T>(kind: TypedArrayOf<T>, bytes: Uint8Array): T {
  return new kind(bytes.buffer, bytes.byteOffset, bytes.length / kind.BYTES_PER_ELEMENT);
}

/** The bytes of a typed array, as the core takes them. */
export function pack(values: ArrayBufferView): Uint8Array {
  return new Uint8Array(values.buffer, values.byteOffset, values.byteLength);
}

/** Each row's code. */
export function codesOf({ codes: [width, bytes] }: ColumnData): Uint8Array | Uint16Array | Uint32Array {
  return width === 1 ? bytes : width === 2 ? unpack(Uint16Array, bytes) : unpack(Uint32Array, bytes);
}

/** The number of distinct texts, the empty one included. */
export function entriesOf(column: ColumnData): number {
  return column.dictionary.ends.length / 4;
}

function bytesReader({ dictionary }: ColumnData): (code: number) => Uint8Array {
  const ends = unpack(Uint32Array, dictionary.ends);
  return (code) => dictionary.text.subarray(ends[code - 1] ?? 0, ends[code]);
}

/** Every distinct text of a column, as typed, by code. */
export function textsOf(column: ColumnData): string[] {
  const bytesOf = bytesReader(column);
  return Array.from({ length: entriesOf(column) }, (_, code) => decoder.decode(bytesOf(code)));
}

/** A table of just these rows, which holds no text but theirs, and no steps. */
export function takeRows(table: TableData, rows: ArrayLike<number>): TableData {
  const take = (column: ColumnData): ColumnData => {
    const [codes, bytesOf] = [codesOf(column), bytesReader(column)];
    const kept = new Map([[0, 0]]);
    const recoded = Uint32Array.from(rows, (row) => {
      const code = codes[row] ?? 0;
      if (!kept.has(code)) kept.set(code, kept.size);
      return kept.get(code) ?? 0;
    });
    const texts = [...kept.keys()].map(bytesOf);
    const [text, ends] = [
      new Uint8Array(texts.reduce((sum, bytes) => sum + bytes.length, 0)),
      new Uint32Array(texts.length),
    ];
    texts.forEach((bytes, code) => {
      text.set(bytes, ends[code - 1] ?? 0);
      ends[code] = (ends[code - 1] ?? 0) + bytes.length;
    });
    return { ...column, codes: [4, pack(recoded)], dictionary: { text, ends: pack(ends) }, steps: null };
  };
  return { rows: rows.length, columns: table.columns.map(take) };
}
