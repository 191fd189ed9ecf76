// The folding of a wide table's monthly columns into a sequence.

import { html, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import { Table } from "../../../js/index.js";
import { foldingWords } from "../../messages/data.js";
import type { Data } from "../../state/data.js";
import type { OpenFile } from "../../state/files.js";
import { foldedRuns, folding, type Run, runsOf } from "../../state/folding.js";
import type { Workspace } from "../../state/workspace.js";
import { disclosure, tick } from "../../widgets/controls.js";
import { choice } from "../study/fields.js";

export function monthlyColumns(app: Workspace, { file }: Data) {
  return guard([file, app.locale, app.settled], () => offer(app, file));
}

function offer(app: Workspace, { source, table, options }: OpenFile) {
  const [words, runs] = [app.locale.words(foldingWords), runsOf(table)];
  // The columns of a file without names are numbered, and are no history for that.
  if (source instanceof Table || !table.format.header || runs.length === 0) return nothing;
  const { folded, isNewestFirst } = foldedRuns(runs, options);
  const chip = (run: Run) => {
    const others = folded.filter((other) => other !== run && other.columns.length === run.columns.length);
    return tick(app, html`${run.columns[0]} … ${run.columns.at(-1)} <small>${run.columns.length}</small>`, {
      kind: "chip",
      checked: folded.includes(run),
      onChange: (isChosen) => app.data.reread(folding(isChosen ? [...others, run] : others, isNewestFirst)),
    });
  };
  const reorder = (order?: string) => app.data.reread(folding(folded, order === "newest"));
  return disclosure(
    words.title,
    html`<p class="muted">${words.lead}</p>
      <div class="fields settings-grid">
        <fieldset><legend>${words.runs}</legend><div class="actions">${runs.map(chip)}</div></fieldset>
        ${folded.length > 0 ? choice(app, words.order, words.orders, isNewestFirst ? "newest" : "oldest", reorder) : nothing}
      </div>`,
  );
}
