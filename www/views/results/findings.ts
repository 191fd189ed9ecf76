// What the panels of the results step are given.

import type { Evaluation, ModelInfo } from "../../../js/index.js";
import type { Tested } from "../../../js/report/content.js";
import type { Held } from "../../state/model.js";

export interface Findings extends Held, Tested {
  info: ModelInfo;
  /** The figures before calibration, which only a report keeps. */
  before?: Evaluation;
}

/** Nothing for a model that was fitted without a test. */
export function findingsOf(held: Held): Findings | undefined {
  const {
    model: { info },
    report,
  } = held;
  const { evaluation, validation, notices } = report ?? info.summary;
  if (!evaluation) return;
  const before = report?.calibration.compared.find(({ method }) => method === "none")?.evaluation;
  const { baseline, file } = report ?? {};
  return { ...held, info, question: info.question, evaluation, validation, notices, baseline, file, before };
}
