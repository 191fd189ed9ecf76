// The scored customers, and the contact list that the user's choices make of them.

import {
  type CampaignPlan,
  type ListView,
  type Model,
  type Notice,
  PropensityError,
  plan,
  type ReadOptions,
  type RunOptions,
  readSheets,
  type Source,
  type Table,
} from "../../js/index.js";
import { blobOf, download, openFile, renamed } from "./files.js";
import {
  audienceOf,
  type Choices,
  fileOptionsOf,
  hasReasons,
  type Listing,
  REASONS_LISTED,
  type ScoredFile,
} from "./listing.js";
import type { Workspace } from "./workspace.js";

/** The errors that the list's own controls can answer. */
const QUESTIONS = /^(needs-|suppress-|no-id$|unknown-column$|invalid-option$)/;

export interface Listed extends Listing {
  /** Absent while there is a `question`, so that no list leaves without its answer. */
  shown?: ListView;
  question?: Notice;
  /** There once the economics are complete. */
  plan?: CampaignPlan;
}

export class ListState {
  /** The training file, scored out of fold. */
  own?: ScoredFile;
  /** The latest file that the model was applied to. */
  fresh?: ScoredFile;
  current?: Listed;
  /** A file that waits to be told its date. */
  undated?: { source: Source | Table; options: ReadOptions; problem: Notice };
  /** What is in the search box, which runs ahead of the list. */
  typed = "";
  /** A file to score as soon as there is a model. */
  #pending?: [Source | Table, ReadOptions, string?];
  #choices: Choices = { columns: new Map(), where: {}, suppress: [], economics: {} };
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
    this.undated = undefined;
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

  /** Scores a file. Its date is worked out from it, unless `asOf` gives one. */
  open(source: Source | Table, options: ReadOptions = {}, asOf?: string): void {
    const work = async (run: RunOptions) => {
      const model = this.app.model.current?.model;
      if (!model) {
        this.#pending = [source, options];
        return;
      }
      const kept = this.fresh?.file;
      const file =
        kept?.source === source && kept.options === options
          ? kept
          : await openFile(source, options, run, this.app.locale.tag);
      const reasons = hasReasons({ ...this.#choices, of: { file } }) ? REASONS_LISTED : 0;
      const scores = await model.score(file.table, { asOf, reasons, ...run }).catch(questionIn(/^needs-date$/));
      if ("code" in scores) {
        this.undated = { source, options, problem: scores };
        return;
      }
      const fresh = { file, scores, explained: reasons > 0 ? scores : undefined };
      await this.#list({ of: fresh, view: { search: this.typed } }, run);
      this.fresh = fresh;
      this.undated = undefined;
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

  /** Adds do-not-contact files. No row of one may be skipped, so a ragged one stays an error. */
  suppress(sources: File[]): void {
    this.app.run("listing", async (run) => {
      const suppress = [...this.#choices.suppress];
      for (const source of sources)
        suppress.push({ name: source.name, file: await readSheets(source, run), match: [] });
      await this.#list({ suppress }, run);
    });
  }

  download(format: "csv" | "xlsx"): void {
    this.app.run("listing", async (run) => {
      const listing = this.current as Listing;
      const { file, scores } = listing.of;
      const options = { ...fileOptionsOf(listing), ...run };
      const bytes = await (format === "csv" ? scores.toCsvBytes(options) : scores.toXlsx(options));
      download(
        renamed(file.name, `-ranked.${format}`),
        await blobOf(bytes),
        format === "csv" ? "text/csv" : "application/octet-stream",
      );
    });
  }

  async #list(change: Partial<Listing>, run: RunOptions): Promise<void> {
    const before = this.current;
    const model = this.app.model.current?.model as Model;
    const isSameFile = !change.of || change.of.file.source === before?.of.file.source;
    const kept = { of: before?.of, view: before?.view, answers: (isSameFile && before?.answers) || {} };
    const listing = suited({ ...this.#choices, ...kept, ...change } as Listing, model);
    const { of, view, answers: _, ...choices } = listing;
    const isOnly = (...keys: (keyof Listing)[]) =>
      before?.shown !== undefined && Object.keys(change).every((key) => keys.includes(key as keyof Listing));

    if (hasReasons(listing))
      of.explained ??= await model.score(of.file.table, { reasons: REASONS_LISTED, asOf: of.scores.asOf, ...run });
    const { heading: __, ...order } = view;
    const options = { ...audienceOf(listing), ...order, top: listing.top, ...run };
    const isSameList =
      isOnly("economics", "columns", "delimiter") && before && options.value === audienceOf(before).value;
    const shown = isSameList ? before.shown : await of.scores.list(options).catch(questionIn(QUESTIONS));
    if (shown && "code" in shown) {
      this.current = { ...listing, question: shown };
    } else {
      const isSamePlan = isOnly("view", "columns", "top", "reasons", "delimiter");
      this.current = { ...listing, shown, plan: isSamePlan ? before?.plan : await planOf(listing, run) };
    }
    this.#choices = choices;
  }
}

/** Turns an error whose code is among `codes` into the question that it asks. */
function questionIn(codes: RegExp): (thrown: unknown) => Notice {
  return (thrown) => {
    if (thrown instanceof PropensityError && codes.test(thrown.code)) return thrown.problem;
    throw thrown;
  };
}

/** `listing` without the choices that mean nothing for its file. */
function suited(listing: Listing, { info }: Model): Listing {
  const { of, economics, omitHits } = listing;
  const { columns } = of.file.table;
  const hasValue = columns.some(({ name, kind }) => name === economics.value && kind === "number");
  return {
    ...listing,
    economics: typeof economics.value === "string" && !hasValue ? { ...economics, value: undefined } : economics,
    omitHits: columns.some(({ name }) => name === info.question.target.column) ? omitHits : undefined,
  };
}

function planOf(listing: Listing, run: RunOptions): Promise<CampaignPlan> | undefined {
  const { cost, value, successRate } = listing.economics;
  if (cost === undefined || value === undefined || successRate === undefined) return undefined;
  return plan(listing.of.scores, { ...audienceOf(listing), ...listing.economics, cost, value, successRate, ...run });
}
