// Finds the runs of monthly columns in a wide table, and the option that folds them into a sequence.

import type { ReadOptions, Table } from "../../js/index.js";

const PERIOD =
  /\d+|(?<![a-z])(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?|nov(ember)?|dec(ember)?)(?![a-z])|[一二三四五六七八九十]+月/gi;
const FEWEST_STEPS = 3;
const SEQUENCE = "history";

/** Columns whose names differ only in a number or a month, in the file's order. */
export interface Run {
  channel: string;
  columns: string[];
}

export function runsOf(table: Table): Run[] {
  const runs = new Map<string, string[]>();
  for (const { name } of table.columns) {
    const channel = name.replace(PERIOD, "").replace(/^[\s_./-]+|[\s_./-]+$/g, "") || "#";
    if (channel !== name) runs.set(channel, [...(runs.get(channel) ?? []), name]);
  }
  return [...runs]
    .map(([channel, columns]) => ({ channel, columns }))
    .filter(({ columns }) => columns.length >= FEWEST_STEPS);
}

/** The runs that `options` fold, and in which direction. */
export function foldedRuns(runs: Run[], { sequences }: ReadOptions): { folded: Run[]; isNewestFirst: boolean } {
  const channels = new Map(Object.entries(sequences?.[SEQUENCE] ?? {}));
  const folded = runs.filter(({ channel }) => channels.has(channel));
  return { folded, isNewestFirst: folded.some(({ channel, columns }) => channels.get(channel)?.[0] !== columns[0]) };
}

export function folding(runs: Run[], isNewestFirst: boolean): ReadOptions {
  const channels = runs.map(({ channel, columns }) => [channel, isNewestFirst ? [...columns].reverse() : columns]);
  return { sequences: runs.length > 0 ? { [SEQUENCE]: Object.fromEntries(channels) } : {} };
}
