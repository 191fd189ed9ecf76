// Scores a file a batch at a time, in memory that does not depend on its length.

import type { FileHandle } from "node:fs/promises";
import { invalid } from "../errors.js";
import { type Model, type Notice, type ReadOptions, type RunOptions, readTable, type ScoreOptions } from "../index.js";
import { type Batches, survey } from "./batches.js";
import type { Input } from "./files.js";
import { merge, withCount } from "./notices.js";
import { cellsBy, headerLine, rowLines } from "./rows.js";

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
  const sample: object[] = [];
  let [rows, notices] = [0, [] as Notice[]];
  for (let index = 0; index < count; index++) {
    onProgress?.({ fraction: index / count, stage: "scoring" });
    const table = await batches.read(index);
    notices = merge([...notices, ...table.notices]);
    if (table.rowCount === 0) continue;
    const scores = await model.score(table, { ...scoring, asOf, ...run });
    notices = merge([...notices, ...scores.notices.filter((notice) => !isDrift(notice))]);
    if (rows === 0) await output.writeFile(headerLine(columns ?? names, scores.reasonsFor(0).length));
    await output.writeFile(rowLines(table, columns ?? names, scores));
    const cells = count > 1 ? cellsBy(table, names) : undefined;
    for (let row = (stride - (rows % stride)) % stride; cells && row < table.rowCount; row += stride)
      sample.push(Object.fromEntries(names.map((name, at) => [name, cells[at]?.(row)])));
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
