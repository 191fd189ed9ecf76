// fromEvents: one row per customer from event logs.

import type { AttributeOptions, LogOptions, Recipe } from "../pkg/types.js";
import { Session, sizeOf } from "./engine/session.js";
import { invalid } from "./errors.js";
import { plainObject, type RunOptions, separate, toJson } from "./options.js";
import { dataOf, isTable, Table } from "./table.js";

/** The options of `fromEvents`. */
export interface EventOptions extends Omit<Recipe, "logs" | "customers">, RunOptions {
  /** The logs. The first decides who is at risk and who has churned. */
  logs: (LogOptions & { table: Table })[];
  /** Fixed attributes, with one row for each customer. */
  customers?: (AttributeOptions & { table: Table }) | null;
}

/** Next month's logs, in the order that the model was trained with, and their date. */
export interface Events {
  logs: (Table | { table: Table })[];
  customers?: Table | { table: Table };
  /** Default: the first log's last day. */
  asOf?: string;
}

/** What each table from `fromEvents` was made of: its logs, and then any attributes. */
const sources = new WeakMap<Table, Table[]>();

/** A table of the customers at risk on one day: what they had done until then, and whether they went on to churn. */
export async function fromEvents(options: EventOptions): Promise<Table> {
  const [run, { logs, customers, ...rest }] = separate(options);
  if (!Array.isArray(logs)) throw invalid("logs", "expected an array of { table, customer, date }");
  const part = <T extends { table: Table }>(name: string, given: T) => {
    const { table, ...own } = plainObject(name, given);
    return { table, data: dataOf(table, `${name}.table`), own };
  };
  const [parts, attributes] = [
    logs.map((log, at) => part(`logs[${at}]`, log)),
    customers ? part("customers", customers) : undefined,
  ];
  const recipe = toJson({ ...rest, logs: parts.map(({ own }) => own), customers: attributes?.own });
  return Session.run(run, async (session) => {
    session.report({ fraction: 0, stage: "preparing" });
    const runner = await session.runner(parts.reduce((sum, { data }) => sum + 20 * sizeOf(data), 0));
    const staged = [];
    for (const { data } of parts) staged.push(await session.stage(runner, data));
    const table = new Table(
      await runner.call("fromEvents", staged, attributes ? await session.stage(runner, attributes.data) : null, recipe),
    );
    sources.set(
      table,
      [...parts, ...(attributes ? [attributes] : [])].map((part) => part.table),
    );
    session.report({ fraction: 1, stage: "done" });
    return table;
  });
}

/** The options that apply a model's `recipe` to new `events`. */
export function applyRecipe(recipe: Recipe | null, events: Events): EventOptions {
  const { logs, customers, asOf, ...unknown } = plainObject("events", events);
  if (!recipe) throw invalid("events", "this model was not trained on event logs, so score a table with model.score");
  if (!Array.isArray(logs) || logs.length !== recipe.logs.length)
    throw invalid("logs", `expected as many logs as in training, which had ${recipe.logs.length}`);
  if (recipe.customers && !customers) throw invalid("customers", "expected the table of attributes, as in training");
  const withTable = <T>(own: T, given: unknown) => ({
    ...own,
    ...(isTable(given) ? { table: given } : (given as { table: Table })),
  });
  return {
    ...unknown,
    churn: recipe.churn,
    logs: recipe.logs.map((log, at) => withTable(log, logs[at])),
    customers: recipe.customers && withTable(recipe.customers, customers),
    asOf,
    outcome: false,
  };
}

/**
 * `table` with the columns that a model's `recipe` computes. A table that `fromEvents` made by other options may lack
 * some, such as the counts of a product that nobody bought, and those are then computed from its logs.
 */
export async function withColumnsOf(recipe: Recipe | null, table: Table, run: RunOptions): Promise<Table> {
  const [data, own, tables] = [dataOf(table), table.recipe, sources.get(table)];
  if (!recipe || !own || !tables || own.logs.length !== recipe.logs.length) return table;
  if (own.logs.every((log, at) => hasColumnsOf(recipe.logs[at] as LogOptions, log))) return table;
  const logs = own.logs.map((log, at) => {
    const { columns, detectOthers } = recipe.logs[at] as LogOptions;
    return { ...log, columns, detectOthers, table: tables[at] as Table };
  });
  const customers = own.customers && { ...own.customers, table: tables.at(-1) as Table };
  const again = await fromEvents({ ...own, logs, customers, outcome: false, signal: run.signal, workers: run.workers });
  const byName = new Map([...data.columns, ...dataOf(again).columns].map((column) => [column.name, column]));
  return new Table({ table: { ...data, columns: [...byName.values()] }, format: table.format, notices: table.notices });
}

function hasColumnsOf(wanted: LogOptions, log: LogOptions): boolean {
  const textsOf = ({ columns }: LogOptions) => new Set(columns?.map((column) => JSON.stringify(column)));
  const [needed, present] = [textsOf(wanted), textsOf(log)];
  return [...needed].every((column) => present.has(column)) && (wanted.detectOthers || needed.size === present.size);
}
