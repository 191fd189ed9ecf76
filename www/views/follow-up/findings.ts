// What became of a list: against the promise, and against the control group.

import { html, nothing } from "lit";
import { type Chart, calibrationChart, promiseChart } from "../../../js/charts/index.js";
import type { Evaluation, FollowUp } from "../../../js/index.js";
import { calibrationWords, verdictWords } from "../../../js/messages/results.js";
import { depthSheet, meaningOf } from "../../../js/report/content.js";
import { followUpWords } from "../../messages/campaign.js";
import type { Workspace } from "../../state/workspace.js";
import { chart, chartWording } from "../../widgets/chart.js";
import { button, card, figure, notices } from "../../widgets/controls.js";
import { sheet } from "../../widgets/sheet.js";

export function findings(app: Workspace, result: FollowUp) {
  const [words, { number, percent }] = [app.locale.words(followUpWords), app.locale];
  const { observed, promised, matched, evaluation } = result;
  const asked = app.model.current?.model.info.question;
  // The model on the page need not be the one that made the list.
  const question = asked?.target.column === result.reading.target ? asked : undefined;
  const did = words.did[question?.goal ?? "unknown"];
  const unmatched = button(words.unmatched, () => app.followUp.downloadUnmatched());
  return html`<section class="card verdict" part="card verdict">
      <h2>${words.summary(percent(observed.rate, 1), did, percent(promised, 1))}</h2>
      <p>${words.gaps[gapOf(result)]}</p>
      <dl class="figures">
        ${rate(app, words.observed, observed)}${figure(words.promised, percent(promised, 1))}${figure(words.matched, number(matched))}
      </dl>
      ${question?.horizonDays === null ? html`<p class="muted">${meaningOf(app.locale, question)}</p>` : nothing}
      ${notices(app, result.notices, ({ code }) => (code === "unmatched-ids" ? unmatched : nothing))}
    </section>
    ${comparison(app, result)}${money(app, result)}${evaluation ? byDepth(app, evaluation, result.promisedByDepth) : nothing}`;
}

/** What may be said of the gap between the promised and the actual rate. */
function gapOf({ observed, promised, comparison }: FollowUp) {
  if (observed.low <= promised && promised <= observed.high) return "none";
  if (!comparison) return "untested";
  return (observed.rate < promised ? comparison.high < 0 : comparison.low > 0) ? "shown" : "unshown";
}

function rate({ locale }: Workspace, label: string, { rate, low, high }: FollowUp["observed"]) {
  return figure(
    label,
    locale.percent(rate, 1),
    locale.words(verdictWords).range(locale.percent(low, 1), locale.percent(high, 1)),
  );
}

function comparison(app: Workspace, result: FollowUp) {
  const [words, { number, percent, signed }] = [app.locale.words(followUpWords), app.locale];
  if (!result.comparison) return card(words.comparison, words.noControl, nothing);
  const { contacted, control, difference, low, high } = result.comparison;
  const points = (share: number) => signed(100 * share, 1);
  return card(
    words.comparison,
    high < 0 ? words.lower : low > 0 ? words.higher : words.unclear,
    html`<dl class="figures comparison">
      ${figure(words.difference, points(difference), app.locale.words(verdictWords).range(points(low), points(high)))}
      ${rate(app, `${words.contacted} · ${number(contacted.customers)}`, contacted)}
      ${rate(app, `${words.control} · ${number(control.customers)}`, control)}
    </dl>
    <p class="muted">${words.controlPromise(percent(control.rate, 1), percent(control.promised, 1))}</p>`,
  );
}

function money(app: Workspace, { amounts, reading }: FollowUp) {
  if (!amounts) return nothing;
  const words = app.locale.words(followUpWords);
  const { number, signed } = app.locale;
  const { range } = app.locale.words(verdictWords);
  const groups = amounts.comparison;
  const compared = groups && [
    figure(words.amountDifference, signed(groups.difference, 2), range(signed(groups.low, 2), signed(groups.high, 2))),
    figure(words.contacted, number(groups.contacted, 2)),
    figure(words.control, number(groups.control, 2)),
  ];
  return card(
    words.amounts(reading.amount ?? ""),
    groups && groups.low <= 0 && groups.high >= 0 ? words.unclear : "",
    html`<dl class="figures amounts">
      ${compared ?? figure(words.mean, number(amounts.mean, 2))}${figure(words.total, number(amounts.total))}
    </dl>`,
  );
}

function byDepth(app: Workspace, evaluation: Evaluation, promised: number[]) {
  const [words, wording] = [app.locale.words(followUpWords), chartWording(app)];
  const format = (share: number) => app.locale.percent(share, 1);
  const plot = (label: string, drawn: Chart) => chart(app, { label, chart: drawn, formatX: format, formatY: format });
  const { title, headings, rows } = depthSheet(app.locale, evaluation.depths);
  // The promise goes just before the hit rate.
  const beside = (cells: string[], cell: string) => [...cells.slice(0, 3), cell, ...cells.slice(3)];
  const table = {
    title,
    headings: beside(headings, words.promised),
    rows: rows.map((row, at) => beside(row, format(promised[at] ?? 0))),
  };
  return card(
    words.depths,
    words.depthsLead,
    html`<div class="beside">
        ${plot(words.depths, promiseChart(evaluation.depths, promised, wording))}
        ${plot(app.locale.words(calibrationWords).chart, calibrationChart({ after: evaluation }, wording))}
      </div>
      ${sheet(app, table)}`,
  );
}
