// The training file, how it is read, and the choice of outcome and columns.

import {
  type Catalogue,
  type Goal,
  learners,
  type Overview,
  type ReadOptions,
  type Row,
  type RunOptions,
  type Source,
  type Table,
} from "../../js/index.js";
import { type OpenFile, openFile } from "./files.js";
import { LogsState } from "./logs.js";
import { type Forecast, forecastOf, type Method, timeColumn } from "./method.js";
import type { Workspace } from "./workspace.js";

const PREVIEW_ROWS = 8;
/** The outcome of a table made from logs. */
const CHURNED = { target: "churned", positive: ["1"] };
export const COLUMNS_AT_A_TIME = 30;

/** What the user has chosen. The rest is suggested by the core. */
export interface Choices {
  target?: string;
  positive?: string[];
  goal?: Goal;
  asOf?: string;
  ignore: string[];
  keep: string[];
}

export interface Data {
  file: OpenFile;
  preview: Row[];
  choices: Choices;
  overview: Overview;
  method: Method;
  forecast?: Forecast;
  /** For a table made from logs: those, and then any attributes. */
  logs?: OpenFile[];
}

/** The choices that still apply after a file was read in another way. */
function carriedOver({ target, positive, goal, asOf, ignore, keep }: Choices, table: Table): Choices {
  const exists = (name?: string) => table.columns.some((column) => column.name === name);
  return {
    ...(exists(target) && { target, positive, goal }),
    asOf,
    ignore: ignore.filter(exists),
    keep: keep.filter(exists),
  };
}

/** The overview under these choices. Hits that the core guesses but will not assume are shown ticked, and so are chosen. */
async function surveyed(table: Table, choices: Choices, run: RunOptions): Promise<Pick<Data, "choices" | "overview">> {
  const overview = await table.overview({ ...choices, ...run });
  const positive = overview.values.filter(({ hit }) => hit).map(({ value }) => value);
  if (overview.problem?.code !== "outcome-many-values" || positive.length === 0) return { choices, overview };
  const ticked = { ...choices, target: overview.target ?? undefined, positive };
  const { confident } = overview;
  return { choices: ticked, overview: { ...(await table.overview({ ...ticked, ...run })), confident } };
}

async function withForecast(data: Data, run: RunOptions): Promise<Data> {
  return { ...data, forecast: await forecastOf(data, run) };
}

/** The same file with some choices changed, and what follows from them. */
export async function revised(data: Data, change: Partial<Choices>, run: RunOptions): Promise<Data> {
  return withForecast({ ...data, ...(await surveyed(data.file.table, { ...data.choices, ...change }, run)) }, run);
}

export function hasSequence({ columns }: Table): boolean {
  return columns.some(({ kind }) => kind === "sequence");
}

export class DataState {
  current?: Data;
  /** A very wide file is shown a part at a time, so that the page stays quick. */
  columnsShown = COLUMNS_AT_A_TIME;

  /** What the core can learn with. It is fetched with the first table, so that the page shows before the module arrives. */
  catalogue!: Catalogue;

  readonly logs: LogsState;

  constructor(private readonly app: Workspace) {
    this.logs = new LogsState(app);
  }

  open(source: Source | Table): void {
    this.#read(() => ({ source, options: {} }));
  }

  /** Reads the kept file again with these options changed. */
  reread(change: ReadOptions): void {
    this.#read(() => {
      const { file } = this.current as Data;
      // These options decide what the columns are called, and kinds and sequences go by name.
      const renames = ["encoding", "delimiter", "header", "sheet"].some((option) => option in change);
      const kinds = renames ? {} : { ...file.options.kinds, ...change.kinds };
      const sequences = renames ? {} : (change.sequences ?? file.options.sequences);
      return { source: file.source, options: { ...file.options, ...change, kinds, sequences }, isSame: true };
    });
  }

  setTarget(target: string): void {
    this.#choose(({ choices }) => ({
      target,
      positive: undefined,
      goal: undefined,
      ignore: choices.ignore.filter((name) => name !== target),
    }));
  }

  /** Of two values exactly one is the hit; of more, any may be. */
  setHit(value: string, isHit: boolean): void {
    this.#choose(({ overview: { target, values }, choices }) => {
      const before = choices.positive ?? values.filter(({ hit }) => hit).map((level) => level.value);
      const others = values.length > 2 ? before.filter((other) => other !== value) : [];
      const positive = isHit ? [...others, value] : others;
      return { target: target ?? undefined, positive: positive.length > 0 ? positive : undefined };
    });
  }

  setGoal(goal: Goal): void {
    this.#choose(() => ({ goal }));
  }

  /** With no date, it is taken from the file again. */
  setDate(asOf: string | undefined): void {
    this.#choose(() => ({ asOf }));
  }

  /** Undoing the user's own choice does not waive the leak check; only overruling the core does. */
  setUse(column: string, isUsed: boolean): void {
    this.#choose(({ choices: { ignore, keep } }) => {
      if (!isUsed) return { ignore: [...ignore, column] };
      return ignore.includes(column)
        ? { ignore: ignore.filter((name) => name !== column) }
        : { keep: [...keep, column] };
    });
  }

  setMethod(change: (method: Method) => Method): void {
    this.app.run("checking", (run) => {
      const data = this.current as Data;
      return this.#hold({ ...data, method: { ...data.method, ...change(data.method) } }, run);
    });
  }

  /** Makes `file` the table to train on, with those of the earlier choices that still apply if it is the same data. */
  async adopt(
    file: OpenFile,
    run: RunOptions,
    logs?: OpenFile[],
    isSame = Boolean(logs && this.current?.logs),
  ): Promise<void> {
    const [before, { table }] = [isSame ? this.current : undefined, file];
    const carried = carriedOver({ ignore: [], keep: [], ...before?.choices, ...(table.recipe && CHURNED) }, table);
    const { choices, overview } = await surveyed(table, carried, { signal: run.signal });
    this.catalogue ??= await learners();
    const method = { ...before?.method };
    if (timeColumn(method) && !table.columns.some(({ name }) => name === timeColumn(method))) method.test = undefined;
    if (!this.canStudy(method.study, table)) method.study = undefined;
    await this.#hold({ file, choices, overview, method, logs, preview: await table.rows(0, PREVIEW_ROWS) }, run);
  }

  /** Whether the table has what the study needs. */
  canStudy(name: string | undefined, table: Table): boolean {
    return (
      hasSequence(table) || !this.catalogue.studies.some(({ study, needsSequence }) => study === name && needsSequence)
    );
  }

  async #hold(data: Data, run: RunOptions): Promise<void> {
    this.current = await withForecast(data, run);
  }

  #choose(change: (data: Data) => Partial<Choices>): void {
    this.app.run("checking", async (run) => {
      const data = this.current as Data;
      this.current = await revised(data, change(data), run);
    });
  }

  #read(wanted: () => { source: Source | Table; options: ReadOptions; isSame?: boolean }, extra?: ReadOptions): void {
    this.app.run(
      "reading",
      async (run) => {
        const { source, options, isSame } = wanted();
        await this.adopt(
          await openFile(source, { ...options, ...extra }, run, this.app.locale.tag),
          run,
          undefined,
          isSame,
        );
        this.logs.setup = undefined;
        this.app.go("data");
      },
      () => this.#read(wanted, { skipBadRows: true }),
    );
  }
}
