// The question that the model is to answer: the outcome, its hits, the goal and the date of the data.

import { html, nothing } from "lit";
import type { Goal, Overview } from "../../../js/index.js";
import { dataWords, dateWords } from "../../messages/data.js";
import type { Data } from "../../state/data.js";
import { needsDate } from "../../state/method.js";
import type { Workspace } from "../../state/workspace.js";
import * as ui from "../../widgets/controls.js";
import { forecast, trainButton } from "../study/run.js";

export function question(app: Workspace, data: Data) {
  const words = app.locale.words(dataWords);
  const { target, confident, problem } = data.overview;
  const options = data.file.table.columns.map(({ name }): [string, string] => [name, name]);
  if (target === null) options.unshift(["", words.chooseOutcome]);
  const column = ui.select(app, { options, value: target ?? "", onChange: (name) => app.data.setTarget(name) });
  return ui.card(
    words.question,
    words.hitHelp,
    html`<div class="fields outcome">${ui.field(words.outcome, column)}${hits(app, data)}${goal(app, data.overview)}</div>
      ${problem ? ui.notices(app, [problem]) : target !== null && !confident ? ui.notice(words.guessed) : nothing}
      <div class="fields dated">${date(app, data)}${trainButton(app)}</div>
      ${forecast(app, "usual")}`,
  );
}

function hits(app: Workspace, { overview: { values, kind }, choices }: Data) {
  if (values.length < 2) return nothing;
  const words = app.locale.words(dataWords);
  const all = values.reduce((sum, { rows }) => sum + rows, 0);
  const counted = (label: string, rows: number) =>
    html`${label} <small>${app.locale.number(rows)} · ${app.locale.percent(rows / all)}</small>`;
  const choice = ({ value, rows, hit }: Overview["values"][number]) =>
    ui.tick(app, counted(value, rows), {
      kind: "chip",
      group: values.length === 2 ? "hit" : undefined,
      checked: hit || (choices.positive?.includes(value) ?? false),
      onChange: (isHit) => app.data.setHit(value, isHit),
    });
  // Of a date, the filled side is always the hit, so there is nothing to choose.
  const dated = () => html`<p class="fact">${counted(words.hasDate, values.find(({ hit }) => hit)?.rows ?? 0)}</p>`;
  return html`<fieldset><legend>${words.hit}</legend><div class="actions">${kind === "date" ? dated() : values.map(choice)}</div></fieldset>`;
}

function goal(app: Workspace, overview: Overview) {
  if (!overview.goal || overview.problem) return nothing;
  const words = app.locale.words(dataWords);
  const onChange = (chosen: string) => app.data.setGoal(chosen as Goal);
  return ui.field(words.goal, ui.select(app, { options: Object.entries(words.goals), value: overview.goal, onChange }));
}

/** Shown wherever the model would use it, with the evidence for it, or as a question if there is none. */
function date(app: Workspace, data: Data) {
  const {
    overview: { asOf },
    choices,
  } = data;
  if (!asOf || (asOf.needed && !needsDate(data))) return nothing;
  const words = app.locale.words(dateWords);
  const input = ui.dateInput(app, { value: asOf.date?.slice(0, 10) ?? "", onChange: (day) => app.data.setDate(day) });
  const source = choices.asOf ? words.given : asOf.column ? words.evidence(asOf.column) : words.unimportant;
  return html`${ui.field(words.label, input)}
    <div class="reason" aria-live="polite">${asOf.needed ? ui.notice(words.needed(asOf.column ?? "")) : ui.remark(app.locale.sentences(source, words.use))}</div>`;
}
