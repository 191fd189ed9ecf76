// The public API. Importing it does no I/O.

export type {
  Bar,
  CalibrationBin,
  CalibrationMethod,
  CandidateReport,
  ColumnKind,
  ColumnOverview,
  Confusion,
  CurvePoint,
  Depth,
  Evaluation,
  Excluded,
  Exclusion,
  Format,
  Importance,
  LearnerChoice,
  ModelInfo,
  Overview,
  OverviewOptions,
  ReadOptions,
  Report,
  ScoreOptions,
  Study,
  Summary,
  Target,
} from "../pkg/types.js";
export { configure, type Settings } from "./engine/module.js";
export { releaseWorkers } from "./engine/pool.js";
export { type Notice, PropensityError } from "./errors.js";
export { type EvaluateOptions, evaluate } from "./evaluate.js";
export { loadModel, Model } from "./model.js";
export type { Progress, RunOptions } from "./options.js";
export { readTable, type Source } from "./read.js";
export { type ListOptions, type Reason, Scores } from "./scores.js";
export { type Column, type Row, Table, type Value } from "./table.js";
export { estimateSeconds, type FitOptions, fit, type Trained, type TrainOptions, train, type Validation } from "./train.js";
