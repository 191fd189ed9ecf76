// The list step: which customers are scored, and the list made of them.

import { html, nothing } from "lit";
import type { Notice } from "../../../js/index.js";
import { verdictWords } from "../../../js/messages/results.js";
import { readingWords } from "../../messages/data.js";
import { listWords } from "../../messages/list.js";
import { shellWords } from "../../messages/shell.js";
import type { Listed } from "../../state/list.js";
import { hasReasons, type Listing, type ScoredFile } from "../../state/listing.js";
import type { Held } from "../../state/model.js";
import { isSample, sampleFile } from "../../state/sample.js";
import type { Workspace } from "../../state/workspace.js";
import * as ui from "../../widgets/controls.js";
import { sheet } from "../../widgets/sheet.js";
import { notationChoices } from "../data/reading.js";
import { newerLogs } from "../events/scoring.js";
import { saveButton } from "../share.js";
import { customer } from "./customer.js";
import { doNotContact } from "./do-not-contact.js";
import { listOptions } from "./options.js";
import { profit } from "./profit.js";
import { dateField, dateQuestion, questions } from "./questions.js";
import { ranking } from "./ranking.js";

/** The parts of the step once there is a list, from the top. */
const PANELS: ((app: Workspace, listing: Listed) => unknown)[] = [
  source,
  cautions,
  drift,
  questions,
  listOptions,
  doNotContact,
  profit,
  ranking,
  customer,
];

export function listStep(app: Workspace) {
  const [words, held, listing] = [app.locale.words(listWords), app.model.current, app.list.current];
  const target = held?.model.info.target;
  return html`<div class="heading">
      <div>
        <h2 tabindex="-1">${words.title}</h2>
        ${target ? html`<p class="muted">${target.positive.length > 0 ? words.predicts(target.column, target.positive) : words.predictsDate(target.column)} ${ui.generatedBadge(app, listing?.of.file)}</p>` : nothing}
      </div>
      ${held ? actions(app, held) : nothing}
    </div>
    ${app.model.isNoBetterThanChance ? ui.notice(app.locale.words(verdictWords).chance) : nothing}
    ${newerLogs(app)}${dateQuestion(app)}
    ${listing ? PANELS.map((panel) => panel(app, listing)) : app.list.own || held?.model.info.recipe ? nothing : invitation(app, held)}`;
}

function openModel(app: Workspace, kind?: string) {
  if (app.model.isFixed) return nothing;
  return ui.fileButton(app.locale.words(shellWords).openModel, (file) => app.model.open(file), kind);
}

function score(app: Workspace, kind?: string) {
  return ui.fileButton(app.locale.words(listWords).score, (file) => app.list.open(file), kind);
}

function actions(app: Workspace, { training, model }: Held) {
  const hasSample = !model.info.recipe && isSample(training?.data.file.source) && !app.list.fresh;
  return html`<div class="actions">
    ${hasSample ? ui.button(app.locale.words(listWords).sample, () => app.list.open(sampleFile("next"))) : nothing}
    ${(app.list.current || app.list.own) && !model.info.recipe ? score(app) : nothing}
    ${training ? saveButton(app) : openModel(app)}
  </div>`;
}

function invitation(app: Workspace, held?: Held) {
  const words = app.locale.words(listWords);
  if (!held)
    return app.model.isFixed ? nothing : ui.dropZone(words.dropModel, words.modelHelp, openModel(app, "primary"));
  return ui.dropZone(words.drop, words.needs(held.model.info.columns), score(app, "primary"));
}

function source(app: Workspace, { of, reasons }: Listing) {
  const [words, { own, fresh }] = [app.locale.words(listWords), app.list];
  const choice = (scored: ScoredFile | undefined, label: string) =>
    scored &&
    ui.tick(app, html`${label} <small>${scored.file.name}</small>`, {
      kind: "chip",
      group: "source",
      checked: scored === of,
      onChange: () => app.list.show(scored),
    });
  // A table that was made from logs is made for one date.
  const isDated = of.scores.asOf !== null && !of.file.table.recipe;
  return html`<div class="fields">
    <fieldset>
      <legend>${words.which}</legend>
      <div class="actions">${choice(own, words.own)}${choice(fresh, words.fresh)}</div>
    </fieldset>
    ${of === fresh ? sheetChoice(app, of) : nothing}
    ${isDated ? dateField(app, of.file, of.scores.asOf) : nothing}
  </div>
  ${of === own ? html`<p class="muted">${words.ownHelp} ${hasReasons({ of, reasons }) ? words.ownReasons : nothing} ${isDated ? words.ownDate : nothing}</p>` : nothing}`;
}

function sheetChoice(app: Workspace, { file }: ScoredFile) {
  const { sheet, sheets } = file.table.format;
  if (sheets.length < 2) return nothing;
  const options = sheets.map((name): [string, string] => [name, name]);
  const onChange = (name: string) => app.list.open(file.source, { ...file.options, sheet: name });
  return ui.field(app.locale.words(readingWords).sheet, ui.select(app, { options, value: sheet ?? "", onChange }));
}

function cautions(app: Workspace, { of }: Listing) {
  const { file, scores } = of;
  // The data step has shown the training file's own notices.
  const ofFile = [
    ...(of === app.list.own ? [] : file.table.notices),
    ...scores.notices.filter((notice) => !isDrift(notice)),
  ];
  return ui.notices(app, ofFile, (notice) =>
    notationChoices(app, notice, (change) => app.list.open(file.source, { ...file.options, ...change })),
  );
}

function isDrift({ code, column }: Notice): boolean {
  return column !== undefined && (code.startsWith("drift-") || code === "new-category");
}

function drift(app: Workspace, { of }: Listing) {
  const words = app.locale.words(listWords);
  const rows = of.scores.notices.filter(isDrift).map((notice) => [notice.column ?? "", app.locale.problem(notice)]);
  if (rows.length === 0) return nothing;
  return html`<section class="card drift" part="card">
    <h3>${ui.icon("warning")}${words.drift}</h3>
    ${sheet(app, { title: words.drift, headings: words.driftHeadings, rows }, "prose untitled")}
  </section>`;
}
