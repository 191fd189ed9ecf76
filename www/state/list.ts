// The scored customers, and the choices that make a contact list of them.

import {
  type CampaignPlan,
  type ListOptions,
  type ListView,
  type Model,
  type PlanOptions,
  plan,
  type ReadOptions,
  type RunOptions,
  type Scores,
  type Source,
  type Table,
  type ViewOptions,
} from "../../js/index.js";
import { blobOf, download, type OpenFile, openFile, renamed } from "./files.js";
import type { Workspace } from "./workspace.js";

export const REASONS_LISTED = 3;
/** Reasons take far longer than scores, so a larger file gets them only when asked. */
const MOST_ROWS_EXPLAINED = 100_000;

export interface ScoredFile {
  file: OpenFile;
  scores: Scores;
  /** The final model's scores of the same rows, with reasons. Out-of-fold scores have none of their own. */
  explained?: Scores;
}

export type Economics = Partial<Pick<PlanOptions, "cost" | "value" | "successRate" | "fixedCost" | "budget">>;

/** All that decides what is listed. */
export interface Listing {
  of: ScoredFile;
  top?: number;
  control?: number;
  /** The file's columns that are not wanted. */
  hidden: string[];
  omitHits: boolean;
  /** Unset until the user chooses. */
  reasons?: boolean;
  suppress?: OpenFile;
  economics: Economics;
  /** How the list is looked at, which does not change the download. `heading` is the one that shows the order. */
  view: ViewOptions & { heading?: string };
}

export interface Listed extends Listing {
  shown: ListView;
  /** There once the economics are complete. */
  plan?: CampaignPlan;
}

export function hasReasons({ of, reasons }: { of: Pick<ScoredFile, "file">; reasons?: boolean }): boolean {
  return reasons ?? of.file.table.rowCount <= MOST_ROWS_EXPLAINED;
}

/** The file's columns that a list can hold. */
export function listable({ file }: ScoredFile): string[] {
  return file.table.columns.filter(({ kind }) => kind !== "sequence").map(({ name }) => name);
}

export class ListState {
  /** The training file, scored out of fold. */
  own?: ScoredFile;
  /** The latest file that the model was applied to. */
  fresh?: ScoredFile;
  current?: Listed;
  /** What is in the search box, which runs ahead of the list. */
  typed = "";
  /** A file to score as soon as there is a model. */
  #pending?: [Source | Table, ReadOptions, string?];
  /** The user's choices, which outlive a model. */
  #choices: Omit<Listing, "of" | "view"> = { hidden: [], omitHits: true, economics: {} };
  #asOf?: string;

  constructor(private readonly app: Workspace) {}

  /** Drops the scores of the last model. The next one scores the new file again. */
  restart(own?: ScoredFile): void {
    // A model of event logs starts from who is at risk now, not from a table of older logs.
    if (this.fresh && !own?.file.table.recipe)
      this.#pending ??= [this.fresh.file.source, this.fresh.file.options, this.#asOf];
    this.own = own;
    this.fresh = undefined;
    this.current = undefined;
    this.typed = "";
    this.app.customer.close();
  }

  /** A list is drawn up only once it is looked at. */
  ensureShown(): void {
    const pending = this.#pending;
    this.#pending = undefined;
    if (pending) this.open(...pending);
    if (this.current || !this.own) return;
    // The pending file may not suit this model, which leaves the training file.
    this.app.run("listing", async (run) => {
      if (!this.current && this.own) await this.#list({ of: this.own, view: {} }, run);
    });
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
      const reasons = hasReasons({ ...this.#choices, of: { file } }) ? REASONS_LISTED : 0;
      const scores = await model.score(file.table, { ...(model.info.asOf && { asOf }), reasons, ...run });
      const fresh = { file, scores, explained: reasons > 0 ? scores : undefined };
      await this.#list({ of: fresh, view: { search: this.typed } }, run);
      this.fresh = fresh;
      this.#asOf = asOf;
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

  download(format: "csv" | "xlsx"): void {
    this.app.run("listing", async (run) => {
      const listing = this.current as Listing;
      const { of, top, control, hidden } = listing;
      const columns = listable(of).filter((name) => !hidden.includes(name));
      const reasons = hasReasons(listing) && of.explained;
      const options = { ...this.#eligible(listing), top, control, columns, reasons, ...run };
      const bytes = await (format === "csv" ? of.scores.toCsvBytes(options) : of.scores.toXlsx(options));
      download(
        renamed(of.file.name, `-ranked.${format}`),
        await blobOf(bytes),
        format === "csv" ? "text/csv" : "application/octet-stream",
      );
    });
  }

  async #list(change: Partial<Listing>, run: RunOptions): Promise<void> {
    const before = this.current;
    const { of, view, ...choices } = { ...this.#choices, of: before?.of, view: before?.view, ...change } as Listing;
    const { value } = choices.economics;
    if (
      typeof value === "string" &&
      !of.file.table.columns.some(({ name, kind }) => name === value && kind === "number")
    )
      choices.economics = { ...choices.economics, value: undefined };
    const listing = { of, view, ...choices };
    const isOnly = (...keys: string[]) => Object.keys(change).every((key) => keys.includes(key));

    if (hasReasons(listing)) {
      const model = this.app.model.current?.model as Model;
      of.explained ??= await model.score(of.file.table, { reasons: REASONS_LISTED, asOf: of.scores.asOf, ...run });
    }
    const [{ heading: _, ...order }, { top, control }] = [view, choices];
    const options = { ...this.#eligible(listing), ...run };
    const shown =
      before && isOnly("economics", "hidden")
        ? before.shown
        : await of.scores.list({ ...options, ...order, top, control });
    const isSamePlan = before && isOnly("view", "hidden", "top", "control", "reasons");
    const outlook = isSamePlan ? before.plan : await planOf(listing, options);
    this.#choices = choices;
    this.current = { ...listing, shown, plan: outlook };
  }

  #eligible({ of, omitHits, suppress }: Listing): ListOptions {
    return { omitHits: omitHits && of === this.own, suppress: suppress?.table };
  }
}

function planOf({ of, economics }: Listing, options: ListOptions): Promise<CampaignPlan> | undefined {
  const { cost, value, successRate } = economics;
  if (cost === undefined || value === undefined || successRate === undefined) return undefined;
  return plan(of.scores, { ...options, ...economics, cost, value, successRate });
}
