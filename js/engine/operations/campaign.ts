// Lists, plans and follow-up.

import type { Scored } from "../../../pkg/types.js";
import type { Instance, Staged } from "../instance.js";

export function campaignOperations({ core, table }: Instance) {
  return {
    list: (rows: Staged, scored: Scored, options: string, wanted: string) =>
      core.list(table(rows), scored, options, wanted),
    listXlsx: (rows: Staged, scored: Scored, options: string) => core.listXlsx(table(rows), scored, options),
    followUp: (list: Staged, outcomes: Staged, options: string) => core.followUp(table(list), table(outcomes), options),
  };
}
