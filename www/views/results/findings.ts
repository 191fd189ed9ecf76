// What the panels of the results step are given.

import type { Evaluation, ModelInfo } from "../../../js/index.js";
import type { Held } from "../../state/model.js";

export interface Findings extends Held {
  info: ModelInfo;
  evaluation: Evaluation;
  /** The figures before calibration, which a model file does not keep. */
  before?: Evaluation;
}

/** Nothing for a model that was fitted without a test. */
export function findingsOf(held: Held): Findings | undefined {
  const [{ info }, report] = [held.model, held.training?.report];
  const evaluation = report?.evaluation ?? info.summary.evaluation;
  const before = report?.calibration.compared.find(({ method }) => method === "none")?.evaluation;
  return evaluation ? { ...held, info, evaluation, before } : undefined;
}
