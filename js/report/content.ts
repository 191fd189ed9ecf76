// The findings as words, figures and tables in one language. The page and the report show the same ones.

import { type Chart, type ChartWording, calibrationChart } from "../charts/index.js";
import type { Baseline, CalibrationMethod, Evaluation, Notice, Question, Target, TestMethod } from "../index.js";
import type { Locale } from "../messages/locale.js";
import { calibrationWords, chartWords, depthWords, metricWords, verdictWords } from "../messages/results.js";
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

export interface Tested {
  target: Target;
  evaluation: Evaluation;
  method?: TestMethod;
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

/** The result in one sentence, the figures beside it, and any reasons for distrust. */
export function verdictOf(locale: Locale, { target, evaluation, method, baseline, notices }: Tested) {
  const [words, { number, percent }, { rows, positives }] = [locale.words(verdictWords), locale, evaluation];
  const [top, depth] = [depthAt(evaluation, VERDICT_DEPTH), percent(VERDICT_DEPTH)];
  const isChance = notices.some(({ code }) => code === "no-better-than-chance");
  const sentence = words.verdict({
    depth,
    customers: locale.count(top.customers),
    captured: percent(top.captured),
    lift: number(top.lift, 1),
    column: target.column,
    values: target.positive,
  });
  const range = top.low === undefined || top.high === undefined ? "" : words.range(percent(top.low), percent(top.high));
  const rule = ({ column, evaluation }: Baseline): Figure => [
    words.baseline,
    percent(depthAt(evaluation, VERDICT_DEPTH).hitRate),
    words.baselineRule(depth, column),
  ];
  const figures: Figure[] = [
    [words.hitRate(depth), percent(top.hitRate), range],
    ...(baseline ? [rule(baseline)] : []),
    [
      words.baseRate,
      percent(positives / rows, positives < rows / 10 ? 1 : 0),
      words.baseCounts(locale.count(positives), locale.count(rows)),
    ],
    [words.tested, number(rows), method && words.methods[method]],
  ];
  // A leak that was left out has been dealt with, and the matter of the model's file belongs to saving it.
  const cautions = notices.filter(({ code }) => !code.startsWith("leak") && code !== "model-holds-rows");
  return { sentence: isChance ? words.chance : sentence, figures, cautions };
}

/** What a probability means where the outcome has no horizon, to be said wherever probabilities are summed. */
export function meaningOf(locale: Locale, { goal, horizonDays }: Question): string {
  return horizonDays === null ? locale.words(verdictWords).meanings[goal] : "";
}

export function rangeText({ percent }: Locale, { low, high }: { low?: number; high?: number }): string {
  return low === undefined || high === undefined ? "–" : `${percent(low, 1)} – ${percent(high, 1)}`;
}

export function depthSheet(locale: Locale, depths: DepthRow[]): Sheet {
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
  return { title: table, headings, rows };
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
