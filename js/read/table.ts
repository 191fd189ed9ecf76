// readTable: feeds a source to the core a chunk at a time.

import type { ReadOptions } from "../../pkg/types.js";
import { keepWorkbook } from "../campaign/workbook.js";
import { Session } from "../engine/session.js";
import { type RunOptions, separate } from "../options.js";
import { Table } from "../table.js";
import { type Source, SourceFile } from "./file.js";

export { open } from "./bytes.js";
export type { Source };

/** Reads a table in any format. Everything is detected; `options` override that. */
export async function readTable(source: Source, options?: ReadOptions & RunOptions): Promise<Table> {
  const [run, reading] = separate(options);
  const file = new SourceFile(source, reading);
  return Session.run(run, (session) =>
    file.read(session, async (runner) => {
      await runner.call("startReading", ...file.opening);
      await file.feed((chunk, fraction) => {
        session.report({ fraction: 0.9 * fraction, stage: "reading" });
        return runner.call("read", chunk);
      });
      const table = new Table(await runner.call("finishReading"));
      if (table.format.sheets.length > 1 && reading.sheet === undefined)
        keepWorkbook(table, source instanceof Blob ? source : await file.whole());
      session.report({ fraction: 1, stage: "done" });
      return table;
    }),
  );
}
