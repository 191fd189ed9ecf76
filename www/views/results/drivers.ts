// The columns that move the scores most.

import { html, nothing } from "lit";
import { driverWords } from "../../messages/results.js";
import type { Workspace } from "../../state/workspace.js";
import { card, meter } from "../../widgets/controls.js";
import type { Findings } from "./findings.js";

const MOST_SHOWN = 10;

export function drivers(app: Workspace, { info, training }: Findings) {
  const [words, all] = [app.locale.words(driverWords), training?.report.importance ?? info.summary.importance];
  if (all.length === 0) return nothing;
  const rest = all.slice(MOST_SHOWN);
  const others = {
    column: words.others(app.locale.number(rest.length)),
    importance: rest.reduce((sum, { importance }) => sum + importance, 0),
  };
  const shown = rest.length > 1 ? [...all.slice(0, MOST_SHOWN), others] : all;
  const most = Math.max(...shown.map(({ importance }) => importance)) || 1;
  const line = (driver: typeof others) => html`<li class=${driver === others ? "muted" : ""}>
    <span title=${driver.column}>${driver.column}</span>${meter(driver.importance / most)}<span>${app.locale.percent(driver.importance)}</span>
  </li>`;
  return card(words.title, words.lead, html`<ol class="drivers">${shown.map(line)}</ol>`);
}
