// A past list, the outcomes that came after it, and how the two are joined.

import {
  type FollowUp,
  type FollowUpOptions,
  followUp,
  type Notice,
  PropensityError,
  type ReadOptions,
  type RunOptions,
  readSheets,
  type Table,
} from "../../js/index.js";
import { spreadsheetText } from "./cells.js";
import { download, openFile, renamed } from "./files.js";
import type { Workspace } from "./workspace.js";

export type Role = "list" | "outcomes";

/** What the user has chosen. The rest is found from the files. */
export type Join = Omit<FollowUpOptions, "model" | "positive" | keyof RunOptions> & { positive?: string[] };

const isList = ({ columns }: Table) =>
  ["rank", "probability"].every((wanted) => columns.some(({ name }) => name === wanted));

export class FollowUpState {
  files: Partial<Record<Role, { name: string; sheets: Table[] }>> = {};
  join: Join = {};
  /** What the files leave open. */
  question?: Notice;
  result?: FollowUp;

  constructor(private readonly app: Workspace) {}

  /** A dropped file has no `role`: it is the list if it has a list's columns. */
  open(source: File, role?: Role, options?: ReadOptions): void {
    const work = async (run: RunOptions) => {
      // Only a file of outcomes may have no rows.
      const isTable = options !== undefined || role === "list";
      const read = isTable ? (await openFile(source, options ?? {}, run, this.app.locale.tag)).table : source;
      const sheets = await readSheets(read, run);
      const taken = role ?? (sheets.some(isList) ? "list" : "outcomes");
      this.files = { ...this.files, [taken]: { name: source.name, sheets } };
      await this.#compare({}, run);
    };
    this.app.run("reading", work, () => this.open(source, role, { skipBadRows: true }));
  }

  choose(change: Join): void {
    this.app.run("checking", (run) => this.#compare({ ...this.join, ...change }, run));
  }

  downloadUnmatched(): void {
    const rows = [this.result?.reading.id ?? "", ...(this.result?.unmatched ?? [])].map((id) => [id]);
    download(renamed(this.files.list?.name ?? "", "-unmatched.csv"), `\uFEFF${spreadsheetText(rows, ",")}`, "text/csv");
  }

  /** The sheet that is the list. */
  get list(): Table | undefined {
    const sheets = this.files.list?.sheets;
    return sheets?.find(isList) ?? sheets?.[0];
  }

  /** The choices stay on show if the join fails, since they are its cure. */
  async #compare(join: Join, run: RunOptions): Promise<void> {
    Object.assign(this, { join, result: undefined, question: undefined });
    if (!this.list || !this.files.outcomes) return;
    const model = this.app.model.current?.model;
    try {
      this.result = await followUp(this.list, this.files.outcomes.sheets, { ...join, model, ...run });
    } catch (thrown) {
      if (!(thrown instanceof PropensityError && thrown.code.startsWith("needs-"))) throw thrown;
      this.question = thrown.problem;
    }
  }
}
