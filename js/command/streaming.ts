// Scores a file a batch at a time, in memory that does not depend on its length.

import type { FileHandle } from "node:fs/promises";
import { useList } from "../campaign/list.js";
import { codesOf, takeRows, textsOf } from "../columns.js";
import { invalid } from "../errors.js";
import {
  type Model,
  type Notice,
  type ReadOptions,
  type RunOptions,
  readTable,
  type ScoreOptions,
  type Table,
} from "../index.js";
import { dataOf } from "../table.js";
import { type Batches, survey } from "./batches.js";
import type { Input } from "./files.js";
import { merge, withCount } from "./notices.js";

/** About how much of the file drift is judged by. */
const SAMPLE_BYTES = 2 * 2 ** 20;

export interface Streaming {
  batchBytes: number;
  /** The file's columns to copy. Default: all. */
  columns: string[] | undefined;
  reading: ReadOptions;
  scoring: ScoreOptions;
  run: RunOptions;
}

export async function scoreInBatches(
  model: Model,
  input: Input,
  output: FileHandle,
  { batchBytes, columns, reading, scoring, run: { onProgress, ...run } }: Streaming,
): Promise<{ rows: number; notices: Notice[] }> {
  const batches = await survey(input, batchBytes, reading, { ...run, onProgress });
  const { count, names } = batches;
  const unknown = columns?.find((name) => !names.includes(name));
  if (unknown !== undefined) throw invalid("column", `the file has no column “${unknown}”`);
  const asOf = scoring.asOf === "latest" && count > 1 ? await latestDay(model, batches, run) : scoring.asOf;

  // One batch of a sorted file always differs from the training data, so drift is judged on rows from all of them.
  const isDrift = ({ code }: Notice) => count > 1 && code.startsWith("drift-");
  const stride = Math.ceil(input.size / SAMPLE_BYTES);
  let sample: object[] = [];
  let [rows, notices] = [0, [] as Notice[]];
  for (let index = 0; index < count; index++) {
    onProgress?.({ fraction: index / count, stage: "scoring" });
    const table = await batches.read(index);
    notices = merge([...notices, ...table.notices]);
    if (table.rowCount === 0) continue;
    const scores = await model.score(table, { ...scoring, asOf, ...run });
    notices = merge([...notices, ...scores.notices.filter((notice) => !isDrift(notice))]);
    const batch = { copied: columns ?? names, first: rows === 0 };
    await output.writeFile(await useList<Uint8Array>(scores.listing, run, () => ["batch", batch]));
    if (count > 1) sample = sample.concat(everyNth(table, (stride - (rows % stride)) % stride, stride));
    rows += table.rowCount;
  }

  if (sample.length > 0) {
    // A batch may only have more than its share of the values that were rare in training. With one such value in
    // the sample, the core speaks again if the value is new or the whole file has more of them.
    const isNew = ({ code }: Notice) => code === "new-category";
    for (const { column = "", value } of notices.filter(isNew)) sample.push({ ...sample[0], [column]: value });
    const { decimal, dateOrder } = reading;
    const table = batches.likeFile(await readTable(sample, { decimal, dateOrder, ...run }));
    const found = (await model.score(table, { asOf, ...run })).notices;
    const isConfirmed = (notice: Notice) => found.some((other) => isNew(other) && other.column === notice.column);
    const scaled = (notice: Notice) =>
      typeof notice.count === "number" ? withCount(notice, Math.min(rows, notice.count * stride)) : notice;
    notices = [
      ...notices.filter((notice) => !isNew(notice) || isConfirmed(notice)),
      ...found.filter(isDrift).map(scaled),
    ];
  }
  run.signal?.throwIfAborted();
  return { rows, notices };
}

/** The rows `first`, `first + stride` and so on, with their cells as typed. */
function everyNth(table: Table, first: number, stride: number): object[] {
  const rows = Array.from({ length: Math.ceil((table.rowCount - first) / stride) }, (_, at) => first + at * stride);
  const columns = takeRows(dataOf(table), rows).columns.map((one) => [one.name, textsOf(one), codesOf(one)] as const);
  return rows.map((_, at) => Object.fromEntries(columns.map(([name, texts, codes]) => [name, texts[codes[at] ?? 0]])));
}

/** What `asOf: "latest"` means for the whole file. */
async function latestDay(model: Model, batches: Batches, run: RunOptions): Promise<string | undefined> {
  let latest = model.info.asOf ?? undefined;
  for (let index = 0; latest && index < batches.count; index++) {
    const table = await batches.read(index);
    const asOf = table.rowCount > 0 ? (await model.score(table, { asOf: "latest", ...run })).asOf : null;
    if (asOf && asOf > latest) latest = asOf;
  }
  return latest;
}
