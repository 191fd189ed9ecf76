// The result in one sentence, with its uncertainty and any reason to distrust it.

import { html, nothing } from "lit";
import { verdictWords } from "../../messages/results.js";
import { depthAt } from "../../state/depth.js";
import { USUAL_DEPTH } from "../../state/model.js";
import type { Workspace } from "../../state/workspace.js";
import { button, figure, generatedBadge, notice, notices } from "../../widgets/controls.js";
import type { Findings } from "./findings.js";

export function verdict(app: Workspace, { info, evaluation, training, name }: Findings) {
  const [words, { number, percent }] = [app.locale.words(verdictWords), app.locale];
  const [top, depth, { rows, positives }] = [depthAt(evaluation, USUAL_DEPTH), percent(USUAL_DEPTH), evaluation];
  // A leak that was left out has been dealt with, and is no reason for distrust.
  const cautions = training?.report.notices.filter(({ code }) => !code.startsWith("leak")) ?? [];
  const isChance = app.model.isNoBetterThanChance;
  const sentence = words.verdict({
    depth,
    customers: number(top.customers),
    captured: percent(top.captured),
    lift: number(top.lift, 1),
    column: info.target.column,
    values: info.target.positive,
  });
  const range = top.low === undefined || top.high === undefined ? "" : words.range(percent(top.low), percent(top.high));
  const method = info.summary.validation?.method;
  return html`<section class="card verdict ${isChance ? "poor" : ""}" part="card verdict">
    ${
      app.model.isOutdated
        ? notice(
            words.outdated,
            button(words.toData, () => app.go("data")),
          )
        : nothing
    }
    <p class="muted">${name} ${generatedBadge(app, training?.data.file)}</p>
    <h2 tabindex="-1">${isChance ? words.chance : sentence}</h2>
    <dl class="figures">
      ${figure(words.hitRate(depth), percent(top.hitRate), range)}
      ${figure(words.baseRate, percent(positives / rows, positives < rows / 10 ? 1 : 0), words.baseCounts(number(positives), number(rows)))}
      ${figure(words.tested, number(rows), method && words.methods[method])}
    </dl>
    ${cautions.length > 0 ? html`<h3>${words.cautions}</h3>${notices(app, cautions)}` : nothing}
    <div class="actions">
      ${button(words.toList, () => app.go("list"), isChance ? "" : "primary")}${button(words.save, () => app.model.save())}
    </div>
  </section>`;
}
