// The data step: the outcome to predict, what to know about the file, and its columns.

import { html, nothing } from "lit";
import type { Notice } from "../../../js/index.js";
import { dataWords } from "../../messages/data.js";
import { shellWords } from "../../messages/shell.js";
import type { Data } from "../../state/data.js";
import type { Workspace } from "../../state/workspace.js";
import * as ui from "../../widgets/controls.js";
import { columns } from "./columns.js";
import { notationChoices, reading } from "./reading.js";
import { start } from "./start.js";

/** The parts of the step, from the top. */
const PANELS: ((app: Workspace, data: Data) => unknown)[] = [heading, outcome, cautions, reading, columns, preview];

export function dataStep(app: Workspace) {
  const data = app.data.current;
  return data ? PANELS.map((panel) => panel(app, data)) : start(app);
}

function heading(app: Workspace, { file }: Data) {
  const [words, shell, { number }] = [app.locale.words(dataWords), app.locale.words(shellWords), app.locale];
  return html`<div class="heading">
    <div>
      <h2 tabindex="-1">${file.name || shell.customers}</h2>
      <p class="muted">${words.size(number(file.table.rowCount), number(file.table.columns.length))} ${ui.generatedBadge(app, file)}</p>
    </div>
    <div class="actions">
      ${ui.fileButton(words.another, (other) => app.data.open(other))}
      ${ui.fileButton(shell.openModel, (model) => app.model.open(model))}
    </div>
  </div>`;
}

function outcome(app: Workspace, data: Data) {
  const [words, { target, confident, problem }] = [app.locale.words(dataWords), data.overview];
  const options = data.file.table.columns.map(({ name }): [string, string] => [name, name]);
  if (target === null) options.unshift(["", words.chooseOutcome]);
  const column = ui.select(app, { options, value: target ?? "", onChange: (name) => app.data.setTarget(name) });
  const isBlocked = target === null || problem !== null || app.busy?.activity === "training";
  return ui.card(
    words.question,
    words.hitHelp,
    html`<div class="fields outcome">
        ${ui.field(words.outcome, column)}${hits(app, data)}
        ${ui.button(words.train, () => app.model.train(), "primary", isBlocked)}
      </div>
      ${problem ? ui.notices(app, [problem]) : target !== null && !confident ? ui.notice(words.guessed) : nothing}`,
  );
}

function hits(app: Workspace, { overview: { values }, choices }: Data) {
  if (values.length < 2) return nothing;
  const all = values.reduce((sum, { rows }) => sum + rows, 0);
  const choice = ({ value, rows, hit }: (typeof values)[number]) =>
    ui.tick(app, html`${value} <small>${app.locale.number(rows)} · ${app.locale.percent(rows / all)}</small>`, {
      kind: "chip",
      group: values.length === 2 ? "hit" : undefined,
      checked: hit || (choices.positive?.includes(value) ?? false),
      onChange: (isHit) => app.data.setHit(value, isHit),
    });
  return html`<fieldset><legend>${app.locale.words(dataWords).hit}</legend><div class="actions">${values.map(choice)}</div></fieldset>`;
}

function cautions(app: Workspace, { file, overview, time }: Data) {
  const words = app.locale.words(dataWords);
  const remedy = (notice: Notice) => {
    const { code, column = "" } = notice;
    if (code.startsWith("leak")) return ui.button(words.keep, () => app.data.setUse(column, true));
    if (code.startsWith("suspicious")) return ui.button(words.ignore, () => app.data.setUse(column, false));
    if (code === "drift-over-time") {
      const onChange = (isChosen: boolean) => app.data.setTime(isChosen ? column : undefined);
      return ui.tick(app, words.testLatest, { kind: "chip", checked: time === column, onChange });
    }
    return notationChoices(app, notice, (change) => app.data.reread(change));
  };
  return ui.notices(app, [...file.table.notices, ...overview.notices], remedy);
}

function preview(app: Workspace, { file, preview: rows }: Data) {
  const title = app.locale.words(dataWords).preview;
  const names = file.table.columns.map(({ name }) => name).slice(0, app.data.columnsShown);
  const body = rows.map(
    (row) => html`<tr>${names.map((name) => html`<td>${ui.cellText(app.locale, row[name])}</td>`)}</tr>`,
  );
  return ui.card(title, "", ui.table(title, names, body, "preview"));
}
