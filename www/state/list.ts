// The scored customers, and the choices that make a contact list of them.

import type { ListOptions, ReadOptions, RunOptions, Scores, Source, Table } from "../../js/index.js";
import { download, type OpenFile, openFile, renamed } from "./files.js";
import { type ListView, type Rows, rowsOf } from "./list-rows.js";
import type { Workspace } from "./workspace.js";

export interface ScoredFile {
  file: OpenFile;
  scores: Scores;
}

/** All that decides what is listed. */
export interface Listing {
  of: ScoredFile;
  top?: number;
  control?: number;
  /** The file's columns that are not wanted. */
  hidden: string[];
  omitHits: boolean;
  suppress?: OpenFile;
  view: ListView;
}

export class ListState {
  /** The training file, scored out of fold. */
  own?: ScoredFile;
  /** The latest file that the model was applied to. */
  fresh?: ScoredFile;
  current?: Listing & { rows: Rows };
  /** What is in the search box, which runs ahead of the list. */
  typed = "";
  /** A file to score as soon as there is a model. */
  #pending?: [Source | Table, ReadOptions];

  constructor(private readonly app: Workspace) {}

  /** Drops the scores of the last model. A model that brings no customers of its own scores the new file again. */
  restart(own?: ScoredFile): void {
    if (this.fresh && !own) this.#pending ??= [this.fresh.file.source, this.fresh.file.options];
    this.own = own;
    this.fresh = undefined;
    this.current = undefined;
    this.typed = "";
  }

  /** A list is drawn up only once it is looked at. */
  ensureShown(): void {
    const pending = this.#pending;
    this.#pending = undefined;
    if (pending) this.open(...pending);
    else if (!this.current && this.own) this.show(this.own);
  }

  /** Scores a file. Ages are counted to its own latest date, unless `asOf` gives another. */
  open(source: Source | Table, options: ReadOptions = {}, asOf = "latest"): void {
    const work = async (run: RunOptions) => {
      const model = this.app.model.current?.model;
      if (!model) {
        this.#pending = [source, options];
        return;
      }
      const kept = this.fresh?.file;
      const file = kept?.source === source && kept.options === options ? kept : await openFile(source, options, run);
      const scores = await model.score(file.table, { ...(model.info.asOf && { asOf }), ...run });
      const fresh = { file, scores };
      await this.#list({ of: fresh, view: { search: this.typed } }, run);
      this.fresh = fresh;
      this.app.host.emit("scored", { scores, table: file.table });
    };
    this.app.run("scoring", work, () => this.open(source, { ...options, skipBadRows: true }, asOf));
  }

  show(of: ScoredFile): void {
    this.change(() => ({ of, view: { search: this.typed } }));
  }

  change(change: (listing: Listing) => Partial<Listing>): void {
    this.app.run("listing", (run) => this.#list(change(this.current as Listing), run));
  }

  search(typed: string): void {
    this.typed = typed;
    // Keys that were pressed during one search are served by the next alone.
    this.app.run("listing", async (run) => {
      const { view } = this.current as Listing;
      if (view.search !== this.typed) await this.#list({ view: { ...view, search: this.typed } }, run);
    });
  }

  suppress(source: File, options: ReadOptions = {}): void {
    this.app.run(
      "listing",
      async (run) => this.#list({ suppress: await openFile(source, options, run) }, run),
      () => this.suppress(source, { skipBadRows: true }),
    );
  }

  download(): void {
    this.app.run("listing", async (run) => {
      const listing = this.current as Listing;
      const csv = await listing.of.scores.toCsv({ ...this.#optionsOf(listing), ...run });
      download(renamed(listing.of.file.name, "-ranked.csv"), csv, "text/csv");
    });
  }

  async #list(change: Partial<Listing>, run: RunOptions): Promise<void> {
    const listing = { hidden: [], omitHits: true, ...this.current, ...change } as Listing;
    const { file, scores } = listing.of;
    const isSameList = Object.keys(change).every((key) => key === "view");
    const before = isSameList ? this.current?.rows : undefined;
    const rows = await rowsOf(file.table, scores, this.#optionsOf(listing), listing.view, run, before);
    this.current = { ...listing, rows };
  }

  #optionsOf({ of, top, control, hidden, omitHits, suppress }: Listing): ListOptions {
    const columns = of.file.table.columns.map(({ name }) => name).filter((name) => !hidden.includes(name));
    return { top, control, columns, omitHits: omitHits && of === this.own, suppress: suppress?.table };
  }
}
