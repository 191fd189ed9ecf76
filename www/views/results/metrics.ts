// The figures that a statistician asks for, each with its meaning.

import { html } from "lit";
import type { Evaluation } from "../../../js/index.js";
import { metricWords } from "../../messages/results.js";
import type { Workspace } from "../../state/workspace.js";
import { disclosure, table } from "../../widgets/controls.js";
import type { Findings } from "./findings.js";

export function metrics(app: Workspace, { info, evaluation, before }: Findings) {
  const [words, { number }] = [app.locale.words(metricWords), app.locale];
  const rows = (Object.keys(words.metrics) as (keyof typeof words.metrics)[]).map((key) => {
    const [name, meaning] = words.metrics[key];
    const shown = (of?: Evaluation) => (of ? number({ ...of, ...of.confusion }[key], 3) : "–");
    return html`<tr><th scope="row">${name}</th><td>${shown(evaluation)}</td><td>${shown(before)}</td><td class="muted">${meaning}</td></tr>`;
  });
  return disclosure(
    words.title,
    html`${table(words.title, words.headings, rows)}
      <p class="muted">${words.interval(number(evaluation.aucLow, 3), number(evaluation.aucHigh, 3))} ${words.calibrations[info.calibration]}</p>`,
  );
}
