// A file of any length as a series of tables, whose rows read as they would in the whole file.
//
// The core takes each batch for a file, with a title at its top and totals at its end. So each is read between
// the file's real top and a copy of one of its rows, which no total is; both are then dropped.

import type { ColumnData, TableData } from "../../pkg/types.js";
import { type Notice, type ReadOptions, type RunOptions, readTable, Table } from "../index.js";
import { dataOf } from "../table.js";
import { Cutter, type Stretch } from "./cutting.js";
import type { Input } from "./files.js";
import { renumber, without } from "./notices.js";

/** The core judges a layout by a hundred rows. */
const HEAD_ROWS = 120;

export interface Batches {
  count: number;
  /** The file's columns. */
  names: string[];
  read(index: number): Promise<Table>;
  /** A table of some of the file's cells, read by the whole file's decimal marks and date orders. */
  likeFile(table: Table): Table;
}

/** Goes through the file once, to find where to cut it and how it writes its values. */
export async function survey(
  input: Input,
  batchBytes: number,
  reading: ReadOptions,
  { onProgress, ...run }: RunOptions,
): Promise<Batches> {
  const cutter = input.size > 1.5 * batchBytes ? await Cutter.of(input, { ...reading, ...run }) : undefined;
  const frame = cutter && (await findFrame(cutter, input, Math.min(Math.ceil(batchBytes / 16), 2 ** 15)));
  if (!cutter || !frame) {
    const table = await readTable(await input.whole(), { ...reading, ...run, onProgress });
    const names = table.columns.map(({ name }) => name);
    return { count: 1, names, read: async () => table, likeFile: (same) => same };
  }

  const [stretches, notations] = [[] as Stretch[], new Map<string, unknown>()];
  for (let last = frame.head; last.end < input.size; ) {
    const { table, ...stretch } = await cutter.after(last, batchBytes);
    await cutter.adoptFormat({ ...stretch, table });
    for (const { name, notation } of dataOf(table).columns)
      if (!notations.has(name) || evidenceOf(notation) > evidenceOf(notations.get(name))) notations.set(name, notation);
    stretches.push(stretch);
    last = stretch;
    onProgress?.({ fraction: stretch.end / input.size, stage: "reading" });
  }

  const settle = (column: ColumnData) => {
    const notation = notations.get(column.name);
    return sortOf(notation) === sortOf(column.notation) ? { ...column, notation } : column;
  };
  const remake = (table: Table, data: TableData, notices: Notice[]) =>
    new Table({ table: { ...data, columns: data.columns.map(settle) }, format: table.format, notices });
  // Read again, now that the encoding is known.
  const headNotices = (await cutter.read([frame.guard], { linesBefore: frame.head.lines })).notices;

  const read = async (index: number) => {
    const stretch = stretches[index] as Stretch;
    const guards = index === stretches.length - 1 ? [] : [frame.guard];
    const table = await cutter.read([await input.read(stretch.start, stretch.end), ...guards], stretch);
    const own = slice(dataOf(table), index === 0 ? 0 : frame.rows, table.rowCount - guards.length);
    const notices = (index === 0 ? table.notices : without(table.notices, headNotices, frame.head.lines))
      .map((notice) => renumber(notice, cutter.rowsIn(stretch)))
      .filter(
        ({ code, column = "" }) => !(code.startsWith("ambiguous-") && evidenceOf(notations.get(column)) === SHOWN),
      );
    return remake(table, own, notices);
  };
  const likeFile = (table: Table) => remake(table, dataOf(table), []);
  return { count: stretches.length, names: [...notations.keys()], read, likeFile };
}

/** Gives `cutter` a head that ends with a data row, which is the guard. None if the file is over by then. */
async function findFrame(cutter: Cutter, input: Input, size: number) {
  let last: Stretch | undefined;
  const extend = async (bytes: number) => {
    const { table, ...stretch } = await cutter.after(last, bytes);
    const added = await input.read(stretch.start, stretch.end);
    cutter.head = { bytes: Buffer.concat([cutter.head.bytes, added]), lines: cutter.head.lines + stretch.lines };
    last = stretch;
    return { head: stretch, added, rows: table.rowCount };
  };
  for (let rows = 0; rows < HEAD_ROWS; ) {
    const step = await extend(rows === 0 ? size : Math.ceil(cutter.head.bytes.length * (HEAD_ROWS / rows - 0.9)));
    if (step.head.end === input.size) return undefined;
    rows = step.rows;
  }
  for (;;) {
    const { head, added } = await extend(2);
    if (head.end === input.size) return undefined;
    const place = { linesBefore: cutter.head.lines };
    const count = async (...parts: Buffer[]) => (await cutter.read(parts, place, { skipBadRows: true })).rowCount;
    const once = await count(added);
    const isOneRow = (await count(added, added)) === once + 1;
    if (isOneRow) return { head: { ...head, linesBefore: 0, lines: cutter.head.lines }, guard: added, rows: once - 1 };
  }
}

/** The rows from `start` up to `end`. */
function slice(table: TableData, start: number, end: number): TableData {
  const cut = ({ codes: [width, bytes], ...column }: ColumnData): ColumnData => ({
    ...column,
    codes: [width, bytes.slice(start * width, end * width)],
  });
  return { ...table, rows: end - start, columns: table.columns.map(cut) };
}

// A notation of numbers or dates is `{ Number: [mark, evidence] }` or `{ Date: [order, evidence] }`; others are words.
const EVIDENCE = ["Unneeded", "Assumed", "Shown"];
const SHOWN = EVIDENCE.indexOf("Shown");

function sortOf(notation: unknown): unknown {
  return notation instanceof Object ? Object.keys(notation)[0] : notation;
}

function evidenceOf(notation: unknown): number {
  return notation instanceof Object ? EVIDENCE.indexOf(Object.values(notation)[0][1]) : -1;
}
