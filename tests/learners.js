// Every kind of learner at a size that fits in moments, and tables that all of them can read.

import { readTable } from "propensity";
import { customers, randomOf } from "./generate.js";

const NETWORK = { units: 4, layers: 1, epochs: 6, batch: 32, learningRate: 0.01, useColumns: true };

/** By name, which is the kind unless a kind has two fitted forms. */
export const LEARNERS = Object.entries({
  logistic: {},
  lda: {},
  "naive-bayes": {},
  additive: {},
  knn: { k: 15 },
  "improved-knn": {},
  svm: {},
  "linear-svm": { kind: "svm", kernel: "linear" },
  tree: { depth: 4, minLeaf: 5 },
  forest: { trees: 20, depth: 5 },
  adaboost: { trees: 20 },
  boosting: { trees: 20, depth: 3 },
  mlp: { hidden: [8], epochs: 15, batch: 32, learningRate: 0.01 },
  "elsa-ann": { evaluations: 24, agents: 6 },
  lstm: NETWORK,
  "avg-lstm": { ...NETWORK, networks: 2 },
  "snapshot-lstm": { ...NETWORK, cycles: 2 },
  "sw-lstm": { ...NETWORK, cycles: 2 },
  "stacked-cnn": { ...NETWORK, folds: 2 },
}).map(([name, parameters]) => [name, { kind: name, ...parameters }]);

/** Reads rows that have the columns m1, m2 and m3, and folds those into a sequence. */
export const readMonthly = (rows) => readTable(rows, { sequences: { months: { use: ["m1", "m2", "m3"] } } });

/** As `customers`, with up to three months of noisy usage beside. */
export function monthlyCustomers(count, options = {}) {
  const { rows, ...rest } = customers(count, options);
  const random = randomOf(1000 + (options.seed ?? 1));
  const month = (row, present) => (present ? Math.round(4 * row.usage + random.normal()) : null);
  const extend = (row, at) => ({ ...row, m1: month(row, at % 4), m2: month(row, at % 8), m3: month(row, at % 16) });
  return { ...rest, rows: rows.map(extend) };
}
