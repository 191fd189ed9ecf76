// The first screen: the ways in.

import { html } from "lit";
import { logWords } from "../../messages/events.js";
import { shellWords, startWords } from "../../messages/shell.js";
import { sampleFile } from "../../state/sample.js";
import type { Workspace } from "../../state/workspace.js";
import { button, dropZone, fileButton } from "../../widgets/controls.js";

export function start(app: Workspace) {
  const words = app.locale.words(startWords);
  return html`<div class="start stack">
    <div><h2 tabindex="-1">${words.title}</h2><p class="muted">${words.lead}</p></div>
    ${dropZone(
      words.drop,
      words.formats,
      fileButton(words.choose, (file) => app.data.open(file), "primary"),
    )}
    <div class="actions">
      ${button(app.locale.words(logWords).wayIn, () => app.data.logs.show(true))}
      ${button(words.sample, () => app.data.open(sampleFile("known")))}
      ${fileButton(app.locale.words(shellWords).openModel, (file) => app.model.open(file))}
    </div>
    <ol class="how">${words.how.map(({ title, text }) => html`<li><strong>${title}</strong><p class="muted">${text}</p></li>`)}</ol>
  </div>`;
}
