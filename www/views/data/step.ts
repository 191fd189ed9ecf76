// The data step: the outcome to predict, what to know about the file, and its columns.

import { html, nothing } from "lit";
import type { Notice, Row } from "../../../js/index.js";
import { dataWords } from "../../messages/data.js";
import { logWords } from "../../messages/events.js";
import { shellWords } from "../../messages/shell.js";
import type { Data } from "../../state/data.js";
import { timeColumn } from "../../state/method.js";
import type { Workspace } from "../../state/workspace.js";
import * as ui from "../../widgets/controls.js";
import { logsStep } from "../events/step.js";
import { method } from "../study/method.js";
import { liveCurves } from "../study/run.js";
import { columns, shownColumns } from "./columns.js";
import { monthlyColumns } from "./folding.js";
import { question } from "./question.js";
import { notationChoices, reading, spelling } from "./reading.js";
import { start } from "./start.js";

type Panel = (app: Workspace, data: Data) => unknown;

/** The parts of the step, from the top. */
const PANELS: Panel[] = [
  heading,
  spelling,
  question,
  liveCurves,
  cautions,
  method,
  reading,
  monthlyColumns,
  columns,
  preview,
];
/** Those that follow the logs and the meaning of churn. */
const AFTER_LOGS: Panel[] = [liveCurves, cautions, method, columns, preview];

export function dataStep(app: Workspace) {
  const [data, { setup }] = [app.data.current, app.data.logs];
  const panels = data && (setup ? AFTER_LOGS : PANELS).map((panel) => panel(app, data));
  return setup ? html`${logsStep(app, setup)}${panels}` : (panels ?? start(app));
}

function heading(app: Workspace, { file, overview }: Data) {
  const mayBeLog = !overview.confident && file.table.columns.some(({ kind }) => kind === "date");
  const [words, shell, { count }] = [app.locale.words(dataWords), app.locale.words(shellWords), app.locale];
  return html`<div class="heading">
    <div>
      <h2 tabindex="-1">${file.name || shell.customers}</h2>
      <p class="muted">${words.size(count(file.table.rowCount), count(file.table.columns.length))} ${ui.generatedBadge(app, file)}</p>
    </div>
    <div class="actions">
      ${mayBeLog ? ui.button(app.locale.words(logWords).isLog, () => app.data.logs.add([file.source], file.options)) : nothing}
      ${ui.fileButton(words.another, (other) => app.data.open(other))}
      ${ui.fileButton(shell.openModel, (model) => app.model.open(model))}
    </div>
  </div>`;
}

function cautions(app: Workspace, { file, overview, method }: Data) {
  const words = app.locale.words(dataWords);
  const remedy = (notice: Notice) => {
    const { code, column = "" } = notice;
    if (code.startsWith("leak")) return ui.button(words.keep, () => app.data.setUse(column, true));
    if (code.startsWith("suspicious")) return ui.button(words.ignore, () => app.data.setUse(column, false));
    if (code === "drift-over-time") {
      const onChange = (isChosen: boolean) =>
        app.data.setMethod(() => ({ test: isChosen ? { time: column } : undefined }));
      return ui.tick(app, words.testLatest, { kind: "chip", checked: timeColumn(method) === column, onChange });
    }
    return notationChoices(app, notice, (change) => app.data.reread(change));
  };
  return ui.notices(app, [...file.table.notices, ...overview.notices], remedy);
}

function preview(app: Workspace, { file, preview: rows }: Data) {
  const title = app.locale.words(dataWords).preview;
  const names = shownColumns(app, file.table).map(({ name }) => name);
  const cell = (value?: Row[string]) =>
    Array.isArray(value)
      ? html`<span class="muted">${app.locale.words(dataWords).steps(app.locale.count(value.length))}</span>`
      : ui.cellText(app.locale, value);
  const body = rows.map((row) => html`<tr>${names.map((name) => html`<td>${cell(row[name])}</td>`)}</tr>`);
  return ui.card(title, "", ui.table(title, names, body, "preview"));
}
