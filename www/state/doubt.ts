// A column that may have been written after the outcome, which only the user can tell.

import type { Notice, Report } from "../../js/index.js";

/** The hit rates are those of the top tenth. */
export interface Doubt extends Notice {
  column: string;
  /** All the doubtful columns, which the figures “without” leave out together. */
  columns: string[];
  auc: number;
  aucWithout: number;
  hitRate: number;
  hitRateWithout: number;
}

const isDoubt = (notice: Notice): notice is Doubt => notice.code === "doubtful-column";

/** The first column to ask about, of those that are not `kept`. */
export function firstDoubt({ notices }: Report, kept: string[]): Doubt | undefined {
  const doubts = notices.filter(isDoubt).flatMap((doubt) => doubt.columns.map((column) => ({ ...doubt, column })));
  return doubts.find(({ column }) => !kept.includes(column));
}

/** The report as training with these columns `kept` would give it: the same figures, and no doubt once all are. */
export function settled(report: Report, kept: string[]): Report {
  if (firstDoubt(report, kept)) return report;
  return { ...report, notices: report.notices.filter((notice) => !isDoubt(notice)) };
}
