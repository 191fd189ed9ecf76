// The choices that shape the list: its length, who is left out, a control group and its columns.

import { html, nothing } from "lit";
import type { ControlDesign, Question } from "../../../js/index.js";
import { listWords } from "../../messages/list.js";
import type { Listed } from "../../state/list.js";
import { hasReasons, type Listing, listable, listedColumns } from "../../state/listing.js";
import type { Held } from "../../state/model.js";
import type { Workspace } from "../../state/workspace.js";
import { bound, button, field, more, notice, select, tick, withInput } from "../../widgets/controls.js";
import { eligibility } from "./eligibility.js";
import { idChoice, latestChoice } from "./questions.js";

const CONTROL_SHARES = [0.05, 0.1, 0.2, 0.3, 0.5];

export function listOptions(app: Workspace, listing: Listed) {
  const words = app.locale.words(listWords);
  const { of, top, control, seed, omitHits, shown } = listing;
  const { goal, target } = (app.model.current as Held).model.info.question;
  const set = (change: Partial<Listing>) => app.list.change(() => change);
  const whole = (name: "top" | "seed", value: number | null | undefined, least: number, placeholder: string) => {
    const take = withInput(({ valueAsNumber: typed }) =>
      set({ [name]: typed >= least ? Math.min(1e9, Math.round(typed)) : undefined }),
    );
    return field(
      words[name],
      html`<input type="number" min=${least} placeholder=${placeholder} .value=${bound(app, `${value ?? ""}`)} @change=${take}>`,
    );
  };
  const controlGroup = select(app, {
    options: [
      ["", words.noControl],
      ...CONTROL_SHARES.map((share): [string, string] => [`${share}`, app.locale.percent(share)]),
    ],
    value: `${control ?? ""}`,
    onChange: (share) => set({ control: Number(share) || undefined }),
  });
  const known = tick(app, words.omitHits[goal], {
    checked: omitHits ?? goal === "keep",
    onChange: (checked) => set({ omitHits: checked }),
  });
  return html`<section class="card" part="card">
    <div class="fields">
      ${whole("top", top, 1, words.all)}${field(words.control, controlGroup)}${control ? whole("seed", seed, 0, "0") : nothing}
      ${tick(app, words.reasons, { checked: hasReasons(listing), onChange: (reasons) => set({ reasons }) })}
      ${listable(of).includes(target.column) ? known : nothing}
    </div>
    ${shown?.design ? controlHelp(app, shown.design, goal) : nothing}
    ${eligibility(app, listing)}${columnChoice(app, listing)}
  </section>`;
}

function controlHelp({ locale }: Workspace, { control, rate, detectable }: ControlDesign, goal: Question["goal"]) {
  const words = locale.words(listWords);
  const help = html`<p class="muted">${words.controlHelp}</p>`;
  if (detectable === null) return [notice(words.undetectable), help];
  const reached = goal === "keep" ? rate - detectable : rate + detectable;
  const power = words.detectable[goal](locale.count(control), locale.percent(rate, 1), locale.percent(reached, 1));
  return [html`<p class="detectable">${power}</p>`, help];
}

function columnChoice(app: Workspace, listing: Listed) {
  const words = app.locale.words(listWords);
  // The ID is always listed.
  const optional = listable(listing.of).filter((name) => name !== listing.shown?.id);
  const included = new Set(listedColumns(listing));
  const include = (names: string[], isWanted: boolean) =>
    app.list.change(({ columns }) => ({
      columns: new Map([...columns, ...names.map((name) => [name, isWanted] as const)]),
    }));
  const choice = (name: string) =>
    tick(app, name, { checked: included.has(name), onChange: (isWanted) => include([name], isWanted) });
  const delimiter = select(app, {
    options: Object.entries(words.delimiters),
    value: listing.delimiter ?? "",
    onChange: (mark) => app.list.change(() => ({ delimiter: (mark || undefined) as Listing["delimiter"] })),
  });
  const hasRepeats = Boolean(listing.shown?.leftOut.earlierRows);
  return more(
    words.columns,
    html`<div class="fields">
        ${listing.shown ? idChoice(app, listing) : nothing}${hasRepeats ? latestChoice(app, listing) : nothing}
        ${field(words.delimiter, delimiter)}
      </div>
      <div class="actions">${button(words.all, () => include(optional, true))}${button(words.none, () => include(optional, false))}</div>
      <div class="ticks">${optional.map(choice)}</div>`,
  );
}
