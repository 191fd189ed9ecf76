// Lists, plans and follow-up.

import type { GivenSheet, ListBasis } from "../../../pkg/types.js";
import type { Instance, Staged } from "../instance.js";

/** A sheet whose table was sent ahead. */
export interface StagedSheet extends Omit<GivenSheet, "table"> {
  table: Staged;
}

export function campaignOperations({ core, table }: Instance) {
  const whole = (sheets: StagedSheet[]) => sheets.map((sheet) => ({ ...sheet, table: table(sheet.table) }));
  return {
    list: (rows: Staged, basis: ListBasis, sheets: StagedSheet[], options: string, wanted: string) =>
      core.list(table(rows), basis, whole(sheets), options, wanted),
    listXlsx: (rows: Staged, basis: ListBasis, sheets: StagedSheet[], options: string) =>
      core.listXlsx(table(rows), basis, whole(sheets), options),
    followUp: (list: Staged, sheets: StagedSheet[], options: string) =>
      core.followUp(table(list), whole(sheets), options),
  };
}
