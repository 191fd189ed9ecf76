// Has the core draw up a ranked list, for any of its uses.

import type { ListOptions as CoreListOptions, Scored, TableData } from "../../pkg/types.js";
import { textsOf } from "../columns.js";
import { Session, sizeOf } from "../engine/session.js";
import { invalid } from "../errors.js";
import { type RunOptions, separate, toJson } from "../options.js";
import type { Scores } from "../scores.js";
import { dataOf, type Table } from "../table.js";

/** Which customers and columns a list has. */
export interface ListOptions extends Omit<CoreListOptions, "suppress">, RunOptions {
  /** Customers who must not be contacted: their IDs, or a table that holds them. */
  suppress?: Table | Iterable<string | number>;
  /** Other scores of the same table, whose reasons to list; `false` for none. Default: the scores' own. */
  reasons?: Scores | false;
}

/** What a list is drawn from. */
export interface Listing {
  table: TableData;
  scored: Scored;
}

/** Draws up the list. `choose` names its use and picks that use's own options out of `options`. */
export async function useList<T, Own = unknown>(
  listing: Listing,
  options: (ListOptions & Own) | undefined,
  choose: (options: Own) => [use: string, own: object],
): Promise<T> {
  const [run, { suppress, reasons, ...rest }] = separate<ListOptions>(options);
  const [{ table }, scored] = [listing, { ...listing.scored, ...reasonsIn(reasons, listing) }];
  const [use, own] = choose(rest as Own);
  const forList = Object.fromEntries(Object.entries(rest).filter(([name]) => !Object.hasOwn(own, name)));
  const json = [
    toJson({ ...forList, suppress: idsIn(suppress, rest.id ?? scored.customer) }),
    toJson({ [use]: own }),
  ] as const;
  return Session.run(run, async (session) => {
    const runner = await session.runner(sizeOf(table) + table.rows, use === "xlsx" ? "workbooks" : "propensity");
    const staged = await session.stage(runner, table);
    return (
      use === "xlsx" ? runner.call("listXlsx", staged, scored, json[0]) : runner.call("list", staged, scored, ...json)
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

function idsIn(suppress: ListOptions["suppress"], id: string | null): string[] {
  if (suppress === undefined) return [];
  if (typeof suppress !== "object" || suppress === null)
    throw invalid("suppress", "expected a table or an array of IDs");
  if (Symbol.iterator in suppress) return Array.from(suppress, String);
  const { columns } = dataOf(suppress, "suppress");
  const named = columns.filter(({ name }) => name.toLowerCase() === id?.toLowerCase());
  const ids = columns.filter(({ kind }) => kind === "id");
  // A bare list of IDs has no header, so what was taken for one may be an ID too.
  return (named.length > 0 ? named : ids.length > 0 ? ids : columns.slice(0, 1)).flatMap((column) => [
    column.name,
    ...textsOf(column),
  ]);
}
