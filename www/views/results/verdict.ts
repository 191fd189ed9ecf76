// The result in one sentence, with its uncertainty and any reason to distrust it.

import { html, nothing } from "lit";
import { verdictWords } from "../../../js/messages/results.js";
import { shareWords } from "../../../js/messages/share.js";
import { verdictOf } from "../../../js/report/content.js";
import type { Workspace } from "../../state/workspace.js";
import { button, figure, generatedBadge, notice, notices, remark } from "../../widgets/controls.js";
import { saveButton } from "../share.js";
import type { Findings } from "./findings.js";

export function verdict(app: Workspace, findings: Findings) {
  const words = app.locale.words(verdictWords);
  const { report, training, name } = findings;
  const isChance = app.model.isNoBetterThanChance;
  const { sentence, figures, basis, cautions } = verdictOf(app.locale, findings);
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
    <dl class="figures">${figures.map((parts) => figure(...parts))}</dl>
    ${remark(basis)}
    ${cautions.length > 0 ? html`<h3>${words.cautions}</h3>${notices(app, cautions)}` : nothing}
    <div class="actions">
      ${button(words.toList, () => app.go("list"), isChance ? "" : "primary")}
      ${report ? button(app.locale.words(shareWords).report, () => app.sharing.report()) : nothing}${saveButton(app)}
    </div>
  </section>`;
}
