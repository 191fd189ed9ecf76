// The choices that shape the list: its length, who is left out, a control group and its columns.

import { html, nothing } from "lit";
import { listWords } from "../../messages/list.js";
import { hasReasons, type Listing, listable } from "../../state/list.js";
import type { Workspace } from "../../state/workspace.js";
import { bound, button, field, fileButton, select, tick, withInput } from "../../widgets/controls.js";

const CONTROL_SHARES = [0.05, 0.1, 0.2, 0.3, 0.5];

export function listOptions(app: Workspace, listing: Listing) {
  const [words, { of, top, control, omitHits, suppress }] = [app.locale.words(listWords), listing];
  const set = (change: Partial<Listing>) => app.list.change(() => change);
  const setTop = withInput(({ valueAsNumber }) =>
    set({ top: valueAsNumber >= 1 ? Math.round(valueAsNumber) : undefined }),
  );
  const controlGroup = select(app, {
    options: [
      ["", words.noControl],
      ...CONTROL_SHARES.map((share): [string, string] => [`${share}`, app.locale.percent(share)]),
    ],
    value: `${control ?? ""}`,
    onChange: (share) => set({ control: Number(share) || undefined }),
  });
  const barred = suppress
    ? button(words.remove(suppress.name), () => set({ suppress: undefined }))
    : fileButton(words.choose, (file) => app.list.suppress(file));
  const known = tick(app, words.omitHits, { checked: omitHits, onChange: (checked) => set({ omitHits: checked }) });
  return html`<section class="card" part="card">
    <div class="fields">
      ${field(words.top, html`<input type="number" min="1" placeholder=${words.all} .value=${bound(app, `${top ?? ""}`)} @change=${setTop}>`)}
      ${field(words.control, controlGroup)}
      <fieldset><legend>${words.suppress}</legend>${barred}</fieldset>
      ${tick(app, words.reasons, { checked: hasReasons(listing), onChange: (reasons) => set({ reasons }) })}
      ${of === app.list.own ? known : nothing}
    </div>
    ${control ? html`<p class="muted">${words.controlHelp}</p>` : nothing}
    ${columnChoice(app, listing)}
  </section>`;
}

function columnChoice(app: Workspace, { of, hidden }: Listing) {
  const words = app.locale.words(listWords);
  // The ID is always listed.
  const optional = listable(of).filter((name) => name !== app.list.current?.shown.id);
  const hide = (names: (before: string[]) => string[]) => app.list.change((now) => ({ hidden: names(now.hidden) }));
  const choice = (name: string) =>
    tick(app, name, {
      checked: !hidden.includes(name),
      onChange: (isWanted) =>
        hide((before) => (isWanted ? before.filter((other) => other !== name) : [...before, name])),
    });
  return html`<details>
    <summary>${words.columns}</summary>
    <div class="stack">
      <div class="actions">${button(words.all, () => hide(() => []))}${button(words.none, () => hide(() => optional))}</div>
      <div class="ticks">${optional.map(choice)}</div>
    </div>
  </details>`;
}
