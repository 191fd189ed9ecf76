// The controls that take a model off the page.

import { html, nothing } from "lit";
import { verdictWords } from "../../js/messages/results.js";
import { shareWords } from "../../js/messages/share.js";
import { shellWords } from "../messages/shell.js";
import { type Dating, DIALECTS, type Dialect } from "../state/sharing.js";
import type { Workspace } from "../state/workspace.js";
import { button, dateInput, dialog, disclosure, field, remark, select, withInput } from "../widgets/controls.js";

export function saveButton(app: Workspace) {
  const words = app.locale.words(shareWords);
  const decline = () => app.update(app.sharing, { isAsking: false });
  const question = html`<p>${words.holdsRowsHelp}</p>
    <div class="actions">
      ${button(words.saveAnyway, () => app.sharing.save(true), "primary")}
    </div>`;
  return html`${button(app.locale.words(verdictWords).save, () => app.sharing.save())}
    ${app.sharing.isAsking ? dialog(words.holdsRows, question, decline, app.locale.words(shellWords).cancel) : nothing}`;
}

export function sqlExport(app: Workspace) {
  const [words, { sharing }] = [app.locale.words(shareWords), app];
  const onChange = (dialect: string) => app.update(sharing, { dialect: dialect as Dialect });
  const rename = withInput(({ value }) => app.update(sharing, { table: value }));
  return disclosure(
    words.sql,
    html`<p class="muted">${words.sqlHelp}</p>
      <div class="fields">
        ${field(words.dialect, select(app, { options: Object.entries(DIALECTS), value: sharing.dialect, onChange }))}
        ${field(words.sqlTable, html`<input spellcheck="false" .value=${sharing.table} @input=${rename}>`)}
        ${sqlDate(app)}
        ${button(words.downloadSql, () => sharing.sql(), "", sharing.table.trim() === "")}
      </div>
      ${remark(sharing.date ? words.datingHelp[sharing.dating] : "")}`,
  );
}

function sqlDate(app: Workspace) {
  const words = app.locale.words(shareWords);
  const { sharing } = app;
  if (!sharing.date) return nothing;
  const dating = select(app, {
    options: Object.entries(words.datings),
    value: sharing.dating,
    onChange: (chosen) => app.update(sharing, { dating: chosen as Dating }),
  });
  const day = dateInput(app, { value: sharing.date, onChange: (fixedDate) => app.update(sharing, { fixedDate }) });
  return html`${field(words.dating, dating)}${sharing.dating === "fixed" ? field(words.fixedDate, day) : nothing}`;
}
