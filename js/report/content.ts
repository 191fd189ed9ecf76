// The findings as words, figures and tables in one language. The page and the report show the same ones.

import { type Chart, type ChartWording, calibrationChart } from "../charts/index.js";
import type { Baseline, CalibrationMethod, Evaluation, Notice, Question } from "../index.js";
import { basisWords } from "../messages/basis.js";
import type { Locale } from "../messages/locale.js";
import { calibrationWords, chartWords, depthWords, metricWords, verdictWords } from "../messages/results.js";
import { type Basis, basisOf, headCount, isOfTestRows, labelled, unitOf } from "./basis.js";
import { type DepthRow, depthAt } from "./depth.js";

/** The depth that the verdict speaks of. */
const VERDICT_DEPTH = 0.1;

/** A table of plain text. The first cell of a row names it. */
export interface Sheet {
  title: string;
  headings: string[];
  rows: string[][];
}

export type Figure = [label: string, value: string, note?: string];

export interface Tested extends Basis {
  question: Question;
  baseline?: Baseline | null;
  notices: Notice[];
}

export function wordingOf(locale: Locale): ChartWording {
  return {
    ...locale.words(chartWords),
    percent: (share) => locale.percent(share, 0, 2),
    times: (multiple) => locale.times(multiple, 0, 2),
    number: (value) => locale.number(value, 0, 2),
  };
}

/** The result in one sentence, the figures beside it, what they are of, and any reasons for distrust. */
export function verdictOf(locale: Locale, tested: Tested) {
  const { notices } = tested;
  const isChance = notices.some(({ code }) => code === "no-better-than-chance");
  return {
    sentence: isChance ? locale.words(verdictWords).chance : headline(locale, tested),
    figures: headlineFigures(locale, tested),
    // The figures themselves say as much of a plain test in folds.
    basis: isOfTestRows(tested) || tested.evaluation.baseRate ? basisOf(locale, tested) : "",
    // A leak that was left out has been dealt with, and the matter of the model's file belongs to saving it.
    cautions: notices.filter(({ code }) => !code.startsWith("leak") && code !== "model-holds-rows"),
  };
}

function headline(locale: Locale, tested: Tested): string {
  const words = locale.words(verdictWords);
  const { evaluation } = tested;
  const { column, kind, positive } = tested.question.target;
  const top = depthAt(evaluation, VERDICT_DEPTH);
  const isEstimate = Boolean(evaluation.baseRate);
  const counted = isOfTestRows(tested)
    ? words.ofTested(locale.number(top.customers), headCount(locale, tested, evaluation.rows))
    : headCount(locale, tested, top.customers);
  return words.verdict({
    depth: locale.percent(VERDICT_DEPTH),
    headCount: isEstimate ? "" : counted,
    captured: locale.percent(top.captured),
    lift: locale.number(top.lift, 1),
    hits: kind === "date" ? words.withDate(column) : words.withValue(column, positive),
    isEstimate,
  });
}

function headlineFigures(locale: Locale, tested: Tested): Figure[] {
  const words = locale.words(verdictWords);
  const { number, percent } = locale;
  const { evaluation, baseline, validation } = tested;
  const depth = percent(VERDICT_DEPTH);
  const { hitRate, low, high } = depthAt(evaluation, VERDICT_DEPTH);
  const range = low === undefined || high === undefined ? "" : words.range(percent(low), percent(high));
  const rule = (baseline: Baseline): Figure => [
    labelled(locale, evaluation, words.baseline),
    percent(depthAt(baseline.evaluation, VERDICT_DEPTH).hitRate),
    words.baselineRule(depth, baseline.column),
  ];
  return [
    [labelled(locale, evaluation, words.hitRate(depth)), percent(hitRate), range],
    ...(baseline ? [rule(baseline)] : []),
    chanceFigure(locale, tested),
    [words.tested[unitOf(tested)], number(evaluation.rows), validation ? words.methods[validation.method] : ""],
  ];
}

function chanceFigure(locale: Locale, basis: Basis): Figure {
  const words = locale.words(verdictWords);
  const { evaluation, file } = basis;
  const counts = (hits: number, rows: number) => [locale.count(hits), headCount(locale, basis, rows)] as const;
  const rate = evaluation.baseRate ?? evaluation.positives / evaluation.rows;
  const note = evaluation.baseRate
    ? words.givenRate(file ? words.baseCounts(...counts(file.hits, file.rows)) : "")
    : (isOfTestRows(basis) ? words.testCounts : words.baseCounts)(...counts(evaluation.positives, evaluation.rows));
  return [words.baseRate, locale.percent(rate, rate < 0.1 ? 1 : 0), note];
}

/** What a probability means where the outcome has no horizon, to be said wherever probabilities are summed. */
export function meaningOf(locale: Locale, { goal, horizonDays }: Question): string {
  return horizonDays === null ? locale.words(basisWords).meanings[goal] : "";
}

export function rangeText({ percent }: Locale, { low, high }: { low?: number; high?: number }): string {
  return low === undefined || high === undefined ? "–" : `${percent(low, 1)} – ${percent(high, 1)}`;
}

/** With no `basis`, the rows are plain counts of customers. */
export function depthSheet(locale: Locale, depths: DepthRow[], basis: Partial<Basis> = {}): Sheet {
  const [{ table, headings }, { number, percent, times }] = [locale.words(depthWords), locale];
  const rows = depths.map((row) => [
    percent(row.depth, 0, 1),
    number(row.customers),
    number(row.hits),
    percent(row.hitRate, 1),
    rangeText(locale, row),
    times(row.lift, 2),
    percent(row.captured, 1),
  ]);
  const names = isOfTestRows(basis) ? locale.words(verdictWords).tested : locale.words(basisWords).unitNames;
  const { depth, hits, hitRate, range, lift, captured } = headings;
  const scaled = [hits, hitRate].map((label) => labelled(locale, basis.evaluation ?? {}, label));
  return { title: table, headings: [depth, names[unitOf(basis)], ...scaled, range, lift, captured], rows };
}

/** The figures of a model, with how it was calibrated and, if they were kept, its figures before that. */
export interface Calibrated {
  evaluation: Evaluation;
  before?: Evaluation;
  method: CalibrationMethod;
}

export function calibrationOf(
  locale: Locale,
  { evaluation, before, method }: Calibrated,
): { lead: string; chart: Chart } {
  return {
    lead: locale.words(calibrationWords).lead(locale.number(100 * evaluation.ece, 1)),
    chart: calibrationChart({ before: method === "none" ? undefined : before, after: evaluation }, wordingOf(locale)),
  };
}

export function metricSheet(locale: Locale, { evaluation, before, method }: Calibrated): Sheet & { note: string } {
  const [words, { number }] = [locale.words(metricWords), locale];
  const rows = (Object.keys(words.metrics) as (keyof typeof words.metrics)[]).map((key) => {
    const [name = "", meaning = ""] = words.metrics[key];
    const shown = (of?: Evaluation) => (of ? number({ ...of, ...of.confusion }[key], 3) : "–");
    return [name, shown(evaluation), shown(before), meaning];
  });
  const interval = words.interval(number(evaluation.aucLow, 3), number(evaluation.aucHigh, 3));
  return { title: words.title, headings: words.headings, rows, note: `${interval} ${words.calibrations[method]}` };
}
