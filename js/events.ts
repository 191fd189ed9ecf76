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

/** A table of the customers at risk on one day: what they had done until then, and whether they went on to churn. */
export async function fromEvents(options: EventOptions): Promise<Table> {
  const [run, { logs, customers, ...rest }] = separate(options);
  if (!Array.isArray(logs)) throw invalid("logs", "expected an array of { table, customer, date }");
  const part = <T extends { table: Table }>(name: string, given: T) => {
    const { table, ...own } = plainObject(name, given);
    return { data: dataOf(table, `${name}.table`), own };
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
