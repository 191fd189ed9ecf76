// `propensity score`: a saved model and a table in, probabilities out.

import { openAsBlob } from "node:fs";
import type { FileHandle } from "node:fs/promises";
import { useList } from "../campaign/list.js";
import {
  type ByteSource,
  loadModel,
  type Model,
  type Notice,
  type ReadOptions,
  type RunOptions,
  readTable,
  scoreBatches,
} from "../index.js";
import { type Arguments, type Command, READING, readOptions, UsageError } from "./arguments.js";
import { withInput, withOutput } from "./files.js";

const LIST_FLAGS = ["top", "suppress", "control"];
const BATCH_MEGABYTES = 16;

export const score: Command = {
  summary: "Give each customer in a file a probability, by a saved model.",
  operands: ["model", "file"],
  flags: {
    out: ["path", "Where to write the CSV. Required"],
    reasons: ["count", "How many reasons to give for each customer"],
    "as-of": ["date", "The date of the data. Default: as far on from training as its dates are"],
    column: ["name", "A column of the file to copy. May be repeated. Default: all"],
    ranked: ["", "Write the ranked list, as CSV or .xlsx. It holds the whole file in memory"],
    top: ["count", "With --ranked: how many customers to list"],
    suppress: ["path", "With --ranked: a file of IDs that must not be contacted"],
    control: ["share", "With --ranked: the share to mark as a control group"],
    batch: ["megabytes", `How much of the file to hold at a time. Default: ${BATCH_MEGABYTES}`],
    ...READING,
  },

  async run(given, terminal, run) {
    const [modelPath = "", path = ""] = given.operands;
    const [out, isRanked] = [given.required("out"), given.has("ranked")];
    const stray = isRanked ? undefined : LIST_FLAGS.find((flag) => given.has(flag));
    if (stray) throw new UsageError(`--${stray} needs --ranked.`);
    if (!isRanked && isWorkbook(out)) throw new UsageError("An .xlsx output needs --ranked.");
    const batchBytes = Math.round((given.number("batch") ?? BATCH_MEGABYTES) * 2 ** 20);
    if (batchBytes < 2 ** 10 || batchBytes > 2 ** 29) throw new UsageError("--batch takes 0.001 to 512.");

    const model = await withInput(modelPath, async () => loadModel(await openAsBlob(modelPath), run));
    const watched = { ...run, onProgress: terminal.progress };
    const inputs = [...given.operands, ...(given.all("suppress") ?? [])];
    const { rows, notices } = await withOutput(out, inputs, (output) =>
      withInput(path, (input) =>
        isRanked
          ? writeList(model, input, output, given, watched)
          : writeRows(model, input, output, given, { ...watched, batchBytes }),
      ),
    );
    terminal.notify(notices);
    terminal.result({ out, rows, notices }, [`Scored ${rows} rows into ${out}.`]);
  },
};

const isWorkbook = (path: string) => /\.xlsx$/i.test(path);
const scoreOptions = (given: Arguments) => ({
  reasons: given.number("reasons"),
  asOf: given.text("as-of") ?? "latest",
});

function writeRows(
  model: Model,
  input: ByteSource,
  output: FileHandle,
  given: Arguments,
  options: RunOptions & { batchBytes: number },
): Promise<{ rows: number; notices: Notice[] }> {
  const { signal, workers } = options;
  return scoreBatches(model, input, {
    ...options,
    ...scoreOptions(given),
    read: readOptions(given),
    onBatch: async ({ start, table, scores }) =>
      output.writeFile(
        await useList<Uint8Array>(scores.listing, { signal, workers }, () => [
          "batch",
          { copied: given.all("column") ?? table.columns.map(({ name }) => name), first: start === 0 },
        ]),
      ),
  });
}

async function writeList(
  model: Model,
  input: ByteSource,
  output: FileHandle,
  given: Arguments,
  run: RunOptions,
): Promise<{ rows: number; notices: Notice[] }> {
  const read = async (file: ByteSource, options?: ReadOptions) => readTable(file, { ...options, ...run });
  // Honouring only the last would contact the customers in the others.
  const [barred, ...others] = given.all("suppress") ?? [];
  if (others.length > 0) throw new UsageError("--suppress takes one file.");
  const list = {
    top: given.number("top"),
    control: given.number("control"),
    columns: given.all("column"),
    suppress: barred === undefined ? undefined : await withInput(barred, read),
    ...run,
  };
  const table = await read(input, readOptions(given));
  const scores = await model.score(table, { ...scoreOptions(given), ...run });
  await output.writeFile(await (isWorkbook(given.required("out")) ? scores.toXlsx(list) : scores.toCsvBytes(list)));
  return { rows: table.rowCount, notices: [...table.notices, ...scores.notices] };
}
