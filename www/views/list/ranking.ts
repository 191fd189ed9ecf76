// The ranked customers, to search, sort, open and download.

import { html, nothing } from "lit";
import type { ListView, Reason, Row } from "../../../js/index.js";
import { whyWords } from "../../../js/messages/why.js";
import { listWords } from "../../messages/list.js";
import type { Listed } from "../../state/list.js";
import { hasReasons, listedColumns } from "../../state/listing.js";
import type { Workspace } from "../../state/workspace.js";
import { button, cellText, meter, withInput } from "../../widgets/controls.js";
import { longTable } from "../../widgets/long-table.js";

/** A customer on screen. */
interface Entry {
  row: number;
  place: number;
  isControl: boolean;
  /** Probability × value. */
  stake: number;
  cells: Row;
}

interface Column {
  /** Unique, whatever the file's columns are called. */
  key: string;
  label: string;
  width: number;
  /** Without `by`, it sorts as the list does or, if it `falls` down the list, the other way. */
  sort?: { by?: string; falls?: boolean };
  cell(entry: Entry): unknown;
}

export function ranking(app: Workspace, listing: Listed) {
  const [words, { number }, { shown, of }] = [app.locale.words(listWords), app.locale, listing];
  if (!shown) return nothing;
  const [columns, count, { listed }] = [columnsOf(app, listing, shown), shown.rows.length, shown];
  const slice = async (start: number, end: number) => {
    const rows = shown.rows.subarray(start, end);
    return (await of.file.table.pick(rows)).map((cells, at) => entryOf(shown, start + at, cells));
  };
  const table = longTable<Entry>(
    { key: shown, count, slice },
    {
      label: words.table,
      head: columns.map((column) => heading(app, listing, column)),
      width: columns.reduce((sum, { width }) => sum + width, 0),
      cells: (entry) => columns.map(({ cell }) => cell(entry)),
      onError: (thrown) => app.fail(thrown),
    },
  );
  return html`<section class="card" part="card">
    <div class="toolbar">
      <input type="search" aria-label=${words.search} placeholder=${words.search} .value=${app.list.typed}
        @input=${withInput((input) => app.list.search(input.value))}>
      <p class="muted" role="status">${count === listed ? words.listed(number(listed)) : words.matching(number(count), number(listed))}</p>
      ${button(words.downloadXlsx, () => app.list.download("xlsx"), "", listed === 0)}
      ${button(words.download, () => app.list.download("csv"), "primary", listed === 0)}
    </div>
    ${leftOut(app, shown)}
    ${count > 0 ? html`${table}<p class="muted">${words.openHelp}</p>` : html`<p class="empty muted">${words.empty}</p>`}
  </section>`;
}

function leftOut(app: Workspace, { leftOut: counts }: ListView) {
  const words = app.locale.words(listWords);
  const goal = app.model.current?.model.info.question.goal ?? "keep";
  const phrases = { ...words.causes, hits: words.causes.hits[goal] };
  const causes = (Object.keys(phrases) as (keyof typeof phrases)[]).filter((cause) => counts[cause] > 0);
  if (causes.length === 0) return nothing;
  return html`<p class="muted left-out">${words.leftOut(causes.map((cause) => phrases[cause](app.locale.count(counts[cause]))))}</p>`;
}

function entryOf({ rows, places, control, stakes }: ListView, at: number, cells: Row): Entry {
  return { row: rows[at] ?? 0, place: places[at] ?? 0, isControl: control[at] === 1, stake: stakes[at] ?? 0, cells };
}

const plain = (text: string) => html`<td title=${text}>${text}</td>`;
const widthOf = (name: string) => Math.min(240, Math.max(140, 44 + 8 * name.length));

function columnsOf(app: Workspace, listing: Listed, shown: ListView): Column[] {
  const [{ locale }, { of, control }] = [app, listing];
  const [{ headings, groups, reason }, { id, eligible }] = [locale.words(listWords), shown];
  const own = (key: keyof typeof headings, width: number, sort: Column["sort"], cell: Column["cell"]): Column => ({
    key,
    label: headings[key],
    width,
    sort,
    cell,
  });
  const ofFile = (name: string): Column => ({
    key: `:${name}`,
    label: name,
    width: widthOf(name),
    sort: { by: name },
    cell: ({ cells }) => plain(cellText(locale, cells[name])),
  });
  const opener = ({ row, cells }: Entry) => {
    const name = id === null ? locale.number(row + 1) : String(cells[id] ?? "–");
    return html`<td title=${name}>${button(name, () => app.customer.open(of, row, name), "link")}</td>`;
  };
  const probability = ({ row }: Entry) => {
    const share = of.scores.probability[row] ?? 0;
    return html`<td>${meter(share)}<b>${locale.percent(share, 1)}</b></td>`;
  };
  const hasStakes = shown.stakes.length > 0;
  const stakeKey = app.model.current?.model.info.question.goal === "win" ? "expectedValue" : "valueAtRisk";
  const reasons = (hasReasons(listing) && of.explained?.reasonsFor(0)) || [];
  return [
    own("rank", 76, {}, ({ place }) => plain(locale.number(place))),
    id === null ? own("row", 100, undefined, opener) : { ...ofFile(id), cell: opener },
    // A list that is in the order of value is not in that of probability.
    own("probability", 140, hasStakes ? undefined : { falls: true }, probability),
    own("decile", 76, {}, ({ place }) => plain(String(Math.floor(((place - 1) * 10) / eligible) + 1))),
    ...(hasStakes ? [own(stakeKey, 140, { falls: true }, ({ stake }) => plain(locale.number(stake, 2)))] : []),
    ...(control
      ? [own("group", 84, undefined, ({ isControl }) => plain(groups[isControl ? "control" : "contact"]))]
      : []),
    ...reasons.map((_, at) => ({
      key: `reason ${at}`,
      label: reason(at + 1),
      width: 220,
      cell: ({ row }: Entry) => reasonCell(app, of.explained?.reasonsFor(row)[at]),
    })),
    ...listedColumns(listing)
      .filter((name) => name !== id)
      .map(ofFile),
  ];
}

function reasonCell({ locale }: Workspace, reason?: Reason) {
  if (!reason) return plain("");
  const text = `${reason.column}: ${cellText(locale, reason.value) || locale.words(whyWords).blank}`;
  const [way, arrow] = reason.effect < 0 ? ["down", "▼"] : ["up", "▲"];
  return html`<td title="${text} (${locale.signed(reason.effect, 2)})"><span class="arrow ${way}">${arrow}</span> ${text}</td>`;
}

function heading(app: Workspace, { view }: Listed, { key, label, width, sort }: Column) {
  const isDescending = Boolean(view.descending) !== Boolean(sort?.falls);
  const order = view.heading === key ? (isDescending ? "descending" : "ascending") : undefined;
  const descending = view.heading === key && !view.descending;
  const toggle = () =>
    app.list.change((now) => ({ view: { ...now.view, heading: key, sortBy: sort?.by, descending } }));
  return html`<th scope="col" aria-sort=${order ?? nothing} .style=${`width:${width}px`}>
    ${sort ? html`<button type="button" @click=${toggle}>${label}</button>` : html`<span>${label}</span>`}
  </th>`;
}
