// Event logs and the meaning of churn, which together make the table of customers to train on or to score.

import { type Churn, fromEvents, type Notice, type Recipe, type RunOptions, type Table } from "../../js/index.js";
import { MODEL_EXTENSION, type OpenFile, openFile, renamed } from "./files.js";
import {
  expiryColumns,
  isSubscription,
  type LogFile,
  neededColumns,
  placeOf,
  suggestedDate,
  suggestedLog,
  usualChurn,
} from "./log-files.js";
import { problemOf } from "./method.js";
import type { Held } from "./model.js";
import { asSample, isSample } from "./sample.js";
import type { Workspace } from "./workspace.js";

/** `main` is the log that decides who has churned. */
export type Role = "main" | "log" | "attributes";

export interface Setup {
  /** In the order shown. */
  files: LogFile[];
  /** The file of the main log. Default: the first log. */
  main?: OpenFile;
  churn?: Churn;
  /** Default: the latest day whose outcome is known. */
  asOf?: string;
  /** Why these settings give no table. */
  problem?: Notice;
}

/** The logs, the main one first. */
export function logsOf({ files, main }: Setup): LogFile[] {
  return files.filter(({ date }) => date).sort((a, b) => Number(b.file === main) - Number(a.file === main));
}

/** `files` are the recipe's logs, and then any attributes. */
async function tableOf(recipe: Recipe, files: OpenFile[], run: RunOptions): Promise<Table> {
  const at = (place: number) => ({ table: files.at(place)?.table as Table });
  const logs = recipe.logs.map((log, place) => ({ ...log, ...at(place) }));
  const table = await fromEvents({
    ...recipe,
    logs,
    customers: recipe.customers && { ...recipe.customers, ...at(-1) },
    ...run,
  });
  return files.some(({ source }) => isSample(source)) ? asSample(table) : table;
}

export class LogsState {
  /** Set while the data step is about logs. */
  setup?: Setup;
  /** The files gathered for the model in hand to score, each in its place in the recipe. */
  gathered: (OpenFile | undefined)[] = [];

  constructor(private readonly app: Workspace) {}

  /** Turns the data step to logs, or back to its first screen. */
  show(isShown: boolean): void {
    this.app.run("checking", async () => {
      this.setup = isShown ? { files: [] } : undefined;
      this.app.data.current = undefined;
    });
  }

  /** Takes dropped files if they are logs to learn from or to score, and says whether it did. */
  takes(files: File[]): boolean {
    const { step, model } = this.app;
    const areLogs =
      step === "list" ? model.current?.model.info.recipe : step === "data" && (this.setup || files.length > 1);
    if (!areLogs || files.some(({ name }) => name.endsWith(MODEL_EXTENSION))) return false;
    if (step === "list") this.gather(files);
    else this.add(files);
    return true;
  }

  add(sources: OpenFile["source"][], options: OpenFile["options"] = {}): void {
    const work = async (run: RunOptions) => {
      const setup = { ...this.setup, files: [...(this.setup?.files ?? [])] };
      for (const source of sources) {
        const log = suggestedLog(await openFile(source, options, run, this.app.locale.tag), setup.files);
        // A newer export of a file takes its place.
        const others = setup.files.filter(({ file }) => file.name !== log.file.name);
        const isTaken = !log.date && others.some(({ date }) => !date);
        setup.files = [...others, isTaken ? { ...log, date: suggestedDate(log.file.table) } : log];
        if (isSubscription(log) && setup.churn?.rule !== "renewal")
          Object.assign(setup, { main: log.file, churn: undefined });
      }
      await this.#build(setup, run);
      this.app.go("data");
    };
    this.app.run("reading", work, () => this.add(sources, { ...options, skipBadRows: true }));
  }

  change(change: (setup: Setup) => Partial<Setup>): void {
    this.app.run("checking", (run) => this.#build({ ...(this.setup as Setup), ...change(this.setup as Setup) }, run));
  }

  changeFile(file: OpenFile, change: Partial<LogFile>): void {
    this.change(({ files }) => ({ files: files.map((log) => (log.file === file ? { ...log, ...change } : log)) }));
  }

  setRole(file: OpenFile, role: Role): void {
    this.change(({ files, main }) => {
      // There is one table of attributes at most, so an earlier one becomes a log.
      const recast = (log: LogFile): LogFile => {
        if (log.file !== file && role !== "attributes") return log;
        const isFixed = log.file === file && role === "attributes";
        return { ...log, date: isFixed ? undefined : (log.date ?? suggestedDate(log.file.table)) };
      };
      const other = files.find((log) => log.date && log.file !== file)?.file;
      return { files: files.map(recast), main: role === "main" ? file : main && main !== file ? main : other };
    });
  }

  /** Reads one of the files in another way. */
  reread(file: OpenFile, change: OpenFile["options"]): void {
    this.app.run("reading", async (run) => {
      const [setup, again] = [
        this.setup as Setup,
        await openFile(file.source, { ...file.options, ...change }, run, this.app.locale.tag),
      ];
      const files = setup.files.map((log) => (log.file === file ? { ...log, file: again } : log));
      await this.#build({ ...setup, files, main: setup.main === file ? again : setup.main }, run);
    });
  }

  /** Collects newer files for the model in hand, and scores them once it has them all. */
  gather(sources: File[], options: OpenFile["options"] = {}): void {
    const work = async (run: RunOptions) => {
      const { info } = (this.app.model.current as Held).model;
      const gathered = neededColumns(info.recipe as Recipe).map((_, at) => this.gathered[at]);
      for (const source of sources) {
        const file = await openFile(source, options, run, this.app.locale.tag);
        gathered[placeOf(file.table, info, gathered)] = file;
      }
      const isComplete = gathered.every((file) => file !== undefined);
      if (isComplete) await this.#score(gathered, run);
      this.gathered = isComplete ? [] : gathered;
    };
    this.app.run("reading", work, () => this.gather(sources, { skipBadRows: true }));
  }

  /** Lists the customers who are at risk on the last day of these files. */
  score(files: OpenFile[]): void {
    this.app.run("scoring", (run) => this.#score(files, run));
  }

  async #score(files: OpenFile[], run: RunOptions): Promise<void> {
    const recipe = this.app.model.current?.model.info.recipe as Recipe;
    const table = await tableOf({ ...recipe, asOf: undefined, outcome: false }, files, run);
    this.app.list.open(table, {}, table.recipe?.asOf);
  }

  /** Settings that give no table are kept, with the reason, since the next change may mend them. */
  async #build(wanted: Setup, run: RunOptions): Promise<void> {
    const [logs, attributes] = [logsOf(wanted), wanted.files.find(({ date }) => !date)];
    const [main, before] = [logs[0], wanted.churn];
    const isKept = main && before && (before.rule === "inactive" || expiryColumns(main).includes(before.expiry));
    const setup: Setup = { ...wanted, problem: undefined, churn: isKept ? before : main && usualChurn(main) };
    const files = [...logs, ...(attributes ? [attributes] : [])].map(({ file }) => file);
    const nameOf = ({ name }: OpenFile) => (logs.length > 1 && name ? renamed(name, "") : undefined);
    const recipe = setup.churn && {
      logs: logs.map(({ file, customer, date = "", step }) => ({ customer, date, step, name: nameOf(file) })),
      customers: attributes && { customer: attributes.customer },
      churn: setup.churn,
      asOf: setup.asOf,
    };
    let table: Table | undefined;
    try {
      table = recipe && (await tableOf(recipe, files, run));
    } catch (thrown) {
      setup.problem = problemOf(thrown);
    }
    if (table)
      await this.app.data.adopt({ source: table, table, name: main?.file.name ?? "", options: {} }, run, files);
    else this.app.data.current = undefined;
    this.setup = setup;
  }
}
