// The public API. Importing it does no I/O.

export type {
  Band,
  Bar,
  Baseline,
  CalibrationBin,
  CalibrationMethod,
  CandidateReport,
  Capabilities,
  Catalogue,
  Churn,
  ColumnKind,
  ColumnOverview,
  Condition,
  Confusion,
  CurvePoint,
  Depth,
  Driver,
  Eligibility,
  Evaluation,
  Excluded,
  Exclusion,
  FeatureKind,
  Goal,
  Importance,
  LearnerChoice,
  LogColumn,
  Overview,
  OverviewOptions,
  Provenance,
  Question,
  Recipe,
  Report,
  ScoreOptions,
  Segment,
  SqlOptions,
  Study,
  Summary,
  Target,
} from "../pkg/types.js";
export * from "./campaign/index.js";
export { configure, type Settings } from "./engine/module.js";
export { releaseWorkers } from "./engine/pool.js";
export { type Notice, PropensityError } from "./errors.js";
export { type EvaluateOptions, evaluate } from "./evaluate.js";
export { type EventOptions, type Events, fromEvents } from "./events.js";
export { loadModel, Model, type ModelInfo } from "./model.js";
export type { Progress, RunOptions } from "./options.js";
export * from "./read/index.js";
export type { Reason } from "./reasons.js";
export { type Column, type Row, Table, type Value } from "./table.js";
export {
  estimateSeconds,
  type FitOptions,
  fit,
  learners,
  type Trained,
  type TrainOptions,
  train,
  type Validation,
} from "./train.js";
