// The follow-up step: a past list and its outcomes go in, and how they are joined can be corrected.

import { html, nothing } from "lit";
import { followUpWords } from "../../messages/campaign.js";
import type { Role } from "../../state/follow-up.js";
import type { Workspace } from "../../state/workspace.js";
import * as ui from "../../widgets/controls.js";
import { findings } from "./findings.js";
import { joining } from "./joining.js";

export function followUpStep(app: Workspace) {
  const [words, { files, list, result }] = [app.locale.words(followUpWords), app.followUp];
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
    ${list && files.outcomes ? joining(app, list, files.outcomes.sheets) : nothing}
    ${result ? findings(app, result) : nothing}`;
}
