// Each candidate's figures with their spread over the folds, and the taking of one as the model.

import { html, nothing } from "lit";
import type { CandidateReport, Report } from "../../../js/index.js";
import { metricWords } from "../../../js/messages/results.js";
import { depthAt } from "../../../js/report/depth.js";
import { studyWords } from "../../messages/study.js";
import type { Taken } from "../../state/model.js";
import type { Workspace } from "../../state/workspace.js";
import { card, field, table } from "../../widgets/controls.js";
import { numberInput } from "./fields.js";
import { candidateName, row } from "./plots.js";

const FIGURES = ["error", "accuracy", "precision", "recall", "f1", "auc", "prAuc", "brier"] as const;
type Figure = (typeof FIGURES)[number];

function figureOf(figures: CandidateReport["folds"][number], figure: Figure): number {
  return figure === "error" ? 1 - figures.accuracy : figures[figure];
}

const overall = ({ evaluation }: CandidateReport, figure: Figure) =>
  figureOf({ ...evaluation, ...evaluation.confusion }, figure);

export function leaderboard(app: Workspace, board: Report, taken?: Taken) {
  const [words, { metrics }, { number }] = [app.locale.words(studyWords), app.locale.words(metricWords), app.locale];
  const { candidates, dropped } = board;
  const cell = (candidate: CandidateReport, figure: Figure) => {
    const [value, folds] = [overall(candidate, figure), candidate.folds.map((fold) => figureOf(fold, figure))];
    const best = (figure === "error" || figure === "brier" ? Math.min : Math.max)(
      ...candidates.map((other) => overall(other, figure)),
    );
    return html`${value === best ? html`<b>${number(value, 3)}</b>` : number(value, 3)}
      ${folds.length > 1 ? html`<small>${number(Math.min(...folds), 3)}–${number(Math.max(...folds), 3)}</small>` : nothing}`;
  };
  const rows = candidates.map((candidate) =>
    row(html`${candidateName(app, candidate.name)}<div>${standing(app, { from: board, candidate }, taken)}</div>`, [
      ...FIGURES.map((figure) => cell(candidate, figure)),
      number(candidate.seconds, 1),
    ]),
  );
  const headings = FIGURES.map((figure) => (figure === "error" ? words.error : metrics[figure][0]));
  const isOnTestRows = board.validation.method !== "folds" && candidates[0]?.evaluation.rows === board.evaluation.rows;
  const folds = candidates[0]?.folds.length ?? 0;
  return html`<p class="muted">${words.lead} ${folds > 1 ? words.spread(app.locale.count(folds)) : words.oneSplit} ${folds > 1 && isOnTestRows ? words.inner : nothing}</p>
    ${table(words.title, [words.model, ...headings, words.seconds], rows, "numbers leaderboard")}
    ${dropped.length > 0 ? html`<p class="muted">${words.unfinished(dropped.map((name) => candidateName(app, name)))}</p>` : nothing}`;
}

/** Whether a candidate is the model or a part of it, and the button that makes it the whole. */
function standing(app: Workspace, own: Taken, taken?: Taken) {
  const [words, { candidate }] = [app.locale.words(studyWords), own];
  const share = taken ? Number(taken.candidate === candidate) : candidate.weight;
  const isModel = share > 0.999;
  // It stays a button once taken, so that the keyboard keeps its place.
  return html`<button type="button" class=${isModel ? "badge" : ""} aria-disabled=${isModel}
      aria-label="${isModel ? words.inUse : words.take}: ${candidateName(app, candidate.name)}"
      @click=${() => isModel || app.busy?.activity === "training" || app.model.take(own)}>${isModel ? words.inUse : words.take}</button>
    ${share > 0 && !isModel ? html`<small>${words.share(app.locale.percent(share))}</small>` : nothing}`;
}

/** The figures by which the sequences paper compares its networks. */
export function topOfList(app: Workspace, { candidates, study }: Report) {
  const [words, { metrics }, { number, percent }] = [
    app.locale.words(studyWords),
    app.locale.words(metricWords),
    app.locale,
  ];
  const evaluation = candidates[0]?.evaluation;
  if (!evaluation || (study !== "sequences" && candidates.every(({ details }) => details.mic === null))) return nothing;
  const rows = candidates.map(({ name, evaluation, details, seconds }) => {
    const { hitRate, captured } = depthAt(evaluation, app.model.depth);
    const mic = details.mic === null ? "–" : number(details.mic, 3);
    return row(candidateName(app, name), [percent(hitRate, 1), percent(captured, 1), number(seconds, 1), mic]);
  });
  const value = depthAt(evaluation, app.model.depth).customers;
  const onChange = (count = value) =>
    app.update(app.model, { depth: Math.min(1, Math.max(1, count) / evaluation.rows) });
  return card(
    words.topTitle,
    words.topLead,
    html`<div class="fields">${field(words.topCount(number(evaluation.rows)), numberInput({ value, onChange }))}</div>
      ${table(words.topTitle, [words.model, metrics.precision[0], metrics.recall[0], words.seconds, "MIC"], rows, "numbers top")}`,
  );
}
