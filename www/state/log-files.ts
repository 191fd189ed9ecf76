// What a log's columns suggest: whose events they are, when, what churn means, and which of a model's logs it is.

import type { Churn, Column, ModelInfo, Recipe, Table } from "../../js/index.js";
import type { OpenFile } from "./files.js";

const CUSTOMER = /customer|client|user|member|account|subscriber|msno|客户|用户|会员|账号/i;
const EXPIRY = /expir|until|(\b|_)end|到期|截止|有效期/i;

export type Step = NonNullable<Recipe["logs"][number]["step"]>;

/** A file of events or, without a date, of fixed attributes. */
export interface LogFile {
  file: OpenFile;
  customer: string;
  date?: string;
  step: Step;
}

/** The first of the columns with the highest score. */
function best(table: Table, score: (column: Column) => number): Column {
  return table.columns.reduce((most, column) => (score(column) > score(most) ? column : most));
}

export function suggestedDate(table: Table): string {
  return best(table, ({ name, kind }) => (kind === "date" ? 2 - Number(EXPIRY.test(name)) : 0)).name;
}

export function suggestedLog(file: OpenFile, others: LogFile[]): LogFile {
  const { table } = file;
  const customer = best(table, ({ name, kind, distinct }) => {
    const isShared = others.some((other) => other.customer === name);
    if (kind === "date") return -1;
    // An order number is an ID too, but never repeats.
    return (
      8 * Number(isShared) +
      3 * Number(CUSTOMER.test(name)) +
      (kind === "id" ? 2 : 0) +
      Number(distinct < table.rowCount) / 2
    );
  });
  const isLog =
    customer.distinct + customer.missing < table.rowCount && table.columns.some(({ kind }) => kind === "date");
  return { file, customer: customer.name, date: isLog ? suggestedDate(table) : undefined, step: "event" };
}

/** The columns that could say when a payment runs out, the likeliest first. */
export function expiryColumns({ file, date }: LogFile): string[] {
  const names = file.table.columns.filter(({ name, kind }) => kind === "date" && name !== date).map(({ name }) => name);
  return names.sort((a, b) => Number(EXPIRY.test(b)) - Number(EXPIRY.test(a)));
}

export function isSubscription(log: LogFile): boolean {
  return log.date !== undefined && EXPIRY.test(expiryColumns(log)[0] ?? "");
}

export function usualChurn(log: LogFile, rule: Churn["rule"] = isSubscription(log) ? "renewal" : "inactive"): Churn {
  const [expiry] = expiryColumns(log);
  return rule === "renewal" && expiry
    ? { rule, expiry, dueWithinDays: 30, graceDays: 30 }
    : { rule: "inactive", days: 90 };
}

/** For each file that a recipe needs, its logs and then any attributes, the columns that it names. */
export function neededColumns({ logs, customers, churn }: Recipe): string[][] {
  const expiry = churn.rule === "renewal" ? [churn.expiry] : [];
  const ofLogs = logs.map(({ customer, date }, at) => [customer, date, ...(at === 0 ? expiry : [])]);
  return customers ? [...ofLogs, [customers.customer]] : ofLogs;
}

/** Which of the recipe's files `table` is. Logs often share their key columns, so what the model made of the rest decides. */
export function placeOf(table: Table, { recipe, columns }: ModelInfo, filled: unknown[]): number {
  const [{ logs }, names] = [recipe as Recipe, table.columns.map(({ name }) => name)];
  const scores = neededColumns(recipe as Recipe).map((needed, at) => {
    const log = logs[at];
    const own = log ? (log.columns ?? []).map(({ name }) => name) : columns;
    const used = names.filter((name) => !needed.includes(name) && own.includes(name)).length;
    return (needed.every((name) => names.includes(name)) ? 1 + used : 0) + (filled[at] ? 0 : 0.5);
  });
  return scores.indexOf(Math.max(...scores));
}
