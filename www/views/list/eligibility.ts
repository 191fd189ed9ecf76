// Conditions on who may be listed: some values of a category, or a range of numbers or dates.

import { html, nothing } from "lit";
import { type Column, distinctValues, type Eligibility } from "../../../js/index.js";
import { eligibilityWords, listWords } from "../../messages/list.js";
import type { Listed } from "../../state/list.js";
import type { Workspace } from "../../state/workspace.js";
import * as ui from "../../widgets/controls.js";

type Criterion = Eligibility[string];
type Range = { atLeast?: number | string; atMost?: number | string };

const MOST_CHIPS = 60;

function canLimit({ kind, distinct }: Column): boolean {
  return kind === "number" || kind === "date" || (kind === "category" && distinct <= MOST_CHIPS);
}

export function eligibility(app: Workspace, listing: Listed) {
  const words = app.locale.words(eligibilityWords);
  const limited = Object.keys(listing.where);
  const ofModel = Object.keys(app.model.current?.model.info.question.where ?? {});
  const free = listing.of.file.table.columns.filter((column) => canLimit(column) && !limited.includes(column.name));
  const add = ui.select(app, {
    options: [["", app.locale.words(listWords).pick], ...free.map(({ name }): [string, string] => [name, name])],
    value: "",
    onChange: (name) => set(app, name, () => undefined),
  });
  return html`<details ?open=${limited.length > 0}>
    <summary>${words.title}</summary>
    <div class="stack">
      ${ofModel.length > 0 && listing.answers.modelWhere !== false ? html`<p class="muted">${words.fromModel(ofModel)}</p>` : nothing}
      ${limited.map((name) => condition(app, listing, name))}
      <div class="fields">${ui.field(words.add, add)}</div>
    </div>
  </details>`;
}

function set(app: Workspace, name: string, change: (before?: Criterion) => Criterion | undefined): void {
  app.list.change(({ where }) => ({ where: { ...where, [name]: change(where[name]) } }));
}

/** A condition outlives its file, so the column may be gone: it can then only be removed. */
function condition(app: Workspace, listing: Listed, name: string) {
  const column = listing.of.file.table.columns.find((one) => one.name === name && canLimit(one));
  const remove = () => app.list.change(({ where: { [name]: _, ...where } }) => ({ where }));
  const controls = column && (column.kind === "category" ? values(app, listing, column) : range(app, listing, column));
  return html`<div class="fields">${controls ?? nothing}${ui.button(app.locale.words(eligibilityWords).remove(name), remove, "quiet")}</div>`;
}

function values(app: Workspace, { of, where }: Listed, { name }: Column) {
  const chosenIn = (criterion?: Criterion) => (Array.isArray(criterion) ? criterion : []);
  const toggle = (value: string, isOn: boolean) =>
    set(app, name, (before) => {
      const chosen = [...chosenIn(before).filter((other) => other !== value), ...(isOn ? [value] : [])];
      return chosen.length > 0 ? chosen : undefined;
    });
  const chosen = chosenIn(where[name]).map(String);
  const chip = (value: string) =>
    ui.tick(app, value, { kind: "chip", checked: chosen.includes(value), onChange: (isOn) => toggle(value, isOn) });
  const all = [...new Set([...distinctValues(of.file.table, name), ...chosen])].sort();
  return html`<fieldset><legend>${name}</legend><div class="actions">${all.map(chip)}</div></fieldset>`;
}

function range(app: Workspace, { where }: Listed, { name, kind }: Column) {
  const rangeIn = (criterion?: Criterion) => (Array.isArray(criterion) ? {} : ((criterion ?? {}) as Range));
  const end = (key: keyof Range) => {
    const take = ui.withInput(({ value }) =>
      set(app, name, (before) => {
        const ends = { ...rangeIn(before), [key]: value === "" ? undefined : kind === "date" ? value : Number(value) };
        return (ends.atLeast ?? ends.atMost) === undefined ? undefined : ends;
      }),
    );
    return ui.field(
      app.locale.words(eligibilityWords)[key](name),
      html`<input type=${kind} step="any" .value=${ui.bound(app, `${rangeIn(where[name])[key] ?? ""}`)} @change=${take}>`,
    );
  };
  return [end("atLeast"), end("atMost")];
}
