// Takes a model off the page: as a report, as SQL, or as its own file.

import { download, renamed } from "./files.js";
import type { Held } from "./model.js";
import type { Workspace } from "./workspace.js";

export const DIALECTS = { duckdb: "DuckDB", postgres: "PostgreSQL", spark: "Spark SQL" };
export type Dialect = keyof typeof DIALECTS;

export type Dating = "table" | "today" | "fixed";

export class SharingState {
  dialect: Dialect = "postgres";
  table = "customers";
  /** Which day the query takes for the date of its table. */
  dating: Dating = "table";
  /** Default: the date of the training data. */
  fixedDate?: string;
  /** Whether the user is being asked about saving a model that holds customer rows. */
  isAsking = false;

  constructor(private readonly app: Workspace) {}

  save(isConfirmed = false): void {
    const isAsking = !isConfirmed && this.#held.model.info.holdsRows;
    this.app.update<SharingState>(this, { isAsking });
    if (!isAsking) this.app.model.save();
  }

  report(): void {
    this.app.run("writing", async () => {
      const { report, name } = this.#held;
      if (!report) return;
      const { reportToHtml } = await import("../../js/report/index.js");
      const page = await reportToHtml(report, { language: this.app.locale.tag });
      download(renamed(name, "-report.html"), page, "text/html");
    });
  }

  sql(): void {
    this.app.run("writing", async () => {
      const [{ model, name }, { dialect, table }] = [this.#held, this];
      const query = await model.toSql({ dialect, table, asOf: this.#asOf });
      download(renamed(name, `-${dialect}.sql`), query, "application/sql");
    });
  }

  /** The fixed date as it is shown; nothing if the model uses no date. */
  get date(): string | undefined {
    const trained = this.#held.model.info.question.asOf;
    return trained ? (this.fixedDate ?? trained.slice(0, 10)) : undefined;
  }

  get #asOf(): string | undefined {
    return this.date && { table: undefined, today: "today", fixed: this.date }[this.dating];
  }

  get #held(): Held {
    return this.app.model.current as Held;
  }
}
