// Reads a file that names customers, with all its sheets, and hands them to the core.

import type { GivenSheet } from "../../pkg/types.js";
import type { StagedSheet } from "../engine/operations/campaign.js";
import type { Runner } from "../engine/runner.js";
import { type Session, sizeOf } from "../engine/session.js";
import { PropensityError } from "../errors.js";
import type { RunOptions } from "../options.js";
import { readTable, type Source } from "../read/table.js";
import { dataOf, isTable, type Table } from "../table.js";
import { workbookOf } from "./workbook.js";

/** A file that names customers: a table, its sheets as tables, or anything that `readTable` takes. */
export type Sheets = Table | readonly Table[] | Source;

const hasCode = (thrown: unknown, code: string) => thrown instanceof PropensityError && thrown.code === code;

/** Every sheet of a file that has anything on it, as a table. An empty file has none. */
export async function readSheets(source: Sheets, { signal, workers }: RunOptions = {}): Promise<Table[]> {
  if (Array.isArray(source) && source.every(isTable)) return source;
  const run = { signal, workers };
  const first = isTable(source) ? source : await readSheet(source as Source, run);
  const workbook = isTable(source) ? workbookOf(source) : (source as Source);
  if (!first) return [];
  if (!workbook || first.format.sheets.length < 2) return [first];
  const sheets: (Table | undefined)[] = [];
  for (const sheet of first.format.sheets)
    sheets.push(sheet === first.format.sheet ? first : await readSheet(workbook, { ...run, sheet }));
  return sheets.filter((sheet) => sheet !== undefined);
}

async function readSheet(source: Source, options: RunOptions & { sheet?: string }): Promise<Table | undefined> {
  try {
    return await readTable(source, options);
  } catch (thrown) {
    if (hasCode(thrown, "empty-file")) return undefined;
    // A single line may be IDs as well as names.
    if (hasCode(thrown, "no-rows")) return readTable(source, { ...options, header: false });
    throw thrown;
  }
}

/** @internal The sheets of each of `files`, as the core takes them. */
export function givenSheets(files: Table[][]): GivenSheet[] {
  return files.flatMap((sheets, file) =>
    sheets.map((sheet) => ({
      file,
      name: sheet.format.sheet ?? null,
      table: dataOf(sheet),
      header: sheet.format.header,
      above: (sheet.notices.find(({ code }) => code === "title-rows")?.cells as string[][] | undefined) ?? [],
    })),
  );
}

/** @internal */
export function sizeOfSheets(sheets: GivenSheet[]): number {
  return sheets.reduce((sum, { table }) => sum + sizeOf(table), 0);
}

/** @internal */
export async function stageSheets(session: Session, runner: Runner, sheets: GivenSheet[]): Promise<StagedSheet[]> {
  const staged: StagedSheet[] = [];
  for (const sheet of sheets) staged.push({ ...sheet, table: await session.stage(runner, sheet.table) });
  return staged;
}
