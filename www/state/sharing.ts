// Takes a model off the page: as a report, as SQL, or as its own file.

import { download, renamed } from "./files.js";
import type { Held } from "./model.js";
import type { Workspace } from "./workspace.js";

export const DIALECTS = { duckdb: "DuckDB", postgres: "PostgreSQL", spark: "Spark SQL" };
export type Dialect = keyof typeof DIALECTS;

export class SharingState {
  dialect: Dialect = "postgres";
  table = "customers";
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
      const { training, name } = this.#held;
      if (!training) return;
      const { reportToHtml } = await import("../../js/report/index.js");
      const page = await reportToHtml(training.report, { language: this.app.locale.tag });
      download(renamed(name, "-report.html"), page, "text/html");
    });
  }

  sql(): void {
    this.app.run("writing", async () => {
      const [{ model, name }, { dialect, table }] = [this.#held, this];
      const query = await model.toSql({ dialect, table, asOf: "today" });
      download(renamed(name, `-${dialect}.sql`), query, "application/sql");
    });
  }

  get #held(): Held {
    return this.app.model.current as Held;
  }
}
