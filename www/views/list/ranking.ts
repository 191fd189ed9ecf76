// The ranked customers, to search, sort and download.

import { html, nothing } from "lit";
import type { Row, Value } from "../../../js/index.js";
import { listWords } from "../../messages/list.js";
import type { Listing } from "../../state/list.js";
import type { Workspace } from "../../state/workspace.js";
import { button, cellText, meter, withInput } from "../../widgets/controls.js";
import { longTable } from "../../widgets/long-table.js";

const NARROW_COLUMNS = ["rank", "decile", "group"];

export function ranking(app: Workspace, listing: Listing) {
  const [words, { number }, rows] = [app.locale.words(listWords), app.locale, app.list.current?.rows];
  if (!rows) return nothing;
  const { columns, count, listed } = rows;
  const table = longTable(rows, {
    label: words.table,
    head: columns.map((name) => heading(app, listing, name)),
    width: columns.reduce((sum, name) => sum + widthOf(name), 0),
    cells: (row: Row) => columns.map((name) => cell(app, name, row[name] ?? null)),
    onError: (thrown) => app.fail(thrown),
  });
  return html`<section class="card" part="card">
    <div class="toolbar">
      <input type="search" aria-label=${words.search} placeholder=${words.search} .value=${app.list.typed}
        @input=${withInput((input) => app.list.search(input.value))}>
      <p class="muted" role="status">${count === listed ? words.listed(number(listed)) : words.matching(number(count), number(listed))}</p>
      ${button(words.download, () => app.list.download(), "primary", listed === 0)}
    </div>
    ${count > 0 ? table : html`<p class="empty muted">${words.empty}</p>`}
  </section>`;
}

function widthOf(name: string): number {
  return NARROW_COLUMNS.includes(name) ? 76 : Math.min(240, Math.max(140, 44 + 8 * name.length));
}

function translated(labels: Record<string, string>, key: string): string {
  return Object.hasOwn(labels, key) ? (labels[key] as string) : key;
}

function heading(app: Workspace, { view: { sort } }: Listing, column: string) {
  const order = sort?.column === column ? (sort.descending ? "descending" : "ascending") : undefined;
  const toggle = () =>
    app.list.change(({ view }) => ({ view: { ...view, sort: { column, descending: order === "ascending" } } }));
  return html`<th scope="col" aria-sort=${order ?? nothing} .style=${`width:${widthOf(column)}px`}>
    <button type="button" @click=${toggle}>${translated(app.locale.words(listWords).headings, column)}</button>
  </th>`;
}

function cell({ locale }: Workspace, column: string, value: Value) {
  if (column === "probability") return html`<td>${meter(Number(value))}<b>${locale.percent(Number(value), 1)}</b></td>`;
  if (column === "rank") return html`<td>${locale.number(Number(value))}</td>`;
  const text =
    column === "group" ? translated(locale.words(listWords).groups, `${value ?? ""}`) : cellText(locale, value);
  return html`<td title=${text}>${text}</td>`;
}
