// Whether a probability of 30% means three in ten.

import { html, nothing } from "lit";
import { calibrationChart } from "../../../js/charts/index.js";
import { calibrationWords } from "../../messages/results.js";
import type { Workspace } from "../../state/workspace.js";
import { chart, chartWording } from "../../widgets/chart.js";
import { card } from "../../widgets/controls.js";
import type { Findings } from "./findings.js";

export function calibration(app: Workspace, { info, evaluation, before }: Findings) {
  const words = app.locale.words(calibrationWords);
  const isCalibrated = info.calibration !== "none";
  const format = (share: number) => app.locale.percent(share, 1);
  const drawn = calibrationChart({ before: isCalibrated ? before : undefined, after: evaluation }, chartWording(app));
  return card(
    words.title,
    words.lead(app.locale.number(100 * evaluation.ece, 1)),
    html`${chart(app, { label: words.chart, chart: drawn, formatX: format, formatY: format })}
      ${isCalibrated ? nothing : html`<p class="muted">${words.unneeded}</p>`}`,
  );
}
