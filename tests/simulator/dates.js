// Days since 1970, and the ways in which exports write them.

import { weighted, whole } from "./business.js";

const DAY = 86_400_000;
const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");
const two = (number) => String(number).padStart(2, "0");

export const dayOf = (iso) => Date.parse(iso) / DAY;
export const isoOf = (day) => new Date(day * DAY).toISOString().slice(0, 10);

/** The last day of the month that is `months` after the month of `day`. */
export function monthEnd(day, months) {
  const date = new Date(day * DAY);
  return Date.UTC(date.getUTCFullYear(), date.getUTCMonth() + months + 1, 0) / DAY;
}

const SPELLINGS = [
  { weight: 8, name: "2024-03-05", write: (y, m, d) => `${y}-${two(m)}-${two(d)}` },
  { weight: 2, name: "2024-03-05 00:00:00", write: (y, m, d) => `${y}-${two(m)}-${two(d)} 00:00:00` },
  { weight: 3, name: "3/5/2024", write: (y, m, d) => `${m}/${d}/${y}` },
  { weight: 3, name: "05/03/2024", write: (y, m, d) => `${two(d)}/${two(m)}/${y}` },
  { weight: 1, name: "05.03.2024", write: (y, m, d) => `${two(d)}.${two(m)}.${y}` },
  { weight: 1, name: "2024/03/05", write: (y, m, d) => `${y}/${two(m)}/${two(d)}` },
  { weight: 1, name: "05-Mar-2024", write: (y, m, d) => `${two(d)}-${MONTHS[m - 1]}-${y}` },
];

/** One export's way of writing a day. */
export function chooseSpelling(random) {
  const { name, write } = weighted(random, SPELLINGS);
  return { name, spell: (day) => write(...isoOf(day).split("-").map(Number)) };
}

/** What a system or a typist puts in place of the true `day`. */
export function strayFor(random, day) {
  return random.pick([
    dayOf("9999-12-31"),
    dayOf("2099-12-31"),
    dayOf("1900-01-01"),
    dayOf("1970-01-01"),
    day + 365 * whole(random, 1, 10),
  ]);
}
