// The groups of customers whose hit rate stands out, in plain language.

import { nothing } from "lit";
import { whyWords } from "../../../js/messages/why.js";
import { groupBasisOf } from "../../../js/report/basis.js";
import { segmentSheet } from "../../../js/report/why.js";
import type { Workspace } from "../../state/workspace.js";
import { card } from "../../widgets/controls.js";
import { sheet } from "../../widgets/sheet.js";
import type { Findings } from "./findings.js";

export function segments(app: Workspace, { report }: Findings) {
  if (!report?.segments.length) return nothing;
  const words = app.locale.words(whyWords);
  const lead = app.locale.sentences(words.segmentsLead, groupBasisOf(app.locale, report.file));
  return card(words.segments, lead, sheet(app, segmentSheet(app.locale, report), "segments untitled"));
}
