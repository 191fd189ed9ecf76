// The figures that a statistician asks for, each with its meaning.

import { html } from "lit";
import { metricSheet } from "../../../js/report/content.js";
import type { Workspace } from "../../state/workspace.js";
import { disclosure } from "../../widgets/controls.js";
import { sheet } from "../../widgets/sheet.js";
import type { Findings } from "./findings.js";

export function metrics(app: Workspace, { info, evaluation, before }: Findings) {
  const figures = metricSheet(app.locale, { evaluation, before, method: info.calibration });
  return disclosure(figures.title, html`${sheet(app, figures, "prose untitled")}<p class="muted">${figures.note}</p>`);
}
