// The results step: the verdict, then the evidence.

import { html } from "lit";
import { verdictWords } from "../../../js/messages/results.js";
import type { Workspace } from "../../state/workspace.js";
import { sqlExport } from "../share.js";
import { comparison } from "../study/comparison.js";
import { calibration } from "./calibration.js";
import { depthExplorer } from "./depth.js";
import { doubtfulColumn } from "./doubt.js";
import { drivers } from "./drivers.js";
import { type Findings, findingsOf } from "./findings.js";
import { metrics } from "./metrics.js";
import { segments } from "./segments.js";
import { verdict } from "./verdict.js";

/** The panels from the top. Those in one array sit side by side where there is room. */
const PANELS: ((app: Workspace, findings: Findings) => unknown)[][] = [
  [verdict],
  [comparison],
  [depthExplorer],
  [drivers],
  [segments],
  [calibration],
  [metrics],
  [sqlExport],
];

export function resultsStep(app: Workspace) {
  const findings = app.model.current && findingsOf(app.model.current);
  if (!findings) return html`<h2 tabindex="-1">${app.locale.words(verdictWords).untested}</h2>`;
  const { doubt } = app.model;
  if (doubt) return doubtfulColumn(app, findings, doubt);
  return PANELS.map((row) => html`<div class="beside">${row.map((panel) => panel(app, findings))}</div>`);
}
