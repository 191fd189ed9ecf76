// The economics of a campaign, and the length of list at which it earns most.

import { html, nothing } from "lit";
import { profitChart } from "../../../js/charts/index.js";
import type { CampaignPlan } from "../../../js/index.js";
import { whyWords } from "../../../js/messages/why.js";
import { profitWords } from "../../messages/campaign.js";
import type { Economics, Listed } from "../../state/list.js";
import type { Workspace } from "../../state/workspace.js";
import { chart, chartWording } from "../../widgets/chart.js";
import * as ui from "../../widgets/controls.js";
import { sheet } from "../../widgets/sheet.js";

export function profit(app: Workspace, listing: Listed) {
  const words = app.locale.words(profitWords);
  return ui.card(
    words.title,
    words.lead,
    html`${inputs(app, listing)}${listing.plan ? outlook(app, listing, listing.plan) : nothing}`,
  );
}

function inputs(app: Workspace, { of, economics }: Listed) {
  const words = app.locale.words(profitWords);
  const set = (change: Economics) => app.list.change((now) => ({ economics: { ...now.economics, ...change } }));
  const amount = (name: keyof Economics, placeholder = "") => {
    const [scale, most] = name === "successRate" ? [100, 100] : [1, 1e15];
    const given = economics[name];
    const text = typeof given === "number" ? String(Number((given * scale).toPrecision(12))) : "";
    const take = ui.withInput(({ valueAsNumber: typed }) =>
      set({ [name]: Number.isNaN(typed) ? undefined : Math.min(most, Math.max(0, typed)) / scale }),
    );
    return ui.field(
      words[name],
      html`<input type="number" min="0" max=${most} step="any" placeholder=${placeholder} .value=${ui.bound(app, text)} @change=${take}>`,
    );
  };
  const column = typeof economics.value === "string" ? economics.value : "";
  const numbers = of.file.table.columns.filter(({ kind }) => kind === "number");
  const source = ui.select(app, {
    options: [["", words.sameValue], ...numbers.map(({ name }): [string, string] => [name, name])],
    value: column,
    onChange: (name) => set({ value: name || undefined }),
  });
  return html`<div class="fields economics">
    ${amount("cost")}${ui.field(words.valueFrom, source)}${column ? nothing : amount("value")}
    ${amount("successRate")}${amount("fixedCost", words.optional)}${amount("budget", words.optional)}
  </div>`;
}

function outlook(app: Workspace, { economics, top }: Listed, plan: CampaignPlan) {
  const [words, { number, percent }, { best, breakEven }] = [app.locale.words(profitWords), app.locale, plan];
  const rows = plan.depths.map(({ depth, customers, hits, revenue, cost, profit }) => [
    percent(depth, 0, 1),
    ...[customers, hits, revenue, cost, profit].map((value) => number(value)),
  ]);
  const use = () => app.list.change(() => ({ top: best.customers }));
  const figures = html`<dl class="figures profit">
      ${ui.figure(words.best, number(best.customers), words.bestShare(percent(best.depth, 0, 1)))}
      ${ui.figure(words.profit, number(best.profit), words.sums(number(best.revenue), number(best.cost)))}
      ${breakEven ? ui.figure(words.breakEven, number(breakEven.customers), breakEven.depth < 1 ? words.breakEvenHelp : words.neverLoses) : nothing}
    </dl>
    <div class="actions">${ui.button(words.use(number(best.customers)), use, top === best.customers ? "" : "primary")}</div>`;
  return html`<div class="beside">
      <div class="stack">
        ${best.customers > 0 ? figures : ui.notice(words.noProfit)}
        <p class="muted">${words.assumption(percent(economics.successRate ?? 0, 0, 2))}</p>
      </div>
      ${chart(app, { label: words.chart, chart: profitChart(plan, chartWording(app)), formatX: number, formatY: number })}
    </div>
    ${ui.notices(app, plan.notices)}
    ${ui.more(app.locale.words(whyWords).figures, sheet(app, { title: words.table, headings: words.headings, rows }))}`;
}
