// The follow-up step: a past list and its outcomes go in, and how they are joined can be corrected.

import { html, nothing } from "lit";
import { followUpWords } from "../../messages/campaign.js";
import type { OpenFile } from "../../state/files.js";
import type { Role } from "../../state/follow-up.js";
import type { Workspace } from "../../state/workspace.js";
import * as ui from "../../widgets/controls.js";
import { findings } from "./findings.js";

export function followUpStep(app: Workspace) {
  const [words, { files, result }] = [app.locale.words(followUpWords), app.followUp];
  const chooser = (role: Role, help: string, label: string) =>
    ui.card(
      words[role],
      files[role]?.name || help,
      html`<div class="actions">${ui.fileButton(label, (file) => app.followUp.open(file, role), files[role] ? "" : "primary")}</div>`,
    );
  return html`<div class="heading"><div><h2 tabindex="-1">${words.title}</h2><p class="muted">${words.lead}</p></div></div>
    <div class="beside">
      ${chooser("list", words.listHelp, words.chooseList)}${chooser("outcomes", words.outcomesHelp, words.chooseOutcomes)}
    </div>
    ${files.list && files.outcomes ? joining(app, files.list, files.outcomes) : nothing}
    ${result ? findings(app, result) : nothing}`;
}

function joining(app: Workspace, list: OpenFile, outcomes: OpenFile) {
  const [words, { join, values }] = [app.locale.words(followUpWords), app.followUp];
  const column = (key: "id" | "outcomeId" | "target", { table }: OpenFile) => {
    const options = table.columns.map(({ name }): [string, string] => [name, name]);
    if (!join[key]) options.unshift(["", words.choose]);
    const onChange = (name: string) =>
      app.followUp.choose({ [key]: name, ...(key === "target" && { positive: undefined }) });
    return ui.field(words[key], ui.select(app, { options, value: join[key] ?? "", onChange }));
  };
  const hits = values.filter(({ hit }) => hit).map(({ value }) => value);
  const choice = ({ value, hit }: (typeof values)[number]) => {
    const others = values.length > 2 ? hits.filter((other) => other !== value) : [];
    const onChange = (isHit: boolean) => app.followUp.choose({ positive: isHit ? [...others, value] : others });
    return ui.tick(app, value, {
      kind: "chip",
      group: values.length === 2 ? "hit" : undefined,
      checked: hit,
      onChange,
    });
  };
  return html`<div class="fields">
    ${column("id", list)}${column("outcomeId", outcomes)}${column("target", outcomes)}
    ${values.length > 1 ? html`<fieldset><legend>${words.hit}</legend><div class="actions">${values.map(choice)}</div></fieldset>` : nothing}
  </div>`;
}
