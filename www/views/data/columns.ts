// Each column's kind, blanks, distribution and use.

import { html, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import { type Bar, type Column, type ColumnKind, type ColumnOverview, Table } from "../../../js/index.js";
import { columnWords } from "../../messages/data.js";
import { COLUMNS_AT_A_TIME, type Data } from "../../state/data.js";
import type { Workspace } from "../../state/workspace.js";
import { button, card, select, table, tick } from "../../widgets/controls.js";

export function columns(app: Workspace, data: Data) {
  const [words, { number }, { columns: all, target }] = [app.locale.words(columnWords), app.locale, data.overview];
  const { columnsShown } = app.data;
  const used = all.filter(({ name, excluded }) => excluded === null && name !== target).length;
  const key = html`${words.values} <span class="key rows">${words.rowsKey}</span> <span class="key rate">${words.rateKey}</span>`;
  // Progress redraws the page many times a second, and changes nothing here.
  const rows = guard([data, app.locale, app.settled, columnsShown], () =>
    shownColumns(app, data.file.table).map((column) =>
      row(app, data, column, all[data.file.table.columns.indexOf(column)] as ColumnOverview),
    ),
  );
  const showMore = () => app.update(app.data, { columnsShown: columnsShown + COLUMNS_AT_A_TIME });
  return card(
    words.title,
    words.used(app.locale.count(used), number(all.length)),
    html`${table(words.title, [words.column, words.use, words.kind, words.blanks, key], rows, "columns")}
      ${all.length > columnsShown ? button(words.more(number(all.length - columnsShown)), showMore) : nothing}`,
  );
}

/** Sequences come first: a table has them last, where they would be among the columns not yet shown. */
export function shownColumns(app: Workspace, table: Table): Column[] {
  const rank = ({ kind }: Column) => Number(kind !== "sequence");
  return [...table.columns].sort((a, b) => rank(a) - rank(b)).slice(0, app.data.columnsShown);
}

function row(
  app: Workspace,
  { file, overview, preview }: Data,
  column: Column,
  { name, excluded, bars }: ColumnOverview,
) {
  const [words, { number, percent }] = [app.locale.words(columnWords), app.locale];
  const use = tick(app, excluded ? words.exclusions[excluded] : words.isUsed, {
    label: words.useOf(name),
    checked: excluded === null,
    onChange: (isUsed) => app.data.setUse(name, isUsed),
  });
  const kind = select(app, {
    label: words.kindOf(name),
    options: Object.entries(words.kinds).filter(([kind]) => kind !== "sequence"),
    value: column.kind,
    onChange: (chosen) => app.data.reread({ kinds: { [name]: chosen as ColumnKind } }),
  });
  const isSequence = column.kind === "sequence";
  const [step] = preview.flatMap(({ [name]: cell }) => (Array.isArray(cell) ? cell : []));
  const described = isSequence
    ? html`<div class="levels">${words.channels(Object.keys(step ?? {}))}</div>`
    : words.distinct(number(column.distinct));
  const hasOutcome = overview.target !== null && overview.problem === null;
  return html`<tr class=${excluded ?? ""}>
    <th scope="row" title=${name}>${name}</th>
    <td>${name === overview.target ? html`<span class="badge">${words.isOutcome}</span>` : use}</td>
    <td>${file.source instanceof Table || isSequence ? words.kinds[column.kind] : kind}</td>
    <td class="muted">${column.missing ? `${number(column.missing)} (${percent(column.missing / file.table.rowCount, 0, 1)})` : "–"}</td>
    <td class="muted">${bars.length > 0 ? distribution(app, bars, hasOutcome) : described}</td>
  </tr>`;
}

/** Bars for the customers, each with a mark at its hit rate, on a scale from none to all. */
function distribution(app: Workspace, bars: Bar[], hasOutcome: boolean) {
  const [words, { count, percent }] = [app.locale.words(columnWords), app.locale];
  const most = Math.max(1, ...bars.map(({ rows }) => rows));
  const rangeOf = ({ from, to, rest }: Bar) =>
    rest ? words.rest : from === null ? words.blank : to === null || to === from ? from : `${from} – ${to}`;
  const described = bars.map((bar) => {
    const rate = hasOutcome && bar.rows > 0 ? bar.hits / bar.rows : undefined;
    return { bar, rate, text: words.bar(rangeOf(bar), count(bar.rows), rate === undefined ? rate : percent(rate)) };
  });
  return html`<div class="spread">
    <div class="distribution" role="img" aria-label=${described.map(({ text }) => text).join("; ")}>
      ${described.map(
        ({ bar, rate, text }) =>
          html`<span title=${text} class=${rate === undefined ? "" : "rated"} .style=${`--rows:${bar.rows / most};--rate:${rate ?? 0}`}></span>`,
      )}
    </div>
    <span class="levels">${summary(bars, rangeOf)}</span>
  </div>`;
}

/** The ends of a range of numbers or dates, or else the values. */
function summary(bars: Bar[], rangeOf: (bar: Bar) => string): string {
  const filled = bars.filter(({ from }) => from !== null);
  if (filled.every(({ from, to }) => to === null || to === from)) return bars.map(rangeOf).join(", ");
  return `${filled[0]?.from} – ${filled.at(-1)?.to ?? filled.at(-1)?.from}`;
}
