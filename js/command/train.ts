// `propensity train`: a table in, a saved model out.

import { type Evaluation, type Notice, readTable, type TrainOptions, train as trainModel } from "../index.js";
import { type Arguments, type Command, READING, readOptions } from "./arguments.js";
import { withInput, withOutput } from "./files.js";

const HOLDS_ROWS: Notice = {
  code: "model-holds-rows",
  message: "This kind of model is made of training rows, so its file holds customer data. Guard it as you do the data.",
};

export const train: Command = {
  summary: "Learn from customers whose outcome is known, and save the model.",
  operands: ["file"],
  flags: {
    target: ["column", "The outcome column. Required"],
    out: ["path", "Where to save the model. Required"],
    positive: ["value", "The outcome that counts as a hit. May be repeated"],
    goal: ["goal", "keep, if hits are leavers, or win, if they are buyers. Default: guessed"],
    where: ["json", 'Who is eligible, such as {"region": ["North"], "age": {"atLeast": 18}}'],
    ignore: ["column", "A column to leave out. May be repeated"],
    keep: ["column", "A column to use although it looks like an ID or a leak. May be repeated"],
    customer: ["column", "The customer ID column. Default: detected"],
    "as-of": ["date", "The date of the data"],
    "base-rate": ["share", "The real share of hits, if the file oversamples them"],
    effort: ["level", "quick, standard (default) or thorough"],
    learner: ["kind", "A candidate in place of the default set. May be repeated"],
    seed: ["number", "The seed of every random choice"],
    options: ["json", "Any other options of the API's train, as a JSON object"],
    ...READING,
  },

  async run(given, terminal, run) {
    const [path = ""] = given.operands;
    const [out, options] = [given.required("out"), trainOptions(given)];
    const watched = { ...run, onProgress: terminal.progress };
    const { report, notices } = await withOutput(out, [path], async (file) => {
      const table = await withInput(path, (input) => readTable(input, { ...readOptions(given), ...watched }));
      terminal.notify(table.notices);
      const { model, report } = await trainModel(table, { ...options, ...watched });
      const later = [...report.notices, ...(model.info.holdsRows ? [HOLDS_ROWS] : [])];
      terminal.notify(later);
      await file.writeFile(await model.save());
      return { report, notices: [...table.notices, ...later] };
    });
    terminal.result({ out, report, notices }, [...summarise(report.evaluation), "", `Saved the model to ${out}.`]);
  },
};

/** The core checks the values. */
function trainOptions(given: Arguments): TrainOptions {
  const flagged = Object.entries({
    positive: given.all("positive"),
    goal: given.text("goal"),
    where: given.object("where"),
    ignore: given.all("ignore"),
    keep: given.all("keep"),
    customer: given.text("customer"),
    asOf: given.text("as-of"),
    baseRate: given.number("base-rate"),
    effort: given.text("effort"),
    learners: given.all("learner"),
    seed: given.number("seed"),
  }).filter(([, value]) => value !== undefined);
  return {
    ...given.object("options"),
    ...Object.fromEntries(flagged),
    target: given.required("target"),
  };
}

function summarise({ rows, positives, auc, aucLow, aucHigh, depths }: Evaluation): string[] {
  const percent = (share: number) => `${(100 * share).toFixed(1)}%`;
  const line = (cells: (string | number)[]) => cells.map((cell) => String(cell).padStart(11)).join("");
  return [
    `Tested on ${rows} rows with ${positives} hits. AUC ${auc.toFixed(3)} (${aucLow.toFixed(3)} to ${aucHigh.toFixed(3)}).`,
    "",
    line(["depth", "customers", "hit rate", "lift", "captured"]),
    ...depths.map(({ depth, customers, hitRate, lift, captured }) =>
      line([percent(depth), customers, percent(hitRate), lift.toFixed(2), percent(captured)]),
    ),
  ];
}
