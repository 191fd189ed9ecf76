// What churn means, as a sentence with blanks, and how many customers and churners that gives.

import { html, nothing } from "lit";
import type { Churn } from "../../../js/index.js";
import { churnWords } from "../../messages/events.js";
import { expiryColumns, type LogFile, usualChurn } from "../../state/log-files.js";
import { logsOf, type Setup } from "../../state/logs.js";
import type { Workspace } from "../../state/workspace.js";
import * as ui from "../../widgets/controls.js";
import { named, numberInput } from "../study/fields.js";
import { forecast, trainButton } from "../study/run.js";

type Span = "days" | "activeWithinDays" | "dueWithinDays" | "graceDays";

export function churn(app: Workspace, setup: Setup) {
  const [words, [main], meaning] = [app.locale.words(churnWords), logsOf(setup), setup.churn];
  if (!main || !meaning) return ui.notice(words.noLog);
  const rule = (key: Churn["rule"]) =>
    ui.tick(app, words.rules[key], {
      kind: "chip",
      group: "rule",
      checked: meaning.rule === key,
      onChange: () => app.data.logs.change(() => ({ churn: usualChurn(main, key) })),
    });
  const rules = html`<div class="actions" role="radiogroup" aria-label=${words.title}>${rule("inactive")}${rule("renewal")}</div>`;
  const problem = setup.problem ?? app.data.current?.overview.problem;
  const latest = ui.button(words.latest, () => app.data.logs.change(() => ({ asOf: undefined })));
  return ui.card(
    words.title,
    expiryColumns(main).length > 0 ? "" : words.noExpiry,
    html`${expiryColumns(main).length > 0 ? rules : nothing}
      <p class="sentence">${sentence(app, setup, meaning, main)}</p>
      <div aria-live="polite" class="stack">${problem ? ui.notices(app, [problem]) : nothing}${counts(app)}</div>
      <div class="actions">${trainButton(app)}${setup.asOf ? latest : nothing}</div>
      ${forecast(app, "usual")}`,
  );
}

function sentence(app: Workspace, setup: Setup, meaning: Churn, main: LogFile) {
  const [words, { logs }] = [app.locale.words(churnWords), app.data];
  const set = (change: object) => logs.change(({ churn }) => ({ churn: { ...(churn as Churn), ...change } }));
  const days = (name: Span, value?: number) =>
    numberInput({ label: words.blanks[name], value, onChange: (typed) => set({ [name]: typed ?? 0 }) });
  const asOf = ui.dateInput(app, {
    label: words.blanks.asOf,
    value: setup.asOf ?? app.data.current?.file.table.recipe?.asOf ?? "",
    onChange: (asOf) => logs.change(() => ({ asOf })),
  });
  const spans: Record<string, [name: Span, days: number | undefined]> =
    meaning.rule === "inactive"
      ? { days: ["days", meaning.days], within: ["activeWithinDays", meaning.activeWithinDays ?? meaning.days] }
      : { days: ["graceDays", meaning.graceDays], within: ["dueWithinDays", meaning.dueWithinDays] };
  const expiry =
    meaning.rule === "renewal" &&
    ui.select(app, {
      label: words.blanks.expiry,
      options: named(expiryColumns(main)),
      value: meaning.expiry,
      onChange: (expiry) => set({ expiry }),
    });
  const filled = (blank: string) => {
    const [name = "", one, other = ""] = blank.split("|");
    const span = spans[name];
    if (!span) return { asOf, expiry }[name];
    return one ? app.locale.plural(span[1] ?? 0, one, other) : days(...span);
  };
  return words.sentences[meaning.rule].split(/[{}]/).map((part, at) => (at % 2 ? filled(part) : part));
}

function counts(app: Workspace) {
  const [words, { number, percent }, data] = [app.locale.words(churnWords), app.locale, app.data.current];
  if (!data) return nothing;
  const [all, left] = [data.file.table.rowCount, data.overview.values.find(({ value }) => value === "1")?.rows ?? 0];
  return html`<dl class="figures">
    ${ui.figure(words.atRisk, number(all))}${ui.figure(words.churned, number(left))}${ui.figure(words.rate, percent(left / all, 1))}
  </dl>`;
}
