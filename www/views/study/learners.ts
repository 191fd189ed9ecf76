// The expert's own list of learners, each with its parameters, column selection and resampling.

import { html, nothing } from "lit";
import { learnerWords, methodWords } from "../../messages/method.js";
import { type Data, hasSequence } from "../../state/data.js";
import { type Entry, type Hint, hintsOf, type Kind, type Typed } from "../../state/learners.js";
import type { Workspace } from "../../state/workspace.js";
import { button, field, withInput } from "../../widgets/controls.js";
import { choice } from "./fields.js";

export function learners(app: Workspace, { method, file }: Data) {
  const words = app.locale.words(learnerWords);
  const kinds = app.data.catalogue.learners
    .filter(({ capabilities }) => !capabilities.sequences || hasSequence(file.table))
    .map(({ kind }) => kind as Kind);
  const add = (kind: Kind) => html`<button type="button" aria-label=${words.add(words.kinds[kind])}
    @click=${() => edit(app, (all) => [...all, { kind, typed: {} }])}>+ ${words.kinds[kind]}</button>`;
  return html`<div><h4>${words.title}</h4><p class="muted">${words.lead}</p></div>
    <div class="actions kinds">${kinds.map(add)}</div>
    ${method.learners?.map((entry, at) => learner(app, entry, at))}`;
}

function edit(app: Workspace, change: (all: Entry[]) => Entry[]): void {
  app.data.setMethod(({ learners = [] }) => {
    const changed = change(learners);
    return { learners: changed.length > 0 ? changed : undefined };
  });
}

function learner(app: Workspace, { kind, typed, select, selectTyped = {}, resample }: Entry, at: number) {
  const words = app.locale.words(learnerWords);
  const set = (change: (entry: Entry) => Partial<Entry>) =>
    edit(app, (all) => all.map((entry, place) => (place === at ? { ...entry, ...change(entry) } : entry)));
  const own = (change: Typed) => set((entry) => ({ typed: { ...entry.typed, ...change } }));
  const ofSelection = (change: Typed) => set((entry) => ({ selectTyped: { ...entry.selectTyped, ...change } }));
  return html`<fieldset class="entry">
    <legend>${words.kinds[kind]}</legend>
    <div class="fields">
      ${parameters(app, hintsOf(app.data.catalogue.learners, kind), typed, own)}
      ${choice(app, words.resample, words.resamples, resample ?? undefined, (chosen) => set(() => ({ resample: chosen })))}
      ${choice(app, words.select, words.selections, select, (chosen) => set(() => ({ select: chosen, selectTyped: {} })))}
      ${select ? parameters(app, hintsOf(app.data.catalogue.selections, select), selectTyped, ofSelection) : nothing}
      ${button(words.remove, () => edit(app, (all) => all.filter((_, place) => place !== at)))}
    </div>
  </fieldset>`;
}

export function parameterName(app: Workspace, name: string): string {
  return (app.locale.words(learnerWords).parameters as Typed)[name] ?? name;
}

function parameters(app: Workspace, hints: [string, Hint][], typed: Typed, onChange: (change: Typed) => void) {
  const [values, automatic] = [app.locale.words(learnerWords).values as Typed, app.locale.words(methodWords).tests[""]];
  // The catalogue lists them by the alphabet, and the words by how often they are wanted.
  const order = Object.keys(learnerWords.en.parameters);
  const sorted = hints.toSorted(([a], [b]) => order.indexOf(a) - order.indexOf(b));
  return sorted.map(([name, hint]) => {
    const [label, set] = [parameterName(app, name), (text = "") => onChange({ [name]: text })];
    if (Array.isArray(hint)) {
      const options = ["", ...hint].map((key): [string, string] => [key, values[key] ?? key]);
      return choice(app, label, options, typed[name], set);
    }
    return field(
      label,
      html`<input type="text" autocomplete="off" placeholder=${hint || automatic} .value=${typed[name] ?? ""}
        @change=${withInput((input) => set(input.value))}>`,
    );
  });
}
