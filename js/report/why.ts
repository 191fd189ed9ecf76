// Drivers and segments in plain language, for the page and the report.

import { driverChart } from "../charts/index.js";
import type { Band, Condition, Driver, FeatureKind, Report, Segment } from "../index.js";
import { basisWords } from "../messages/basis.js";
import type { Locale } from "../messages/locale.js";
import { whyWords } from "../messages/why.js";
import { labelled, unitOf } from "./basis.js";
import { rangeText, type Sheet, wordingOf } from "./content.js";

type FileCounts = Report["file"];

/** About how many letters fit along a chart's axis. The table beside it has the labels in full. */
const AXIS_LETTERS = 56;

const amount = (locale: Locale, value: number) => locale.number(value, 0, Math.abs(value) < 1 ? 4 : 2);

/** `text` ends in the number `last`, which decides the unit's plural form. */
function withUnit(locale: Locale, kind: FeatureKind, text: string, last: number): string {
  return kind === "age" ? locale.words(whyWords).daysAgo(text, locale.count(last)) : text;
}

function span(locale: Locale, kind: FeatureKind, from: number, to: number): string {
  const words = locale.words(whyWords);
  if (kind === "flag" && from === to) return from ? words.yes : words.no;
  return from === to ? amount(locale, from) : `${amount(locale, from)}${from < 0 ? " – " : "–"}${amount(locale, to)}`;
}

function bandLabel(locale: Locale, kind: FeatureKind, { value, range, blank }: Band): string {
  const words = locale.words(whyWords);
  return value ?? (range ? span(locale, kind, ...range) : blank ? words.blank : words.rest);
}

function countHeadings(locale: Locale, file: FileCounts): string[] {
  const { hits, share, rate, range } = locale.words(whyWords).headings;
  const rows = locale.words(basisWords).unitNames[unitOf({ file })];
  return [rows, hits, labelled(locale, file, share), labelled(locale, file, rate), range];
}

function countCells(locale: Locale, part: Band | Segment): string[] {
  const { number, percent } = locale;
  return [number(part.rows), number(part.hits), percent(part.share, 1), percent(part.rate, 1), rangeText(locale, part)];
}

/** How the outcome moves with one column: a chart, the full names of its bars, and the same as a table. */
export function driverOf(locale: Locale, driver: Driver, file: FileCounts) {
  const [words, { kind, bands }] = [locale.words(whyWords), driver];
  const column = kind === "age" ? words.ageOf(driver.column) : driver.column;
  const names = bands.map((band) => bandLabel(locale, kind, band));
  const most = Math.max(4, Math.floor(AXIS_LETTERS / bands.length));
  const labels = names.map((name) =>
    kind === "category" && [...name].length > most ? `${[...name].slice(0, most - 1).join("")}…` : name,
  );
  const sheet: Sheet = {
    title: words.by(driver.column),
    headings: [column, ...countHeadings(locale, file)],
    rows: bands.map((band, at) => [names[at] ?? "", ...countCells(locale, band)]),
  };
  const chart = driverChart({ ...driver, column }, { labels, baseRate: file.averageRate }, wordingOf(locale));
  return { chart, names, sheet };
}

function conditionText(locale: Locale, { column, kind, atLeast, atMost, values, blanks }: Condition): string {
  const words = locale.words(whyWords);
  const bound = (value: number) => withUnit(locale, kind, amount(locale, value), value);
  const allowed = values.map((value) => `“${value}”`);
  if (kind === "flag" && (atLeast ?? atMost) !== null) allowed.push(atLeast ? words.yes : words.no);
  else if (atLeast !== null && atMost !== null)
    allowed.push(withUnit(locale, kind, span(locale, kind, atLeast, atMost), atMost));
  else if (atLeast !== null) allowed.push(words.atLeast(bound(atLeast)));
  else if (atMost !== null) allowed.push(words.atMost(bound(atMost)));
  if (blanks === "only") return words.is(column, [words.blank]);
  if (allowed.length === 0) return words.is(column, [words.filled]);
  return words.is(column, blanks === "too" ? [...allowed, words.blank] : allowed);
}

export function segmentSheet(locale: Locale, { segments, file }: Report): Sheet {
  const words = locale.words(whyWords);
  // Where customers repeat, both they and their rows are counted.
  const customers = (text: string) => (unitOf({ file }) === "rows" ? [text] : []);
  const rows = segments.map((segment) => [
    segment.conditions.map((condition) => conditionText(locale, condition)).join(words.and),
    ...customers(locale.number(segment.customers)),
    ...countCells(locale, segment),
  ]);
  const headings = [
    words.group,
    ...customers(locale.words(basisWords).unitNames.customers),
    ...countHeadings(locale, file),
  ];
  return { title: words.segments, headings, rows };
}
