// The learners that an expert can choose, their parameters, and the turning of what was typed into options.

import type { LearnerChoice } from "../../js/index.js";

type Described = Exclude<LearnerChoice, string>;
export type Kind = Described["kind"];
type Selection = Exclude<NonNullable<Described["select"]>, string>;

/** The default to hint at, which is empty where the core works it out, or else the values to choose among. */
export type Hint = string | string[];
/** The compiler refuses a kind or a parameter that the core lacks, and one of the core's that is missing here. */
type Hints<All extends { kind: string }> = {
  [One in All as One["kind"]]: Record<Exclude<keyof One, "kind" | "name" | "select" | "resample" | "grid">, Hint>;
};

const scaling = ["standard", "range", "robust", "smooth"];
const network = {
  units: "32",
  layers: "2",
  epochs: "100",
  batch: "512",
  learningRate: "0.003",
  weightDecay: "0",
  useColumns: ["true", "false"],
};

export const LEARNERS: Hints<Described> = {
  logistic: { lambda: "1", positiveWeight: "1" },
  lda: { ridge: "" },
  "naive-bayes": { smoothing: "1" },
  additive: { sweeps: "10" },
  knn: { k: "5", scaling },
  "improved-knn": { weights: ["inverse", "dudani"] },
  svm: { kernel: ["rbf", "linear"], c: "1", gamma: "", maxRows: "20000" },
  tree: { depth: "200", minLeaf: "1" },
  forest: { trees: "200", depth: "10", minLeaf: "1", columnsPerSplit: "" },
  adaboost: { trees: "50", depth: "1", learningRate: "1" },
  boosting: {
    trees: "",
    depth: "5",
    learningRate: "0.1",
    lambda: "1",
    gamma: "0",
    minChildWeight: "1",
    rowSample: "1",
    columnSample: "1",
    randomCuts: ["true", "false"],
    symmetric: ["true", "false"],
    fromAdditive: ["true", "false"],
    earlyStopping: "",
    overrun: "0",
    positiveWeight: "1",
  },
  mlp: {
    hidden: "64 32",
    epochs: "100",
    batch: "128",
    learningRate: "0.003",
    weightDecay: "0.05",
    earlyStopping: "4",
    scaling,
  },
  "elsa-ann": { evaluations: "240", agents: "20", depth: "0.2", units: "8", epochs: "10" },
  lstm: { ...network, earlyStopping: "8" },
  "avg-lstm": { ...network, earlyStopping: "8", networks: "3" },
  "snapshot-lstm": { ...network, cycles: "5" },
  "sw-lstm": { ...network, cycles: "5", emphasis: "50" },
  "stacked-cnn": { ...network, earlyStopping: "8", folds: "4" },
};

export const SELECTIONS: Hints<Selection> = {
  "xgb-bfs": { tolerance: "0.002", maxLoss: "0.005" },
  rfe: { columns: "" },
  embedded: { by: ["forest", "adaboost"], threshold: "1" },
};

/** Parameters as they were typed. */
export type Typed = Record<string, string>;

/** One learner of the expert's list. */
export interface Entry {
  kind: Kind;
  typed: Typed;
  select?: keyof typeof SELECTIONS;
  selectTyped?: Typed;
  resample?: Described["resample"];
}

export function needsSequence(kind: Kind): boolean {
  return "useColumns" in LEARNERS[kind];
}

/** Text that is no number is passed on as it is, for the core to refuse by name. */
function parse(name: string, text: string): unknown {
  if (name === "hidden") return text.split(/\s+/).map((units) => parse("", units));
  if (text === "true" || text === "false") return text === "true";
  return Number.isFinite(Number(text)) ? Number(text) : text;
}

/** A parameter with several values, separated by commas, is searched over. */
function parameters(typed: Typed = {}): object {
  const [fixed, grid]: [Record<string, unknown>, Record<string, unknown[]>] = [{}, {}];
  for (const [name, text] of Object.entries(typed)) {
    const parts = text.normalize("NFKC").split(/[,;、]/);
    const values = parts.flatMap((part) => (part.trim() ? [parse(name, part.trim())] : []));
    if (values.length > 1) grid[name] = values;
    else if (values.length === 1) fixed[name] = values[0];
  }
  return Object.keys(grid).length > 0 ? { ...fixed, grid } : fixed;
}

export function choiceOf({ kind, typed, select, selectTyped, resample }: Entry): LearnerChoice {
  const selection = select && { kind: select, ...parameters(selectTyped) };
  return { kind, ...parameters(typed), select: selection, resample } as LearnerChoice;
}
