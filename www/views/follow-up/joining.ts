// How a list was joined to its outcomes, with a control for each guess.

import { html, nothing } from "lit";
import { type Column, distinctValues, type Table } from "../../../js/index.js";
import { followUpWords } from "../../messages/campaign.js";
import type { Join } from "../../state/follow-up.js";
import type { Workspace } from "../../state/workspace.js";
import * as ui from "../../widgets/controls.js";

/** No column has this name, since names are trimmed. */
const PRESENCE = " ";
const MOST_CHIPS = 30;

export function joining(app: Workspace, list: Table, outcomes: Table[]) {
  const words = app.locale.words(followUpWords);
  const { join, result, question } = app.followUp;
  const columns = outcomes.flatMap((sheet) => sheet.columns);
  const ofKind = (wanted: Column["kind"]) => columns.filter(({ kind }) => kind === wanted);
  const target = (result ? (result.reading.target ?? false) : join.target) ?? question?.column;
  const choice = (key: "id" | "outcomeId" | "amount" | "date", among: Column[], unset: string) =>
    chooser(app, words[key], [["", unset], ...optionsOf(among)], result?.reading[key] ?? join[key], (name) => ({
      [key]: name,
    }));
  const targets: [string, string][] = [["", words.choose], [PRESENCE, words.presence], ...optionsOf(columns)];
  const absents: [string, string][] = [["", words.choose], ...Object.entries(words.absents)];
  const chooseTarget = (name?: string) => ({ target: name !== PRESENCE && name, positive: undefined });
  return html`${question ? ui.notices(app, [question]) : nothing}
    <div class="fields">
      ${choice("id", list.columns, words.choose)}${choice("outcomeId", columns, words.choose)}
      ${chooser(app, words.target, targets, target === false ? PRESENCE : target, chooseTarget)}
      ${target ? hitChoice(app, outcomes, target) : nothing}
      ${chooser(app, words.absent, absents, result?.reading.absent ?? join.absent, (absent) => ({ absent }) as Join)}
      ${ofKind("number").length > 0 ? choice("amount", ofKind("number"), words.none) : nothing}
      ${ofKind("date").length > 0 ? [choice("date", ofKind("date"), words.choose), day(app, "from"), day(app, "to")] : nothing}
      ${outcomes.length > 1 ? sheetChoice(app, outcomes) : nothing}
    </div>`;
}

function optionsOf(columns: Column[]): [string, string][] {
  return [...new Set(columns.map(({ name }) => name))].map((name) => [name, name]);
}

function chooser(
  app: Workspace,
  label: string,
  options: [string, string][],
  value: string | null | undefined,
  changeFor: (chosen?: string) => Join,
) {
  const onChange = (chosen: string) => app.followUp.choose(changeFor(chosen || undefined));
  return ui.field(label, ui.select(app, { options, value: value ?? "", onChange }));
}

function day(app: Workspace, key: "from" | "to") {
  const onChange = (chosen?: string) => app.followUp.choose({ [key]: chosen });
  return ui.field(
    app.locale.words(followUpWords)[key],
    ui.dateInput(app, { value: app.followUp.join[key] ?? "", onChange }),
  );
}

function hitChoice(app: Workspace, outcomes: Table[], target: string) {
  const { join, result } = app.followUp;
  const columnOf = ({ columns }: Table) => columns.find(({ name }) => name === target);
  const sheets = outcomes.filter(columnOf);
  const isLabelled = (sheet: Table) =>
    columnOf(sheet)?.kind !== "date" && (columnOf(sheet)?.distinct ?? 0) <= MOST_CHIPS;
  if (!sheets.every(isLabelled) || result?.reading.amount === target) return nothing;
  // "Yes" and "yes" are one value.
  const keyOf = (value: string) => value.trim().toLowerCase();
  const spellings = sheets.flatMap((sheet) => distinctValues(sheet, target));
  const values = spellings.filter((value, at) => spellings.findIndex((other) => keyOf(other) === keyOf(value)) === at);
  const hits = new Set((result?.reading.positive ?? join.positive ?? []).map(keyOf));
  const chosen = values.filter((value) => hits.has(keyOf(value)));
  return chips(app, app.locale.words(followUpWords).hit, values, chosen, values.length === 2, (positive) => ({
    target,
    positive,
  }));
}

function sheetChoice(app: Workspace, outcomes: Table[]) {
  const { join, result } = app.followUp;
  const names = outcomes.map(({ format }) => format.sheet ?? "");
  const chosen = join.sheets ?? result?.reading.sheets ?? [];
  return chips(app, app.locale.words(followUpWords).sheets, names, chosen, false, (sheets) => ({ sheets }));
}

/** A choice of one or several `values`. With none, the files decide again. */
function chips(
  app: Workspace,
  legend: string,
  values: string[],
  chosen: string[],
  isSingle: boolean,
  changeFor: (chosen?: string[]) => Join,
) {
  const chip = (value: string) => {
    const others = isSingle ? [] : chosen.filter((other) => other !== value);
    const onChange = (isOn: boolean) =>
      app.followUp.choose(changeFor(isOn ? [...others, value] : others.length > 0 ? others : undefined));
    return ui.tick(app, value, {
      kind: "chip",
      group: isSingle ? legend : undefined,
      checked: chosen.includes(value),
      onChange,
    });
  };
  return values.length > 0
    ? html`<fieldset><legend>${legend}</legend><div class="actions">${values.map(chip)}</div></fieldset>`
    : nothing;
}
