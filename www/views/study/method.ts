// The choice between the default run and the studies, and the expert's settings.

import { html, nothing } from "lit";
import type { Study } from "../../../js/index.js";
import { methodWords } from "../../messages/method.js";
import type { Data } from "../../state/data.js";
import { isUsual, type Method, timeColumn, USUAL_HOLDOUT } from "../../state/method.js";
import type { Workspace } from "../../state/workspace.js";
import { button, card, field, tick } from "../../widgets/controls.js";
import { choice, named, numberInput } from "./fields.js";
import { learners } from "./learners.js";
import { forecast, trainButton } from "./run.js";

export function method(app: Workspace, data: Data) {
  const words = app.locale.words(methodWords);
  const offered = Object.entries(words.studies).filter(([key]) => app.data.canStudy(key, data.file.table));
  const options = offered.map(([key, [title, text]]) =>
    tick(app, html`<strong>${title}</strong> <span class="muted">${text}</span>`, {
      kind: "chip",
      group: "study",
      checked: key === (data.method.study ?? ""),
      onChange: () => app.data.setMethod(() => ({ study: (key || undefined) as Study })),
    }),
  );
  return card(
    words.title,
    "",
    html`<div class="studies" role="radiogroup" aria-label=${words.title}>${options}</div>
      <details class="expert"><summary>${words.expert}</summary><div class="stack">${expert(app, data)}</div></details>
      ${forecast(app, "chosen")}${isUsual(data.method) ? nothing : html`<div class="actions">${trainButton(app, words.train)}</div>`}`,
  );
}

function expert(app: Workspace, data: Data) {
  const [words, { method }] = [app.locale.words(methodWords), data];
  const set = (change: Method) => app.data.setMethod(() => change);
  const amount = (name: "folds" | "seed" | "holdout" | "baseRate", hint: string, per = 1) => {
    const value = typeof method[name] === "number" ? Number((method[name] * per).toPrecision(12)) : undefined;
    return field(words[name], numberInput({ value, hint, onChange: (typed) => set({ [name]: typed && typed / per }) }));
  };
  const ordered = data.file.table.columns.filter(
    ({ name, kind }) => ["date", "number"].includes(kind) && name !== data.overview.target,
  );
  const [time, latest] = [timeColumn(method), ordered.find(({ kind }) => kind === "date") ?? ordered[0]];
  const tests = Object.entries(words.tests).filter(([key]) => key !== "time" || latest);
  const setTest = (test?: "folds" | "holdout" | "time") =>
    set({ test: test === "time" ? latest && { time: latest.name } : test });
  const reset = () =>
    app.data.setMethod(({ study, ...rest }) => Object.fromEntries(Object.keys(rest).map((key) => [key, undefined])));
  return html`<div class="fields">
      ${method.study || method.learners ? nothing : choice(app, words.effort, words.efforts, method.effort ?? "standard", (effort) => set({ effort }))}
      ${choice(app, words.calibration, words.calibrations, method.calibration ?? "auto", (calibration) => set({ calibration }))}
      ${choice(app, words.test, tests, typeof method.test === "object" ? "time" : method.test, setTest)}
      ${time ? choice(app, words.time, named(ordered.map(({ name }) => name)), time, (name = time) => set({ test: { time: name } })) : nothing}
      ${method.test === "holdout" ? amount("holdout", String(100 * USUAL_HOLDOUT), 100) : nothing}
      ${method.test ? amount("folds", words.tests[""]) : nothing}
      ${amount("baseRate", words.asInFile, 100)}${amount("seed", "0")}
    </div>
    ${learners(app, data)}
    <div class="actions">${button(words.reset, reset)}</div>`;
}
