// The candidates side by side: the leaderboard, then their curves, the calibration methods and the importances.

import { html, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import {
  calibrationMethodsChart,
  comparedDepths,
  hitRateChart,
  precisionRecallChart,
  rocChart,
} from "../../../js/charts/index.js";
import type { Report } from "../../../js/index.js";
import { metricWords } from "../../../js/messages/results.js";
import { methodWords } from "../../messages/method.js";
import { studyWords } from "../../messages/study.js";
import type { Held } from "../../state/model.js";
import type { Workspace } from "../../state/workspace.js";
import { card, meter, table } from "../../widgets/controls.js";
import { details } from "./details.js";
import { leaderboard, topOfList } from "./leaderboard.js";
import { plot, row, studyWording, translated } from "./plots.js";
import { liveCurves } from "./run.js";

/** With more candidates, their table needs the whole width. */
const MOST_BESIDE = 3;

export function comparison(app: Workspace, { training, report }: Held) {
  if (!training || !report) return nothing;
  const [words, { isComparing, inspected }, { taken }] = [app.locale.words(studyWords), app.model, training];
  const board = taken?.from ?? report;
  const toggle = (event: Event) => app.update(app.model, { isComparing: (event.target as HTMLDetailsElement).open });
  // Progress and the depth explorer redraw the page many times a second, and change nothing in these.
  const evidence = () =>
    guard([training, app.locale, app.isDark, inspected], () => [
      curves(app, board),
      details(app, board),
      calibration(app, report),
      importance(app, report),
    ]);
  return html`<div class="stack study">
    <details class="card" part="card" .open=${isComparing} @toggle=${toggle}>
      <summary>${words.title}</summary>
      ${isComparing ? html`<div class="stack">${leaderboard(app, board, taken)}</div>` : nothing}
    </details>
    ${isComparing ? html`${liveCurves(app)}${topOfList(app, board)}${evidence()}` : nothing}
  </div>`;
}

function curves(app: Workspace, { candidates }: Report) {
  const [words, wording, { percent }] = [app.locale.words(studyWords), studyWording(app), app.locale];
  const all = translated(app, candidates);
  const columns = all.map(({ evaluation }) => comparedDepths(evaluation));
  const rows = columns[0]?.map(({ depth }, at) => {
    const rates = columns.map((depths) => depths[at]?.hitRate ?? 0);
    const cell = (rate: number) => (rate === Math.max(...rates) ? html`<b>${percent(rate, 1)}</b>` : percent(rate, 1));
    return row(percent(depth), rates.map(cell));
  });
  return card(
    words.ranking,
    words.rankingLead,
    html`<div class=${all.length > MOST_BESIDE ? "stack" : "beside"}>${plot(app, words.hitRates, hitRateChart(all, wording))}
      ${table(words.hitRates, [words.top, ...all.map(({ name }) => name)], rows, "numbers side-by-side")}</div>
      <div class="beside">
        ${plot(app, words.roc, rocChart(all, wording))}${plot(app, words.precisionRecall, precisionRecallChart(all, wording))}
      </div>`,
  );
}

function calibration(app: Workspace, { calibration: { method: used, compared } }: Report) {
  const [words, names] = [app.locale.words(studyWords), app.locale.words(methodWords).calibrations];
  const figures = ["brier", "ece", "logLoss", "precision", "recall", "f1"] as const;
  const all = compared.map(({ method, evaluation }) => ({ method, name: names[method], evaluation }));
  const badge = html` <span class="badge">${words.inUse}</span>`;
  const rows = all.map(({ method, name, evaluation }) =>
    row(
      html`${name}${method === used ? badge : nothing}`,
      figures.map((figure) => app.locale.number({ ...evaluation, ...evaluation.confusion }[figure], 4)),
    ),
  );
  const headings = figures.map((figure) => app.locale.words(metricWords).metrics[figure][0]);
  return card(
    words.calibration,
    words.calibrationLead,
    html`${plot(app, words.reliability, calibrationMethodsChart(all, studyWording(app)))}
      ${table(words.calibration, [words.method, ...headings], rows, "numbers calibrations")}`,
  );
}

function importance(app: Workspace, report: Report) {
  const [words, figures] = [app.locale.words(studyWords), ["splits", "gain", "cover"] as const];
  const all = report.importance.filter(({ splits }) => splits).sort((a, b) => (b.splits ?? 0) - (a.splits ?? 0));
  if (all.length === 0) return nothing;
  const most = figures.map((figure) => Math.max(...all.map((column) => column[figure] ?? 0)) || 1);
  const rows = all.map((column) =>
    row(
      column.column,
      figures.map((figure, at) => {
        const value = column[figure] ?? 0;
        return html`${meter(value / (most[at] ?? 1))}<span>${app.locale.number(value, figure === "splits" ? 0 : 2)}</span>`;
      }),
    ),
  );
  return card(
    words.importance,
    words.importanceLead,
    table(words.importance, [words.column, ...words.importances], rows, "numbers long importances"),
  );
}
