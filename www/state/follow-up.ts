// A past list, the outcomes that came after it, and how the two are joined.

import { type FollowUp, followUp, type Overview, type ReadOptions, type RunOptions } from "../../js/index.js";
import { spreadsheetText } from "./cells.js";
import { download, type OpenFile, openFile, renamed } from "./files.js";
import type { Workspace } from "./workspace.js";

export type Role = "list" | "outcomes";

export interface Join {
  id?: string;
  outcomeId?: string;
  target?: string;
  positive?: string[];
}

const has = ({ table }: OpenFile, name?: string | null) => table.columns.find((column) => column.name === name)?.name;

export class FollowUpState {
  files: Partial<Record<Role, OpenFile>> = {};
  join: Join = {};
  /** The values of the outcome column. */
  values: Overview["values"] = [];
  result?: FollowUp;

  constructor(private readonly app: Workspace) {}

  /** A dropped file has no `role`: it is the list if it has a list's columns. */
  open(source: File, role?: Role, options: ReadOptions = {}): void {
    const work = async (run: RunOptions) => {
      const file = await openFile(source, options, run);
      this.files = {
        ...this.files,
        [role ?? (has(file, "rank") && has(file, "probability") ? "list" : "outcomes")]: file,
      };
      await this.#compare({}, run);
    };
    this.app.run("reading", work, () => this.open(source, role, { skipBadRows: true }));
  }

  choose(change: Join): void {
    this.app.run("checking", (run) => this.#compare({ ...this.join, ...change }, run));
  }

  downloadUnmatched(): void {
    const rows = [this.join.id ?? "", ...(this.result?.unmatched ?? [])].map((id) => [id]);
    download(renamed(this.files.list?.name ?? "", "-unmatched.csv"), `\uFEFF${spreadsheetText(rows, ",")}`, "text/csv");
  }

  /** Fills in what was not chosen. The choices stay on show if the join fails, since they are its cure. */
  async #compare(chosen: Join, run: RunOptions): Promise<void> {
    const { list, outcomes } = this.files;
    this.result = undefined;
    if (!list || !outcomes) return;
    const learnt = this.app.model.current?.model.info.target;
    const given = chosen.target ?? has(outcomes, learnt?.column);
    let overview = await outcomes.table.overview({ target: given, ...run });
    const known = learnt?.positive.filter(
      (hit) => given === learnt.column && overview.values.some(({ value }) => value === hit),
    );
    const positive = chosen.positive ?? (known?.length ? known : undefined);
    if (positive) overview = await outcomes.table.overview({ target: given, positive, ...run });
    // A list has its ID after its rank.
    const id = chosen.id ?? list.table.columns[1]?.name ?? "";
    const outcomeId = chosen.outcomeId ?? has(outcomes, id) ?? overview.customer ?? outcomes.table.columns[0]?.name;
    const target = overview.target ?? undefined;
    this.join = { id, outcomeId, target, positive };
    this.values = overview.values;
    if (target) this.result = await followUp(list.table, outcomes.table, { id, outcomeId, target, positive, ...run });
  }
}
