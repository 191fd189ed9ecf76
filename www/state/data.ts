// The training file, how it is read, and the choice of outcome and columns.

import type { Overview, ReadOptions, Row, Source, Table } from "../../js/index.js";
import { type OpenFile, openFile } from "./files.js";
import type { Workspace } from "./workspace.js";

const PREVIEW_ROWS = 8;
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
  /** The column along which the latest rows are tested on. */
  time?: string;
}

/** The choices that still apply after a file was read in another way. */
function carriedOver({ target, positive, ignore, keep }: Choices, table: Table): Choices {
  const exists = (name?: string) => table.columns.some((column) => column.name === name);
  return { ...(exists(target) && { target, positive }), ignore: ignore.filter(exists), keep: keep.filter(exists) };
}

export class DataState {
  current?: Data;
  /** A very wide file is shown a part at a time, so that the page stays quick. */
  columnsShown = COLUMNS_AT_A_TIME;

  constructor(private readonly app: Workspace) {}

  open(source: Source | Table): void {
    this.#read(() => ({ source, options: {}, choices: { ignore: [], keep: [] } }));
  }

  /** Reads the kept file again with these options changed. */
  reread(change: ReadOptions): void {
    this.#read(() => {
      const { file, choices } = this.current as Data;
      // These options decide what the columns are called, and kinds go by name.
      const renames = ["encoding", "delimiter", "header", "sheet"].some((option) => option in change);
      const kinds = renames ? {} : { ...file.options.kinds, ...change.kinds };
      return { source: file.source, options: { ...file.options, ...change, kinds }, choices };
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

  /** Tests on the latest rows along a column or, without one, as the core sees fit. */
  setTime(time?: string): void {
    this.app.update<DataState>(this, { current: { ...(this.current as Data), time } });
  }

  #choose(change: (data: Data) => Partial<Choices>): void {
    this.app.run("checking", async (run) => {
      const data = this.current as Data;
      const choices = { ...data.choices, ...change(data) };
      this.current = { ...data, choices, overview: await data.file.table.overview({ ...choices, ...run }) };
    });
  }

  #read(wanted: () => { source: Source | Table; options: ReadOptions; choices: Choices }, extra?: ReadOptions): void {
    this.app.run(
      "reading",
      async (run) => {
        const { source, options, choices: before } = wanted();
        const file = await openFile(source, { ...options, ...extra }, run);
        const choices = carriedOver(before, file.table);
        const overview = await file.table.overview({ ...choices, signal: run.signal });
        const isSame = this.current?.file.source === source;
        const time = file.table.columns.find(({ name }) => isSame && name === this.current?.time)?.name;
        this.current = { file, choices, overview, time, preview: await file.table.rows(0, PREVIEW_ROWS) };
        this.app.go("data");
      },
      () => this.#read(wanted, { skipBadRows: true }),
    );
  }
}
