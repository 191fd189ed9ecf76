// Asks whether a doubtful column was known beforehand. It stands in place of the results until it is answered.

import { html } from "lit";
import { verdictWords } from "../../../js/messages/results.js";
import { labelled } from "../../../js/report/basis.js";
import { doubtWords } from "../../messages/doubt.js";
import type { Doubt } from "../../state/doubt.js";
import { USUAL_DEPTH } from "../../state/model.js";
import type { Workspace } from "../../state/workspace.js";
import { button, figure, remark } from "../../widgets/controls.js";
import type { Findings } from "./findings.js";

export function doubtfulColumn(app: Workspace, { question, evaluation }: Findings, doubt: Doubt) {
  const { locale } = app;
  const words = locale.words(doubtWords);
  const top = labelled(locale, evaluation, locale.words(verdictWords).hitRate(locale.percent(USUAL_DEPTH)));
  const result = (label: string, hitRate: number, auc: number) =>
    figure(label, locale.percent(hitRate), words.figures(top, locale.number(auc, 2)));
  const answer = (label: string, wasKnown: boolean) => button(label, () => app.model.answer(doubt.column, wasKnown));
  return html`<section class="card verdict doubt" part="card">
    <h2 tabindex="-1">${words.title}</h2>
    <p>${words.lead(doubt.column, question.target.column)}</p>
    <dl class="figures">
      ${result(words.with(doubt.column), doubt.hitRate, doubt.auc)}
      ${result(words.without(doubt.columns), doubt.hitRateWithout, doubt.aucWithout)}
    </dl>
    <div class="actions">${answer(words.yes, true)}${answer(words.no, false)}</div>
    ${remark(words.unsure)}
  </section>`;
}
