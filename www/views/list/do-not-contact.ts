// The do-not-contact files: which of their columns matched, how many they remove, and the way to correct that.

import { html, nothing } from "lit";
import type { Suppression } from "../../../js/index.js";
import { doNotContactWords } from "../../messages/list.js";
import type { Listed } from "../../state/list.js";
import { type BarredFile, listable } from "../../state/listing.js";
import type { Workspace } from "../../state/workspace.js";
import * as ui from "../../widgets/controls.js";
import { isAboutSuppression } from "./questions.js";

/** One column of one sheet. */
interface Place {
  sheet?: string;
  column: string;
  label: string;
  matches: Suppression[];
}

export function doNotContact(app: Workspace, listing: Listed) {
  const words = app.locale.words(doNotContactWords);
  const { suppress, shown, question } = listing;
  const notices = (question ? [question] : (shown?.notices ?? [])).filter(isAboutSuppression);
  const removed = shown && suppress.length > 0 && words.removed(app.locale.count(shown.leftOut.suppressed));
  return ui.card(
    words.title,
    removed || words.lead,
    html`${ui.notices(app, notices)}${suppress.map((barred, at) => fileOf(app, listing, barred, at))}
      <div class="actions">${ui.fileButton(words.choose, (_, all) => app.list.suppress(all), "", true)}</div>`,
  );
}

function fileOf(app: Workspace, listing: Listed, barred: BarredFile, at: number) {
  const words = app.locale.words(doNotContactWords);
  const found = listing.shown?.suppression.filter(({ file }) => file === at) ?? [];
  const places = barred.file.flatMap(({ columns, format }) =>
    columns.map(
      ({ name }): Place => ({
        sheet: format.sheet ?? undefined,
        column: name,
        label: barred.file.length > 1 ? `${format.sheet} · ${name}` : name,
        matches: found.filter(({ sheet, column }) => sheet === (format.sheet ?? null) && column === name),
      }),
    ),
  );
  const isInView = ({ matches }: Place) => matches.length > 0 || found.length === 0;
  const tableOf = (label: string, some: Place[]) =>
    ui.table(
      label,
      words.headings,
      some.map((place) => lineOf(app, listing, at, place)),
      "matches",
    );
  const others = places.filter((place) => !isInView(place));
  const remove = () =>
    app.list.change(({ suppress }) => ({ suppress: suppress.filter((other) => other.file !== barred.file) }));
  return html`<div class="stack">
    <div class="caption"><h4>${barred.name}</h4>${ui.button(words.remove(barred.name), remove, "quiet")}</div>
    ${places.length > 0 ? tableOf(barred.name, places.filter(isInView)) : nothing}
    ${others.length > 0 ? ui.more(words.others, tableOf(`${barred.name}: ${words.others}`, others)) : nothing}
  </div>`;
}

function lineOf(app: Workspace, { of, suppress }: Listed, at: number, { sheet, column, label, matches }: Place) {
  const words = app.locale.words(doNotContactWords);
  const isHere = (choice: BarredFile["match"][number]) => choice.sheet === sheet && choice.column === column;
  const choose = (name: string) =>
    app.list.change((now) => ({
      suppress: now.suppress.map((barred, place) => {
        const match = [...barred.match.filter((choice) => !isHere(choice)), { sheet, column, with: name || null }];
        return place === at ? { ...barred, match } : barred;
      }),
    }));
  // One column may mix IDs, addresses and phone numbers.
  const current = matches.map((match) => match.with).join(", ") || (suppress[at]?.match.find(isHere)?.with ?? "");
  const names = [...new Set([current, ...listable(of)])].filter(Boolean);
  const choice = ui.select(app, {
    options: [["", words.unused], ...names.map((name): [string, string] => [name, name])],
    value: current,
    onChange: choose,
    label: words.matchOf(label),
  });
  const figures = (figure: (match: Suppression) => number) => matches.map((match) => app.locale.number(figure(match)));
  return html`<tr>
    <th scope="row">${label}</th><td>${choice}</td>
    <td>${figures(({ entries }) => entries)[0] ?? "–"}</td><td>${figures(({ customers }) => customers).join(" + ") || "–"}</td>
  </tr>`;
}
