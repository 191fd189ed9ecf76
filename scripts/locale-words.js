// Writes src/cells/locale_words.rs from the Unicode CLDR data in Node's ICU: `node scripts/locale-words.js`.
// The table is committed, so that cells are read alike on every platform.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./shell.js";

/** In these, any three letters or more that start one month's name stand for it. */
const COMMON = ["en", "de", "fr", "es", "pt", "it", "nl"];
/** Croatian is absent, because its "listopad" is October and that of Polish and Czech is November. */
const OTHERS = `af ar ar-LB ar-MA az be bg bn bs ca cs da de-AT el es-419 es-PE et fi fil fr-CA gl he hi hu hy id is
  ja ka kk ko lt lv mk ms nb pl pt-PT ro ru sk sl sq sr sr-Latn sv sw ta tr uk ur uz vi zh zh-TW`.split(/\s+/);
/** Windows writes March so in German. */
const MORE_MONTHS = [["mrz", 3]];
/** Symbols in daily use that `Intl` does not give. */
const MORE_SYMBOLS = { BDT: ["Tk"], RUB: ["руб", "р"], TRY: ["TL"], UAH: ["грн"], VND: ["đ", "VNĐ"] };
const TIME_UNITS = ["second", "minute", "hour", "day", "week", "month", "year"];
const TIME_LOCALES = [...COMMON, "id", "ja", "ko", "pl", "ru", "sv", "tr", "zh", "zh-TW"];

const DAY_STYLES = [
  { dateStyle: "full", timeStyle: "short" },
  { dateStyle: "long", timeStyle: "short" },
  { dateStyle: "medium" },
  { weekday: "short", day: "numeric", month: "short", year: "numeric" },
  ...["long", "short"].flatMap((month) => [{ month }, { month, year: "numeric" }]),
];
const range = (count) => Array.from({ length: count }, (_, at) => at + 1);
const plain = (text) => text.normalize("NFKC").replace(/\p{Cf}/gu, "");
const wordsIn = (text) => plain(text).match(/[\p{L}\p{M}]+/gu) ?? [];

/** A word as it may be typed: in lower case, after capitals, and without accents. */
function spellings(word, locale) {
  const lower = word.toLocaleLowerCase(locale);
  const capitals = lower.toLocaleUpperCase(locale);
  // Databases make one letter small at a time, with no regard to the language.
  const byLetter = [...capitals].map((letter) => letter.toLowerCase()[0]).join("");
  const bare = /\p{Script=Latin}/u.test(lower) ? lower.normalize("NFD").replace(/\p{M}/gu, "") : lower;
  return [lower, word.toLowerCase(), capitals.toLowerCase(), byLetter, bare];
}

/** Each word of a locale's dates with its month, or with 0 if it occurs in every month, as a weekday does. */
function dateWords(locale) {
  const fixed = { timeZone: "UTC", calendar: "gregory", numberingSystem: "latn", hourCycle: "h23" };
  return DAY_STYLES.flatMap((style) => {
    const format = new Intl.DateTimeFormat(locale, { ...style, ...fixed });
    const wordsOf = (month) => range(7).flatMap((day) => wordsIn(format.format(Date.UTC(2024, month - 1, day, 14))));
    const byMonth = range(12).map((month) => new Set(wordsOf(month)));
    return byMonth.flatMap((words, at) =>
      [...words].flatMap((word) => {
        const isName = word.length > 1 && byMonth.filter((other) => other.has(word)).length === 1;
        return spellings(word, locale).map((spelling) => [spelling, isName ? at + 1 : 0]);
      }),
    );
  });
}

/** The words that name just one month. */
function unambiguous(pairs) {
  const months = new Map();
  for (const [word, month] of pairs.filter(([, month]) => month > 0))
    months.set(word, (months.get(word) ?? month) === month ? month : 0);
  return new Map([...months].filter(([, month]) => month > 0));
}

function monthNames() {
  const starts = ([word, month]) => range(word.length - 2).map((extra) => [word.slice(0, 2 + extra), month]);
  const common = unambiguous(
    [...COMMON.flatMap(dateWords), ...MORE_MONTHS].filter(([, month]) => month).flatMap(starts),
  );
  const rest = OTHERS.flatMap(dateWords).filter(([word]) => !common.has(word));
  const others = unambiguous(rest);
  const clashes = rest.filter(([word, month]) => month > 0 && !others.has(word));
  if (clashes.length) throw new Error(`These words name two months: ${[...new Set(clashes.map(([word]) => word))]}`);
  const words = [...COMMON, ...OTHERS].flatMap(dateWords).map(([word]) => word);
  return { common, others, fillers: words.filter((word) => !common.has(word) && !others.has(word)) };
}

/** Each currency's code and then its symbols, in any language and in that of any country. */
function currencies() {
  const letters = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
  const regions = letters.flatMap((first) => letters.map((second) => `und-${first}${second}`));
  const locales = new Set([...COMMON, ...OTHERS, ...regions.map((tag) => new Intl.Locale(tag).maximize().baseName)]);
  const known = Intl.NumberFormat.supportedLocalesOf([...locales]);
  const symbolOf = (locale, currency, currencyDisplay) =>
    new Intl.NumberFormat(locale, { style: "currency", currency, currencyDisplay })
      .formatToParts(1)
      .find(({ type }) => type === "currency").value;
  return Intl.supportedValuesOf("currency").map((code) => {
    const symbols = [symbolOf("en", code, "narrowSymbol"), ...known.map((locale) => symbolOf(locale, code, "symbol"))];
    const tidy = [...symbols, ...(MORE_SYMBOLS[code] ?? [])].map((symbol) =>
      plain(symbol)
        .toLowerCase()
        .replace(/^[. ]+|[. ]+$/g, ""),
    );
    return [...new Set([code.toLowerCase(), ...tidy.filter(Boolean).sort()])];
  });
}

/** A unit of time, in each plural form. */
function unitWords(unit) {
  return TIME_LOCALES.flatMap((locale) => {
    const format = new Intl.NumberFormat(locale, { style: "unit", unit, unitDisplay: "long" });
    return [1, 2, 5, 1.5].flatMap((count) => wordsIn(format.format(count))).flatMap((word) => spellings(word, locale));
  });
}

/** A Rust string of `words` with `|` between them, broken into lines. */
function literal(words) {
  const lines = words.join("|").match(/.{1,90}(\||$)/g);
  return `"${lines.join("\\\n    ")}"`;
}

const sorted = (words) => [...new Set(words)].sort();
const byMonth = (names) =>
  range(12)
    .map((month) => `    ${literal(sorted([...names.keys()].filter((word) => names.get(word) === month)))},`)
    .join("\n");

const { common, others, fillers } = monthNames();
writeFileSync(
  join(root, "src", "cells", "locale_words.rs"),
  `//! The words of dates, times and currencies, in lower case. Written by scripts/locale-words.js: do not edit.
//!
//! From Unicode CLDR ${process.versions.cldr}. Copyright © Unicode, Inc., under the Unicode License v3
//! (<https://www.unicode.org/license.txt>).

/// Each month's names and their beginnings in these languages: ${COMMON.join(", ")}.
pub const COMMON_MONTHS: [&str; 12] = [
${byMonth(common)}
];

/// Each month's names in ${OTHERS.length} further locales.
pub const OTHER_MONTHS: [&str; 12] = [
${byMonth(others)}
];

/// The other words of a date: weekdays, and the likes of "of" and "at".
pub const DATE_FILLERS: &str = ${literal(sorted(fillers))};

/// The words for a ${TIME_UNITS.join(", ")}.
pub const TIME_UNITS: [&str; ${TIME_UNITS.length}] = [
${TIME_UNITS.map((unit) => `    ${literal(sorted(unitWords(unit)))},`).join("\n")}
];

/// For each currency, its code and then its symbols, with \`_\` between them.
pub const CURRENCIES: &str = ${literal(currencies().map((names) => names.join("_")))};
`,
);
