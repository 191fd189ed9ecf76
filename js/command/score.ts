// `propensity score`: a saved model and a table in, probabilities out.

import { openAsBlob } from "node:fs";
import type { FileHandle } from "node:fs/promises";
import {
  type ByteSource,
  type ListView,
  loadModel,
  type Model,
  type Notice,
  type RunOptions,
  readTable,
  scoreBatches,
} from "../index.js";
import { type Arguments, type Command, READING, readOptions, UsageError } from "./arguments.js";
import { withInput, withOutput } from "./files.js";
import { account, LIST, listOptions } from "./ranked.js";

const BATCH_MEGABYTES = 16;

export const score: Command = {
  summary: "Give each customer in a file a probability, by a saved model.",
  operands: ["model", "file"],
  flags: {
    out: ["path", "Where to write the CSV. Required"],
    reasons: ["count", "How many reasons to give for each customer"],
    "as-of": ["date", "The date of the data. Default: what its dates show"],
    column: ["name", "A column of the file to copy. May be repeated. Default: all"],
    batch: ["megabytes", `How much of the file to hold at a time. Default: ${BATCH_MEGABYTES}`],
    ...READING,
    ranked: ["", "Write the ranked list, as CSV or .xlsx. It holds the whole file in memory"],
    ...LIST,
  },

  async run(given, terminal, run) {
    const [modelPath = "", path = ""] = given.operands;
    const [out, isRanked] = [given.required("out"), given.has("ranked")];
    const stray = isRanked ? undefined : Object.keys(LIST).find((flag) => given.has(flag));
    if (stray) throw new UsageError(`--${stray} needs --ranked.`);
    if (!isRanked && isWorkbook(out)) throw new UsageError("An .xlsx output needs --ranked.");
    const batchBytes = Math.round((given.number("batch") ?? BATCH_MEGABYTES) * 2 ** 20);
    if (batchBytes < 2 ** 10 || batchBytes > 2 ** 29) throw new UsageError("--batch takes 0.001 to 512.");

    const model = await withInput(modelPath, async () => loadModel(await openAsBlob(modelPath), run));
    const watched = { ...run, onProgress: terminal.progress };
    const inputs = [...given.operands, ...(given.all("suppress") ?? [])];
    const { rows, notices, list } = await withOutput(out, inputs, (output) =>
      withInput(path, (input) =>
        isRanked
          ? writeList(model, input, output, given, watched)
          : writeRows(model, input, output, given, { ...watched, batchBytes }),
      ),
    );
    terminal.notify(notices);
    const told = list && account(list, given.all("suppress"));
    terminal.result({ out, rows, ...told?.facts, notices }, [
      `Scored ${rows} rows into ${out}.`,
      ...(told?.lines ?? []),
    ]);
  },
};

interface Written {
  rows: number;
  notices: Notice[];
  list?: ListView;
}

const isWorkbook = (path: string) => /\.xlsx$/i.test(path);
const scoreOptions = (given: Arguments) => ({
  reasons: given.number("reasons"),
  asOf: given.text("as-of"),
});

function writeRows(
  model: Model,
  input: ByteSource,
  output: FileHandle,
  given: Arguments,
  options: RunOptions & { batchBytes: number },
): Promise<Written> {
  const { signal, workers } = options;
  return scoreBatches(model, input, {
    ...options,
    ...scoreOptions(given),
    read: readOptions(given),
    onBatch: async ({ start, scores }) =>
      output.writeFile(await scores.toCsvRows({ columns: given.all("column"), header: start === 0, signal, workers })),
  });
}

async function writeList(
  model: Model,
  input: ByteSource,
  output: FileHandle,
  given: Arguments,
  run: RunOptions,
): Promise<Written> {
  const options = { ...(await listOptions(given, run)), ...run };
  const table = await readTable(input, { ...readOptions(given), ...run });
  const scores = await model.score(table, { ...scoreOptions(given), ...run });
  const list = await scores.list(options);
  await output.writeFile(
    await (isWorkbook(given.required("out")) ? scores.toXlsx(options) : scores.toCsvBytes(options)),
  );
  return { rows: table.rowCount, notices: [...table.notices, ...scores.notices, ...list.notices], list };
}
