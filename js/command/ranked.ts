// `propensity score --ranked`: the flags of a list, and the account of who is on it.

import { type DoNotContact, type ListOptions, type ListView, type RunOptions, readSheets } from "../index.js";
import { type Arguments, type Flags, UsageError } from "./arguments.js";
import { withInput } from "./files.js";

/** The flags that need `--ranked`. */
export const LIST: Flags = {
  top: ["count", "With --ranked, as are those below: how many customers to list"],
  id: ["name", "The ID column. Default: the model's"],
  "row-numbers": ["", "List row numbers, for a file that has no IDs"],
  "latest-by": ["name", "The column that says which of a customer's rows is the latest"],
  where: ["json", 'Who may be listed, such as {"age":{"atLeast":18}}'],
  "no-model-where": ["", "Set aside the rule of who is eligible that the model was trained with"],
  "omit-hits": ["", "Leave out the known hits. The default, where the goal is to keep"],
  "keep-hits": ["", "List the known hits too. The default, where the goal is to win"],
  suppress: ["path", "A file of those who must not be contacted, with all its sheets. May be repeated"],
  match: ["theirs=ours", "Match a column of those files with one of the customers', or with none. May be repeated"],
  value: ["name", "The column of what each customer is worth. The order is then probability × value"],
  control: ["share", "The share to mark as a control group"],
  seed: ["number", "With a customer's ID, it decides their group. Default: 0"],
  "out-delimiter": ["character", "What separates the list's cells. Default: as in the file"],
  "out-decimal": ["mark", "The list's decimal mark. Default: as in the file"],
};

/** What the flags say. The core checks their values. */
export async function listOptions(given: Arguments, run: RunOptions): Promise<ListOptions> {
  for (const [one, other] of [
    ["omit-hits", "keep-hits"],
    ["id", "row-numbers"],
  ] as const) {
    if (given.has(one) && given.has(other)) throw new UsageError(`Give --${one} or --${other}, not both.`);
  }
  return {
    top: given.number("top"),
    id: given.has("row-numbers") ? false : given.text("id"),
    latestBy: given.text("latest-by"),
    where: given.object("where") as ListOptions["where"],
    modelWhere: !given.has("no-model-where"),
    omitHits: given.has("keep-hits") ? false : given.has("omit-hits") || undefined,
    suppress: await barredFiles(given, run),
    value: given.text("value"),
    control: given.number("control"),
    seed: given.number("seed"),
    columns: given.all("column"),
    delimiter: given.text("out-delimiter")?.replace("\\t", "\t") as ListOptions["delimiter"],
    decimal: given.text("out-decimal") as ListOptions["decimal"],
  };
}

async function barredFiles(given: Arguments, run: RunOptions): Promise<DoNotContact[]> {
  const choices = (given.all("match") ?? []).map((text) => {
    const [, column, ours] = /^(.+)=(.*)$/.exec(text) ?? [];
    if (column === undefined)
      throw new UsageError(`--match takes two columns, such as Ref=customer_id, not “${text}”.`);
    return { column, with: ours || null };
  });
  const files: DoNotContact[] = [];
  for (const name of given.all("suppress") ?? []) {
    const file = await withInput(name, (input) => readSheets(input, run));
    const has = (column: string) => file.some(({ columns }) => columns.some((one) => one.name === column));
    files.push({ file, name, match: choices.filter(({ column }) => has(column)) });
  }
  const stray = choices.find((choice) => !files.some(({ match }) => match?.includes(choice)));
  if (stray) throw new UsageError(`--match names “${stray.column}”, which no --suppress file has.`);
  return files;
}

/** Who is on the list and who is not, for `--json` and in words. */
export function account({ listed, leftOut, suppression, design }: ListView, paths: string[] = []) {
  const { earlierRows, ineligible, hits, suppressed } = leftOut;
  const causes = {
    "earlier rows": earlierRows,
    "not eligible": ineligible,
    "known hits": hits,
    "do not contact": suppressed,
  };
  const counts = Object.entries(causes).flatMap(([cause, count]) => (count > 0 ? `${cause} ${count}` : []));
  const lines = [
    `Customers listed: ${listed}.${counts.length > 0 ? ` Left out: ${counts.join(", ")}.` : ""}`,
    ...suppression.map(({ file, sheet, column, with: ours, entries, customers }) => {
      const place = `${paths[file]}${sheet === null ? "" : `, sheet “${sheet}”`}`;
      return `${place}: “${column}” was matched with “${ours}”. Entries: ${entries}; customers found: ${customers}.`;
    }),
  ];
  if (design) {
    const change =
      design.detectable === null ? "no change" : `a change of ${(100 * design.detectable).toFixed(1)} points`;
    lines.push(
      `A control group of ${design.control} can show ${change} in a hit rate of ${(100 * design.rate).toFixed(1)}%.`,
    );
  }
  return { facts: { listed, leftOut, suppression, design }, lines };
}
