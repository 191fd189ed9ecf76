// What a file may leave open: its date, its ID column, its latest rows, and whether its customers are eligible.

import { nothing } from "lit";
import type { Notice } from "../../../js/index.js";
import { listWords } from "../../messages/list.js";
import { nameOf, type OpenFile } from "../../state/files.js";
import type { Listed } from "../../state/list.js";
import { type Answers, listable } from "../../state/listing.js";
import type { Workspace } from "../../state/workspace.js";
import * as ui from "../../widgets/controls.js";

/** No column has this name, since names are trimmed. */
const ROW_NUMBERS = " ";

export function dateField(
  app: Workspace,
  { source, options }: Pick<OpenFile, "source" | "options">,
  day?: string | null,
) {
  const onChange = (asOf?: string) => app.list.open(source, options, asOf);
  return ui.field(app.locale.words(listWords).asOf, ui.dateInput(app, { value: day?.slice(0, 10) ?? "", onChange }));
}

export function dateQuestion(app: Workspace) {
  const { undated } = app.list;
  if (!undated) return nothing;
  const question = app.locale.words(listWords).whichDate(nameOf(undated.source), undated.problem.column ?? "");
  return ui.notice(question, dateField(app, undated));
}

/** What stops the list, and what it assumed. A do-not-contact file's questions stand beside that file. */
export function questions(app: Workspace, listing: Listed) {
  const all = listing.question ? [listing.question] : (listing.shown?.notices ?? []);
  const remedy = ({ code, option }: Notice) => {
    if (option === "id") return idChoice(app, listing);
    if (code !== "needs-eligibility") return nothing;
    return ui.button(app.locale.words(listWords).allEligible, () => answer(app, { modelWhere: false }));
  };
  return ui.notices(
    app,
    all.filter((notice) => !isAboutSuppression(notice)),
    remedy,
  );
}

export function isAboutSuppression({ code }: Notice): boolean {
  return code.startsWith("suppress-");
}

function answer(app: Workspace, given: Answers): void {
  app.list.change(({ answers }) => ({ answers: { ...answers, ...given } }));
}

const named = (names: string[]) => names.map((name): [string, string] => [name, name]);

export function idChoice(app: Workspace, { of, shown }: Listed) {
  const words = app.locale.words(listWords);
  const options = [...named(listable(of)), [ROW_NUMBERS, words.rowNumbers] as [string, string]];
  const choice = ui.select(app, {
    options: shown ? options : [["", words.pick], ...options],
    value: shown ? (shown.id ?? ROW_NUMBERS) : "",
    onChange: (name) => answer(app, { id: name !== ROW_NUMBERS && name }),
  });
  return ui.field(words.id, choice);
}

export function latestChoice(app: Workspace, { of, shown }: Listed) {
  const words = app.locale.words(listWords);
  const ordered = of.file.table.columns.filter(
    ({ name, kind }) => kind === "date" || kind === "number" || name === shown?.latestBy,
  );
  const options = named(ordered.map(({ name }) => name));
  const choice = ui.select(app, {
    options: shown?.latestBy ? options : [["", words.lastInFile], ...options],
    value: shown?.latestBy ?? "",
    onChange: (latestBy) => answer(app, { latestBy }),
  });
  return ui.field(words.latestBy, choice);
}
