// The columns that move the scores most, and how the outcome moves with each.

import { html, nothing } from "lit";
import type { Driver, Report } from "../../../js/index.js";
import { driverWords } from "../../../js/messages/results.js";
import { whyWords } from "../../../js/messages/why.js";
import { groupBasisOf } from "../../../js/report/basis.js";
import { driverOf } from "../../../js/report/why.js";
import type { Workspace } from "../../state/workspace.js";
import { chart } from "../../widgets/chart.js";
import { card, meter, more } from "../../widgets/controls.js";
import { sheet } from "../../widgets/sheet.js";
import type { Findings } from "./findings.js";

const MOST_SHOWN = 10;

export function drivers(app: Workspace, { info, report }: Findings) {
  const [words, all] = [app.locale.words(driverWords), (report ?? info.summary).importance];
  if (all.length === 0) return nothing;
  const rest = all.slice(MOST_SHOWN);
  const others = {
    column: words.others(app.locale.number(rest.length)),
    importance: rest.reduce((sum, { importance }) => sum + importance, 0),
  };
  const shown = rest.length > 1 ? [...all.slice(0, MOST_SHOWN), others] : all;
  const most = Math.max(...shown.map(({ importance }) => importance)) || 1;
  const charted = report?.drivers ?? [];
  const chosen = charted.find(({ column }) => column === app.driver) ?? charted[0];
  const name = ({ column }: typeof others) =>
    charted.some((driver) => driver.column === column)
      ? html`<button type="button" class="link" title=${column} aria-pressed=${column === chosen?.column}
          @click=${() => app.update(app, { driver: column })}>${column}</button>`
      : html`<span title=${column}>${column}</span>`;
  const line = (driver: typeof others) => html`<li class=${driver === others ? "muted" : ""}>
    ${name(driver)}${meter(driver.importance / most)}<span>${app.locale.percent(driver.importance)}</span>
  </li>`;
  return card(
    words.title,
    app.locale.sentences(words.lead, report && groupBasisOf(app.locale, report.file)),
    html`<div class="beside"><ol class="drivers">${shown.map(line)}</ol>${report && chosen ? bands(app, chosen, report) : nothing}</div>`,
  );
}

function bands(app: Workspace, driver: Driver, { file }: Report) {
  const { chart: drawn, names, sheet: figures } = driverOf(app.locale, driver, file);
  const [formatX, formatY] = [(at: number) => names[at] ?? "", (rate: number) => app.locale.percent(rate, 1)];
  return html`<div class="bands">
    <h4>${figures.title}</h4>${chart(app, { label: figures.title, chart: drawn, formatX, formatY })}
    ${more(app.locale.words(whyWords).figures, sheet(app, figures, "untitled"))}
  </div>`;
}
