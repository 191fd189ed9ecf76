// Has the core draw up a ranked list, for any of its uses.

import type { ListOptions as CoreListOptions, ListBasis, Scored, TableData } from "../../pkg/types.js";
import { Session, sizeOf } from "../engine/session.js";
import { invalid } from "../errors.js";
import { type RunOptions, separate, toJson } from "../options.js";
import type { Scores } from "../scores.js";
import { givenSheets, sizeOfSheets, stageSheets } from "./sheets.js";
import { readSuppress, type Suppress } from "./suppress.js";

/** Which customers and columns a list has. */
export interface ListOptions extends Omit<CoreListOptions, "suppress">, RunOptions {
  /** Customers who must not be contacted. */
  suppress?: Suppress;
  /** Other scores of the same table, whose reasons to list; `false` for none. Default: the scores' own. */
  reasons?: Scores | false;
}

/** What a list is drawn from. */
export interface Listing extends ListBasis {
  table: TableData;
}

/** Draws up the list. `choose` names its use and picks that use's own options out of `options`. */
export async function useList<T, Own = unknown>(
  listing: Listing,
  options: (ListOptions & Own) | undefined,
  choose: (options: Own) => [use: string, own: object],
): Promise<T> {
  const [run, { suppress, reasons, ...rest }] = separate<ListOptions>(options);
  const { table, ...own } = listing;
  const basis = { ...own, scored: { ...own.scored, ...reasonsIn(reasons, listing) } };
  const [use, forUse] = choose(rest as Own);
  const forList = Object.fromEntries(Object.entries(rest).filter(([name]) => !Object.hasOwn(forUse, name)));
  const barred = await readSuppress(suppress, run);
  const given = givenSheets(barred.sheets);
  const json = toJson({ ...forList, suppress: barred.files });
  const wanted = toJson({ [use]: forUse });
  return Session.run(run, async (session) => {
    const size = sizeOf(table) + table.rows + sizeOfSheets(given) + json.length;
    const runner = await session.runner(size, use === "xlsx" ? "workbooks" : "propensity");
    const staged = await session.stage(runner, table);
    const sheets = await stageSheets(session, runner, given);
    return (
      use === "xlsx"
        ? runner.call("listXlsx", staged, basis, sheets, json)
        : runner.call("list", staged, basis, sheets, json, wanted)
    ) as Promise<T>;
  });
}

function reasonsIn(reasons: ListOptions["reasons"], own: Listing): Partial<Scored> {
  if (reasons === false) return { reasonFeatures: new Uint8Array(), reasonEffects: new Uint8Array() };
  const from = reasons === undefined ? own : reasons?.listing;
  if (from?.table !== own.table) throw invalid("reasons", "expected false, or scores of the same table");
  const { features, reasonFeatures, reasonEffects } = from.scored;
  return { features, reasonFeatures, reasonEffects };
}
