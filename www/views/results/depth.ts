// The depth explorer: one depth moves through the counts, the two charts and the table.

import { html } from "lit";
import { live } from "lit/directives/live.js";
import { type Chart, gainsChart, liftChart } from "../../../js/charts/index.js";
import type { Evaluation } from "../../../js/index.js";
import { basisWords } from "../../../js/messages/basis.js";
import { depthWords } from "../../../js/messages/results.js";
import { type Basis, basisOf, headCount, isOfTestRows, labelled } from "../../../js/report/basis.js";
import { depthSheet } from "../../../js/report/content.js";
import { type DepthRow, depthAt } from "../../../js/report/depth.js";
import type { Workspace } from "../../state/workspace.js";
import { chart, chartWording } from "../../widgets/chart.js";
import { card, field, figure, meter, remark, table, withInput } from "../../widgets/controls.js";
import { copyable } from "../../widgets/sheet.js";
import type { Findings } from "./findings.js";

export function depthExplorer(app: Workspace, findings: Findings) {
  const { evaluation } = findings;
  const [words, { percent, times }] = [app.locale.words(depthWords), app.locale];
  const chosen = depthAt(evaluation, app.model.depth);
  const formatX = (share: number) => percent(share, 0, 1);
  const onPick = (share: number) => moveTo(app, Math.round(share * 100) / 100);
  const plot = (label: string, drawn: Chart, formatY: (value: number) => string) =>
    html`<div><h4>${label}</h4>${chart(app, { label, chart: { ...drawn, marker: chosen.depth }, formatX, formatY, onPick })}</div>`;
  return card(
    words.title,
    words.lead,
    html`${controls(app, findings, chosen)}${confusion(app, evaluation, chosen)}
      <div class="beside">
        ${plot(words.gains, gainsChart(evaluation, chartWording(app)), formatX)}
        ${plot(words.lift, liftChart(evaluation, chartWording(app)), times)}
      </div>
      ${depthTable(app, findings, chosen)}${remark(basisOf(app.locale, findings))}`,
  );
}

function moveTo(app: Workspace, depth: number): void {
  app.update(app.model, { depth });
}

function controls(app: Workspace, basis: Basis, { depth, customers }: DepthRow) {
  const { rows } = basis.evaluation;
  const [words, share] = [app.locale.words(depthWords), app.locale.percent(depth, 0, 1)];
  const label = isOfTestRows(basis)
    ? app.locale.words(basisWords).ofTested(headCount(app.locale, basis, rows))
    : words.count;
  const slide = withInput((input) => moveTo(app, input.valueAsNumber / 100));
  const type = withInput((input) => moveTo(app, (input.valueAsNumber || customers) / rows));
  return html`<div class="fields explorer">
    <label class="field">
      <span>${words.share} <b aria-hidden="true">${share}</b></span>
      <input type="range" min="1" max="100" aria-valuetext=${share} .value=${live(String(Math.round(app.model.depth * 100)))} @input=${slide}>
    </label>
    ${field(label, html`<input type="number" min="1" max=${rows} .value=${live(String(customers))} @change=${type}>`)}
  </div>`;
}

function confusion(app: Workspace, evaluation: Evaluation, { customers, hits }: DepthRow) {
  const { rows, positives } = evaluation;
  const labels = app.locale.words(depthWords).confusion;
  const tp = Math.round(hits);
  const fn = Math.round(positives) - tp;
  const count = (label: string, value: number) =>
    figure(labelled(app.locale, evaluation, label), app.locale.number(value));
  return html`<dl class="figures confusion">
    ${count(labels.tp, tp)}${count(labels.fp, customers - tp)}${count(labels.fn, fn)}${count(labels.tn, rows - customers - fn)}
  </dl>`;
}

function depthTable(app: Workspace, basis: Basis, chosen: DepthRow) {
  const all = [...new Set<DepthRow>([...basis.evaluation.depths, chosen])].sort((a, b) => a.depth - b.depth);
  const { title, headings, rows } = depthSheet(app.locale, all, basis);
  const line = (row: DepthRow, at: number) => {
    const [depth, customers, hits, hitRate, range, lift, captured] = rows[at] ?? [];
    return html`<tr aria-current=${row === chosen} @click=${() => moveTo(app, row.depth)}>
      <th scope="row">${depth}</th><td>${customers}</td><td>${hits}</td><td>${meter(row.hitRate)}<b>${hitRate}</b></td>
      <td class="muted">${range}</td><td>${lift}</td><td>${captured}</td>
    </tr>`;
  };
  return copyable(app, title, table(title, headings, all.map(line), "depths"));
}
