// The public API. Importing it does no I/O.

export type {
  Band,
  Bar,
  CalibrationBin,
  CalibrationMethod,
  CampaignPlan,
  CandidateReport,
  Churn,
  ColumnKind,
  ColumnOverview,
  Condition,
  Confusion,
  CurvePoint,
  Depth,
  Driver,
  Evaluation,
  Excluded,
  Exclusion,
  FollowUp,
  FollowUpOptions,
  Format,
  Importance,
  LearnerChoice,
  ModelInfo,
  Outlook,
  Overview,
  OverviewOptions,
  ReadOptions,
  Recipe,
  Report,
  ScoreOptions,
  Segment,
  SqlOptions,
  Study,
  Summary,
  Target,
  ViewOptions,
} from "../pkg/types.js";
export { followUp, type PlanOptions, plan } from "./campaign.js";
export { configure, type Settings } from "./engine/module.js";
export { releaseWorkers } from "./engine/pool.js";
export { type Notice, PropensityError } from "./errors.js";
export { type EvaluateOptions, evaluate } from "./evaluate.js";
export { type EventOptions, type Events, fromEvents } from "./events.js";
export type { ListOptions } from "./list.js";
export { loadModel, Model } from "./model.js";
export type { Progress, RunOptions } from "./options.js";
export { readTable, type Source } from "./read.js";
export type { Reason } from "./reasons.js";
export { type ListView, Scores } from "./scores.js";
export { type Column, type Row, Table, type Value } from "./table.js";
export {
  estimateSeconds,
  type FitOptions,
  fit,
  type Trained,
  type TrainOptions,
  train,
  type Validation,
} from "./train.js";
