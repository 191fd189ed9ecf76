// The data step for logs: the files with their customer and date columns, and then what churn means.

import { html, nothing } from "lit";
import { dataWords } from "../../messages/data.js";
import { logWords } from "../../messages/events.js";
import { learnerWords } from "../../messages/method.js";
import type { LogFile } from "../../state/log-files.js";
import { logsOf, type Role, type Setup } from "../../state/logs.js";
import { sampleLogs } from "../../state/sample-logs.js";
import type { Workspace } from "../../state/workspace.js";
import * as ui from "../../widgets/controls.js";
import { notationChoices } from "../data/reading.js";
import { choice, named } from "../study/fields.js";
import { churn } from "./churn.js";

export function logsStep(app: Workspace, setup: Setup) {
  const [words, { logs }, [first]] = [app.locale.words(logWords), app.data, setup.files];
  const add = (label: string, kind?: string) => ui.fileButton(label, (_, all) => logs.add(all), kind, true);
  const invitation = html`${add(words.choose, "primary")}${ui.button(words.sample, () => logs.add(sampleLogs("known")))}`;
  const files = html`${setup.files.map((log) => logFile(app, setup, log))}<div class="actions">${add(words.add)}</div>`;
  return html`<div class="heading">
      <div><h2 tabindex="-1">${words.title}</h2><p class="muted">${words.lead} ${ui.generatedBadge(app, first?.file)}</p></div>
      <div class="actions">${ui.button(words.back, () => logs.show(false))}</div>
    </div>
    ${first ? html`${ui.card(words.files, words.filesLead, files)}${churn(app, setup)}` : ui.dropZone(words.drop, words.formats, invitation)}`;
}

function logFile(app: Workspace, setup: Setup, log: LogFile) {
  const [words, { count }, { logs }, { file }] = [app.locale.words(logWords), app.locale, app.data, log];
  const columns = named(file.table.columns.map(({ name }) => name));
  const role: Role = log === logsOf(setup)[0] ? "main" : log.date ? "log" : "attributes";
  const timing = html`${choice(app, words.date, columns, log.date, (date) => logs.changeFile(file, { date }))}
    ${choice(app, words.step, words.steps, log.step, (step) => logs.changeFile(file, { step }))}`;
  const remove = () => logs.change(({ files }) => ({ files: files.filter((other) => other.file !== file) }));
  return html`<fieldset class="entry">
      <legend>${file.name} <small>${app.locale.words(dataWords).size(count(file.table.rowCount), count(columns.length))}</small></legend>
      <div class="fields settings-grid">
        ${choice(app, words.role, words.roles, role, (chosen = role) => logs.setRole(file, chosen))}
        ${choice(app, words.customer, columns, log.customer, (customer) => logs.changeFile(file, { customer }))}
        ${log.date ? timing : nothing}${ui.button(app.locale.words(learnerWords).remove, remove)}
      </div>
    </fieldset>
    ${ui.notices(app, file.table.notices, (notice) => notationChoices(app, notice, (change) => logs.reread(file, change)))}`;
}
