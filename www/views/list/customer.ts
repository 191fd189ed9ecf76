// One customer's reasons, adding up to their score, and a what-if on their values.

import { html, nothing } from "lit";
import type { Reason, Scores } from "../../../js/index.js";
import { whyWords } from "../../../js/messages/why.js";
import { customerWords } from "../../messages/customer.js";
import { type Customer, choicesOf } from "../../state/customer.js";
import type { Workspace } from "../../state/workspace.js";
import * as ui from "../../widgets/controls.js";
import { copyable } from "../../widgets/sheet.js";

const REASONS_SHOWN = 6;

const sum = (reasons: Reason[]) => reasons.reduce((total, { effect }) => total + effect, 0);

export function customer(app: Workspace) {
  const open = app.customer.current;
  if (!open) return nothing;
  const [words, { of, row, alone, edits }] = [app.locale.words(customerWords), open];
  const [actual, edited, at] = alone ? [alone.actual, alone.edited, 0] : [of.explained, of.explained, row];
  if (!actual || !edited) return nothing;
  const chance = (scores: Scores, place: number) => app.locale.percent(scores.probability[place] ?? 0, 1);
  const close = () => app.customer.close();
  const content = html`<dl class="figures" aria-live="polite">
      ${ui.figure(words.probability, chance(actual, at))}
      ${Object.keys(edits).length > 0 ? ui.figure(words.changed, chance(edited, at)) : nothing}
    </dl>
    ${of === app.list.own ? html`<p class="muted">${words.final(chance(of.scores, row))}</p>` : nothing}
    ${app.failure ? ui.notices(app, [app.failure.problem]) : nothing}
    <div class="beside">${reasons(app, edited, at, alone !== undefined)}${alone ? whatIf(app, open, actual) : nothing}</div>`;
  return ui.dialog(words.title(open.name), content, close, words.close);
}

/** Only a customer who was scored alone has every reason, and so a sum to show. */
function reasons(app: Workspace, scores: Scores, at: number, isWhole: boolean) {
  const [words, { locale }, { neighbours, baseline = 0 }] = [app.locale.words(customerWords), app, scores];
  if (neighbours)
    return html`<p>${words.neighbours(locale.count(neighbours.k[at] ?? 0), locale.percent(neighbours.hitRate[at] ?? 0))}</p>`;
  const all = scores.reasonsFor(at);
  const [shown, rest] = [all.slice(0, REASONS_SHOWN), all.slice(REASONS_SHOWN)];
  const most = Math.max(Math.abs(sum(rest)), ...shown.map(({ effect }) => Math.abs(effect))) || 1;
  const line = (
    name: string,
    value: string,
    points: number,
    isEffect = true,
  ) => html`<tr class=${isEffect ? "" : "sum"}>
    <th scope="row">${name}</th><td>${value}</td>
    <td class=${points < 0 ? "down" : "up"}>${isEffect ? ui.meter(Math.abs(points) / most) : nothing}<b>${locale.signed(points, 2)}</b></td>
  </tr>`;
  const effects = shown.map(({ column, value, effect }) =>
    line(column, ui.cellText(locale, value) || locale.words(whyWords).blank, effect),
  );
  const whole = [
    line(words.average, "", baseline, false),
    effects,
    rest.length > 0 ? line(words.others, "", sum(rest)) : nothing,
    line(words.total, "", baseline + sum(all), false),
  ];
  return html`<div class="stack">
    ${copyable(app, words.reasons, ui.table(words.reasons, words.headings, isWhole ? whole : effects, "reasons"))}
    <p class="muted">${words.points}</p>
  </div>`;
}

function whatIf(app: Workspace, open: Customer, actual: Scores) {
  const { of, cells, edits } = open;
  const [words, info] = [app.locale.words(customerWords), app.model.current?.model.info];
  const values = { ...cells, ...edits };
  // The strongest reasons come first, in an order that edits do not upset.
  const names = new Set([...actual.reasonsFor(0).map(({ column }) => column), ...(info?.columns ?? [])]);
  const control = (name: string) => {
    const [text, known] = [String(values[name] ?? ""), info && choicesOf(open, info, name)];
    const kind = of.file.table.columns.find((column) => column.name === name)?.kind;
    const type = known ? "" : kind === "date" ? "date" : typeof cells[name] === "string" ? "text" : "number";
    const set = (typed: string) =>
      app.customer.edit((before) => ({
        ...before,
        [name]: typed === "" ? null : type === "number" ? Number(typed) : typed,
      }));
    if (!known)
      return html`<input type=${type} step="any" .value=${ui.bound(app, type === "date" ? text.slice(0, 10) : text)}
        @change=${ui.withInput(({ value }) => set(value))}>`;
    const options = [...new Set([...known, String(cells[name] ?? ""), ""])].map((value): [string, string] => [
      value,
      value || app.locale.words(whyWords).blank,
    ]);
    return ui.select(app, { options, value: text, onChange: set });
  };
  return html`<div class="stack">
    <div>
      <div class="caption"><h4>${words.whatIf}</h4>${ui.button(words.reset, () => app.customer.edit(() => ({})), "quiet")}</div>
      <p class="muted">${words.whatIfHelp}</p>
    </div>
    <div class="what-if">${[...names].filter((name) => Object.hasOwn(cells, name)).map((name) => ui.field(name, control(name)))}</div>
  </div>`;
}
