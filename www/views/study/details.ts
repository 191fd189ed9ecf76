// One candidate up close: its confusion matrix, and whatever its searches and its fit can show.

import { html, nothing } from "lit";
import { distanceChart, selectionChart } from "../../../js/charts/index.js";
import type { CandidateReport, Report } from "../../../js/index.js";
import { reweightingOf } from "../../../js/report/basis.js";
import { learnerWords } from "../../messages/method.js";
import { detailWords, studyWords } from "../../messages/study.js";
import type { Workspace } from "../../state/workspace.js";
import { card, table } from "../../widgets/controls.js";
import { choice } from "./fields.js";
import { parameterName } from "./learners.js";
import { candidateName, plot, row, studyWording } from "./plots.js";
import { curves } from "./run.js";

export function details(app: Workspace, { candidates }: Report) {
  const words = app.locale.words(detailWords);
  const shown =
    candidates.find(({ name }) => name === app.model.inspected) ??
    candidates.find(({ details, searched }) => details.distanceCurve || searched.path.length > 0) ??
    candidates.reduce((most, candidate) => (candidate.weight > most.weight ? candidate : most));
  const options = candidates.map(({ name }): [string, string] => [name, candidateName(app, name)]);
  const inspect = (inspected?: string) => app.update(app.model, { inspected });
  const { epochs } = shown.details;
  return card(
    words.title,
    "",
    html`<div class="fields settings-grid">${choice(app, app.locale.words(studyWords).model, options, shown.name, inspect)}</div>
      <div class="beside">${confusion(app, shown)}${grid(app, shown)}${distances(app, shown)}</div>
      ${selection(app, shown)}${epochs.length > 0 ? curves(app, [{ name: shown.name, epochs }]) : nothing}`,
  );
}

function confusion(app: Workspace, { evaluation }: CandidateReport) {
  const [words, { number, percent }, { tp, fp, fn, tn, threshold }] = [
    app.locale.words(detailWords),
    app.locale,
    evaluation.confusion,
  ];
  const rows = [row(words.actual[0], [number(tp), number(fn)]), row(words.actual[1], [number(fp), number(tn)])];
  return html`<div>
    <h4>${words.confusion}</h4>${table(words.confusion, words.called, rows, "numbers matrix")}
    <p class="muted note">${app.locale.sentences(words.threshold(percent(threshold)), reweightingOf(app.locale, evaluation))}</p>
  </div>`;
}

function grid(app: Workspace, { searched: { grid } }: CandidateReport) {
  if (!grid[0]) return nothing;
  const [words, names] = [app.locale.words(detailWords), Object.keys(grid[0].parameters)];
  const rows = grid.map(({ parameters, auc }, at) =>
    row(at + 1, [...names.map((name) => String(parameters[name])), app.locale.number(auc, 4)]),
  );
  const headings = [words.place, ...names.map((name) => parameterName(app, name)), "AUC"];
  return html`<div><h4>${words.grid}</h4>${table(words.grid, headings, rows, "numbers long grid")}</div>`;
}

function distances(app: Workspace, { details: { distanceCurve: curve } }: CandidateReport) {
  if (!curve) return nothing;
  const [words, wording] = [app.locale.words(detailWords), studyWording(app)];
  return html`<div>
    ${plot(app, words.distances, distanceChart(curve, wording), wording.number)}
    <p class="muted note">${words.cut(app.locale.count(curve.k), app.locale.words(learnerWords).values[curve.weights])}</p>
  </div>`;
}

function selection(app: Workspace, { searched: { kept, path } }: CandidateReport) {
  if (!kept) return nothing;
  const [words, wording, { number }] = [app.locale.words(detailWords), studyWording(app), app.locale];
  const rows = path.map(({ column, auc, totalLoss, dropped }) =>
    row(column, [number(auc, 4), number(totalLoss, 4), dropped ? words.dropped : html`<b>${words.kept}</b>`]),
  );
  const steps = html`<div class="beside">
    ${plot(app, words.path, selectionChart(path, wording), wording.number)}${table(words.path, words.steps, rows, "numbers long path")}
  </div>`;
  return html`${path.length > 0 ? steps : nothing}<div><h4>${words.keptColumns(number(kept.length))}</h4><p class="muted note">${kept.join(" · ")}</p></div>`;
}
