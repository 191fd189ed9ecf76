// The groups of customers whose hit rate stands out, in plain language.

import { nothing } from "lit";
import { whyWords } from "../../../js/messages/why.js";
import { segmentSheet } from "../../../js/report/why.js";
import type { Workspace } from "../../state/workspace.js";
import { card } from "../../widgets/controls.js";
import { sheet } from "../../widgets/sheet.js";
import type { Findings } from "./findings.js";

export function segments(app: Workspace, { training }: Findings) {
  const [words, found] = [app.locale.words(whyWords), training?.report.segments ?? []];
  if (found.length === 0) return nothing;
  return card(words.segments, words.segmentsLead, sheet(app, segmentSheet(app.locale, found), "segments untitled"));
}
