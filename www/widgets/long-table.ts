// A table of any length, of which only the rows in view exist.

import { html, LitElement, type PropertyValues } from "lit";

/** As in the style sheet. */
const ROW_PIXELS = 38;
const ROWS_IN_VIEW = 14;
const SCROLL_BAR_PIXELS = 17;
/** Browsers cap an element's height, so beyond this a pixel of scrolling stands for more of the list. */
const MOST_PIXELS = 8_000_000;

export interface RowSource<Row> {
  /** Sources with the same key have the same rows, so the view holds its place. */
  key: unknown;
  count: number;
  slice(start: number, end: number): Promise<Row[]>;
}

export interface Layout<Row> {
  label: string;
  head: unknown;
  /** The table's width, in pixels. Columns have set widths, so that they hold still as rows pass. */
  width: number;
  cells(row: Row): unknown;
  onError(thrown: unknown): void;
}

export function longTable<Row>(source: RowSource<Row>, layout: Layout<Row>) {
  return html`<propensity-long-table .source=${source} .layout=${layout}></propensity-long-table>`;
}

class LongTable<Row> extends LitElement {
  static override properties = { source: { attribute: false }, layout: { attribute: false }, shown: { state: true } };
  declare source: RowSource<Row>;
  declare layout: Layout<Row>;
  shown: { key?: unknown; first: number; rows: Row[] } = { first: 0, rows: [] };
  #isFetching = false;

  protected override createRenderRoot() {
    return this;
  }

  protected override updated(changed: PropertyValues): void {
    if (!changed.has("source") || changed.get("source")?.key === this.source.key) return;
    (this.firstElementChild as Element).scrollTop = 0;
    this.#fetch();
  }

  protected override render() {
    const [{ count }, { label, head, width, cells }, { first, rows }] = [this.source, this.layout, this.shown];
    const height = Math.min(MOST_PIXELS, (count + 1) * ROW_PIXELS);
    return html`<div class="scroll" role="group" tabindex="0" aria-label=${label} @scroll=${this.#fetch}
      .style=${`max-height:${(ROWS_IN_VIEW + 1) * ROW_PIXELS + SCROLL_BAR_PIXELS}px`}>
      <div .style=${`height:${height}px;min-width:${width}px`}>
        <table part="table" aria-rowcount=${count + 1} aria-busy=${this.shown.key !== this.source.key}>
          <thead><tr aria-rowindex="1">${head}</tr></thead>
          <tbody>${rows.map((row, at) => html`<tr aria-rowindex=${first + at + 2}>${cells(row)}</tr>`)}</tbody>
        </table>
      </div>
    </div>`;
  }

  #firstInView(): number {
    const { scrollTop, scrollHeight, clientHeight } = this.firstElementChild as Element;
    const share = Math.min(1, Math.max(0, scrollTop / (scrollHeight - clientHeight || 1)));
    return Math.round(share * Math.max(0, this.source.count - ROWS_IN_VIEW));
  }

  /** One request at a time, always for where the view is now, so that fast scrolling builds no backlog. */
  async #fetch(): Promise<void> {
    if (this.#isFetching) return;
    this.#isFetching = true;
    try {
      while (this.shown.key !== this.source.key || this.shown.first !== this.#firstInView()) {
        const [source, first] = [this.source, this.#firstInView()];
        this.shown = { key: source.key, first, rows: await source.slice(first, first + ROWS_IN_VIEW) };
      }
    } catch (thrown) {
      this.layout.onError(thrown);
    }
    this.#isFetching = false;
  }
}

if (!customElements.get("propensity-long-table")) customElements.define("propensity-long-table", LongTable);
