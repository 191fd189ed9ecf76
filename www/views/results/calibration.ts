// Whether a probability of 30% means three in ten.

import { html } from "lit";
import { calibrationWords } from "../../../js/messages/results.js";
import { calibrationOf, meaningOf } from "../../../js/report/content.js";
import type { Workspace } from "../../state/workspace.js";
import { chart } from "../../widgets/chart.js";
import { card, remark } from "../../widgets/controls.js";
import type { Findings } from "./findings.js";

export function calibration(app: Workspace, { info, evaluation, before }: Findings) {
  const words = app.locale.words(calibrationWords);
  const isCalibrated = info.calibration !== "none";
  const format = (share: number) => app.locale.percent(share, 1);
  const { lead, chart: drawn } = calibrationOf(app.locale, { evaluation, before, method: info.calibration });
  return card(
    words.title,
    lead,
    html`${chart(app, { label: words.chart, chart: drawn, formatX: format, formatY: format })}
      ${remark(isCalibrated ? "" : words.unneeded)}${remark(meaningOf(app.locale, info.question))}`,
  );
}
