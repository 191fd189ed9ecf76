// What a subcommand is, and the reading of its arguments and writing of its help from one list of flags.

import { parseArgs } from "node:util";
import { PropensityError, type ReadOptions, type RunOptions } from "../index.js";
import type { Terminal } from "./terminal.js";

/** By flag: what its value is called, which is empty for a switch, and what it does. */
export type Flags = Record<string, [value: string, meaning: string]>;

export interface Command {
  summary: string;
  /** The names of the arguments that are not flags. All are required. */
  operands: string[];
  flags: Flags;
  run(given: Arguments, terminal: Terminal, run: RunOptions): Promise<void>;
}

export class UsageError extends PropensityError {
  constructor(reason: string) {
    super({ code: "usage", message: reason, reason });
  }
}

const COMMON: Flags = { json: ["", "Print the result, or the error, as JSON"], help: ["", "Print this"] };

/** The flags of the commands that read a table. */
export const READING: Flags = {
  encoding: ["label", "The file's encoding, such as gbk. Default: detected"],
  locale: ["tag", "The language it was saved in, such as ja-JP, as a hint to its encoding. Default: the system's"],
  delimiter: ["character", "What separates its cells. Default: detected"],
  sheet: ["name", "The sheet of a workbook, or the file in a ZIP archive"],
  "filtered-rows": ["choice", "keep or skip the rows of a sheet that a filter hides. Default: keep, with a notice"],
  decimal: ["mark", "The decimal mark, where the cells do not show it"],
  "date-order": ["order", "day-first, month-first or year-first, where the cells do not show it"],
  "skip-bad-rows": ["", "Leave out rows with too many or too few cells, rather than fail"],
  workers: ["count", "The most worker threads to use. Default: by the cores"],
};

/** What the flags of `READING` say. The core checks their values. */
export function readOptions(given: Arguments): ReadOptions {
  return {
    encoding: given.text("encoding"),
    locale: given.text("locale"),
    delimiter: given.text("delimiter")?.replace("\\t", "\t"),
    sheet: given.text("sheet"),
    filteredRows: given.text("filtered-rows") as ReadOptions["filteredRows"],
    decimal: given.text("decimal") as ReadOptions["decimal"],
    dateOrder: given.text("date-order") as ReadOptions["dateOrder"],
    skipBadRows: given.has("skip-bad-rows"),
  };
}

export class Arguments {
  constructor(
    readonly operands: string[],
    private readonly values: Record<string, unknown>,
  ) {}

  has(flag: string): boolean {
    return flag in this.values;
  }

  /** Every value of a flag that may be repeated. */
  all(flag: string): string[] | undefined {
    return this.values[flag] as string[] | undefined;
  }

  text(flag: string): string | undefined {
    return this.all(flag)?.at(-1);
  }

  required(flag: string): string {
    const text = this.text(flag);
    if (!text) throw new UsageError(`--${flag} is required.`);
    return text;
  }

  number(flag: string): number | undefined {
    const text = this.text(flag);
    if (text === undefined) return undefined;
    if (!text.trim() || !Number.isFinite(Number(text)))
      throw new UsageError(`--${flag} takes a number, not “${text}”.`);
    return Number(text);
  }

  object(flag: string): object | undefined {
    const [json, ...others] = this.all(flag) ?? [];
    // Honouring only the last would quietly drop what the others say.
    if (others.length > 0) throw new UsageError(`Give --${flag} once, with all its parts.`);
    if (json === undefined) return undefined;
    try {
      if (json.trimStart().startsWith("{")) return JSON.parse(json);
    } catch {
      // Refused below, like JSON that is not an object.
    }
    throw new UsageError(`--${flag} takes a JSON object, not “${json}”.`);
  }
}

export function parse({ flags, operands }: Command, args: string[]): Arguments {
  const options = Object.fromEntries(
    Object.entries({ ...flags, ...COMMON }).map(([flag, [value]]) => [
      flag,
      { type: value ? "string" : "boolean", multiple: true, ...(flag === "help" && { short: "h" }) } as const,
    ]),
  );
  let given: Arguments;
  try {
    const { positionals, values } = parseArgs({ args, options, allowPositionals: true });
    given = new Arguments(positionals, values);
  } catch (thrown) {
    // Node goes on to explain "--", which is rarely the cure.
    throw new UsageError(`${(thrown as Error).message.split(/\.\s|\.$/)[0]}. --help lists the options.`);
  }
  if (!given.has("help") && given.operands.length !== operands.length) {
    const wanted = operands.map((name) => `<${name}>`).join(" ") || "only options";
    throw new UsageError(`Expected ${wanted}, and got ${given.operands.length} argument(s).`);
  }
  return given;
}

export function helpFor(name: string, { summary, operands, flags }: Command): string {
  const lines = Object.entries({ ...flags, ...COMMON }).map(
    ([flag, [value, meaning]]) => `  ${`--${flag}${value && ` <${value}>`}`.padEnd(26)}${meaning}`,
  );
  const usage = ["Usage: propensity", name, ...operands.map((operand) => `<${operand}>`), "[options]"].join(" ");
  return [usage, "", summary, "", ...lines].join("\n");
}
