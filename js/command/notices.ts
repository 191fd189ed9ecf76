// Restates the notices of a file's batches as notices of the whole file.

import type { Notice } from "../index.js";

/** How many row numbers a notice lists. */
const MOST_LISTED = 15;

const countOf = ({ count }: Notice) => (typeof count === "number" ? count : undefined);
const listOf = ({ rows }: Notice) => (typeof rows === "string" ? rows.match(/\d+(?=,|$)/g)?.map(Number) : undefined);

/** Notices with one key say the same thing of different rows. */
function keyOf(notice: Notice): string {
  return JSON.stringify([notice.code, notice.column, listOf(notice) || notice.column ? null : notice.row]);
}

export function withCount(notice: Notice, count: number): Notice {
  const message = notice.message.replace(new RegExp(`\\b${notice.count}(?= [a-z])`), String(count));
  return { ...notice, count, message };
}

function withList(notice: Notice, list: number[]): Notice {
  const isCut = list.length > MOST_LISTED || String(notice.rows).endsWith("…");
  const rows = [...list.slice(0, MOST_LISTED), ...(isCut ? ["…"] : [])].join(", ");
  return { ...notice, row: list[0], rows, message: notice.message.replace(`row ${notice.rows}`, `row ${rows}`) };
}

/** `notice`, with each row number passed through `change`. */
export function renumber(notice: Notice, change: (row: number) => number): Notice {
  const list = listOf(notice);
  if (list) return withList(notice, list.map(change));
  if (notice.row === undefined) return notice;
  const row = change(notice.row);
  return { ...notice, row, message: notice.message.replace(new RegExp(`(?<=[Rr]ow )${notice.row}\\b`), String(row)) };
}

/** `notices` less what is `known` of the first `lines`, which were read again with every batch. */
export function without(notices: Notice[], known: Notice[], lines: number): Notice[] {
  return notices.flatMap((notice) => {
    const before = known.find((other) => keyOf(other) === keyOf(notice));
    if (!before) return [notice];
    const list = listOf(notice)?.filter((row) => row > lines);
    const rest = list?.length ? withList(notice, list) : notice;
    if (countOf(notice) === undefined) return list?.length ? [rest] : [];
    const count = (countOf(notice) ?? 0) - (countOf(before) ?? 0);
    return count > 0 ? [withCount(rest, count)] : [];
  });
}

/** One notice for each thing said, with the counts added and the row lists joined. */
export function merge(notices: Notice[]): Notice[] {
  const merged = new Map<string, Notice>();
  for (const notice of notices) {
    let all = merged.get(keyOf(notice));
    if (all) {
      const [count, list] = [countOf(all), listOf(all)];
      if (count !== undefined) all = withCount(all, count + (countOf(notice) ?? 0));
      if (list) all = withList(all, [...new Set([...list, ...(listOf(notice) ?? [])])]);
    }
    merged.set(keyOf(notice), all ?? notice);
  }
  return [...merged.values()];
}
