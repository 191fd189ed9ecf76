// The economics of a campaign, and the length of list at which it earns most.

import { html, nothing } from "lit";
import { profitChart } from "../../../js/charts/index.js";
import type { CampaignPlan, Question } from "../../../js/index.js";
import { whyWords } from "../../../js/messages/why.js";
import { meaningOf } from "../../../js/report/content.js";
import { profitWords } from "../../messages/campaign.js";
import type { Listed } from "../../state/list.js";
import type { Economics } from "../../state/listing.js";
import type { Workspace } from "../../state/workspace.js";
import { chart, chartWording } from "../../widgets/chart.js";
import * as ui from "../../widgets/controls.js";
import { sheet } from "../../widgets/sheet.js";

export function profit(app: Workspace, listing: Listed) {
  if (!listing.shown) return nothing;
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

function outlook(app: Workspace, { economics, top, shown }: Listed, plan: CampaignPlan) {
  const [words, { number, percent }, { best, breakEven }] = [app.locale.words(profitWords), app.locale, plan];
  const question = app.model.current?.model.info.question as Question;
  const meaning = meaningOf(app.locale, question);
  const heldBack = best.customers - best.contacted;
  const share = percent(best.depth, 0, 1);
  // The list's own notices are shown beside it.
  const notices = plan.notices.filter(({ code }) => !shown?.notices.some((notice) => notice.code === code));
  const rows = plan.depths.map(({ depth, customers, hits, revenue, cost, profit }) => [
    percent(depth, 0, 1),
    ...[customers, hits, revenue, cost, profit].map((value) => number(value)),
  ]);
  const use = () => app.list.change(() => ({ top: best.customers }));
  const figures = html`<dl class="figures profit">
      ${ui.figure(words.best, number(best.customers), heldBack > 0 ? words.withControl(share, number(heldBack)) : words.bestShare(share))}
      ${ui.figure(words.profit, number(best.profit), words.sums(number(best.revenue), number(best.cost)))}
      ${breakEven ? ui.figure(words.breakEven, number(breakEven.customers), breakEven.depth < 1 ? words.breakEvenHelp : words.neverLoses) : nothing}
    </dl>
    <div class="actions">${ui.button(words.use(number(best.customers)), use, top === best.customers ? "" : "primary")}</div>`;
  return html`<div class="beside">
      <div class="stack">
        ${best.customers > 0 ? figures : ui.notice(words.noProfit)}
        <p class="muted">${words.assumption[question.goal](percent(economics.successRate ?? 0, 0, 2))}</p>
        ${typeof economics.value === "string" ? html`<p class="muted">${words.byValue(economics.value)}</p>` : nothing}
        ${meaning ? html`<p class="muted">${meaning}</p>` : nothing}
      </div>
      ${chart(app, { label: words.chart, chart: profitChart(plan, chartWording(app)), formatX: number, formatY: number })}
    </div>
    ${ui.notices(app, notices)}
    ${ui.more(app.locale.words(whyWords).figures, sheet(app, { title: words.table, headings: words.headings(words.expected[question.goal]), rows }))}`;
}
