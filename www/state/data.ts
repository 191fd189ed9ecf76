// The training file, how it is read, and the choice of outcome and columns.

import type { Overview, ReadOptions, Row, RunOptions, Source, Table } from "../../js/index.js";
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
function carriedOver({ target, positive, ignore, keep }: Choices, table: Table): Choices {
  const exists = (name?: string) => table.columns.some((column) => column.name === name);
  return { ...(exists(target) && { target, positive }), ignore: ignore.filter(exists), keep: keep.filter(exists) };
}

export function hasSequence({ columns }: Table): boolean {
  return columns.some(({ kind }) => kind === "sequence");
}

export class DataState {
  current?: Data;
  /** A very wide file is shown a part at a time, so that the page stays quick. */
  columnsShown = COLUMNS_AT_A_TIME;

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
    const choices = carriedOver({ ignore: [], keep: [], ...before?.choices, ...(table.recipe && CHURNED) }, table);
    const overview = await table.overview({ ...choices, signal: run.signal });
    const method = { ...before?.method };
    if (timeColumn(method) && !table.columns.some(({ name }) => name === timeColumn(method))) method.test = undefined;
    if (method.study === "sequences" && !hasSequence(table)) method.study = undefined;
    await this.#hold({ file, choices, overview, method, logs, preview: await table.rows(0, PREVIEW_ROWS) }, run);
  }

  async #hold(data: Data, run: RunOptions): Promise<void> {
    this.current = { ...data, forecast: await forecastOf(data, run) };
  }

  #choose(change: (data: Data) => Partial<Choices>): void {
    this.app.run("checking", async (run) => {
      const data = this.current as Data;
      const choices = { ...data.choices, ...change(data) };
      await this.#hold({ ...data, choices, overview: await data.file.table.overview({ ...choices, ...run }) }, run);
    });
  }

  #read(wanted: () => { source: Source | Table; options: ReadOptions; isSame?: boolean }, extra?: ReadOptions): void {
    this.app.run(
      "reading",
      async (run) => {
        const { source, options, isSame } = wanted();
        await this.adopt(await openFile(source, { ...options, ...extra }, run), run, undefined, isSame);
        this.logs.setup = undefined;
        this.app.go("data");
      },
      () => this.#read(wanted, { skipBadRows: true }),
    );
  }
}
