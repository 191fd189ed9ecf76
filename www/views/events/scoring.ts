// On the list step of a model that learnt from logs: the day that the list is for, and the way in for newer logs.

import { html, nothing } from "lit";
import { newerWords } from "../../messages/events.js";
import { neededColumns } from "../../state/log-files.js";
import { isSample } from "../../state/sample.js";
import { sampleLogs } from "../../state/sample-logs.js";
import type { Workspace } from "../../state/workspace.js";
import { button, card, fileButton } from "../../widgets/controls.js";

export function newerLogs(app: Workspace) {
  const [words, held, { logs }] = [app.locale.words(newerWords), app.model.current, app.data];
  const recipe = held?.model.info.recipe;
  if (!recipe) return nothing;
  const listed = app.list.current?.of.file.table;
  const needed = neededColumns(recipe).map((columns, at) => {
    const [log, file] = [recipe.logs[at], logs.gathered[at]];
    const name = log ? (log.name ?? words.log) : words.attributes;
    return html`<li><b>${name}</b> <small>${columns.join(" · ")}</small> ${file ? html`<span class="badge">✓ ${file.name}</span>` : nothing}</li>`;
  });
  return card(
    listed?.recipe?.asOf ? words.listed(app.locale.count(listed.rowCount), listed.recipe.asOf) : words.title,
    words.lead,
    html`<div class="heading">
      <ol class="needed" aria-live="polite">${needed}</ol>
      <div class="actions">
        ${isSample(held.training?.data.file.source) ? button(words.sample, () => logs.gather(sampleLogs("next"))) : nothing}
        ${fileButton(words.title, (_, all) => logs.gather(all), listed ? "" : "primary", true)}
      </div>
    </div>`,
  );
}
