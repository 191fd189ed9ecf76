// The charts of a campaign: what drives the outcome, the profit to expect, and what came of a list.

import type { CampaignPlan, Chart, Depth, Driver } from "../../pkg/types.js";
import { axisFor } from "./axis.js";
import { type ChartWording, englishWording } from "./wording.js";

type Point = [number, number];

/** The hit rate in each of a driver's bands, which `labels` name, against the overall `baseRate`. */
export function driverChart(
  { column, bands }: Driver,
  { labels, baseRate }: { labels: string[]; baseRate: number },
  wording: ChartWording = englishWording,
): Chart {
  const [min, max] = [-0.5, bands.length - 0.5];
  const intervals = bands.map(({ low, high }): Point => [low, high]);
  return {
    x: { title: column, min, max, ticks: labels.map((label, at) => [at, label]) },
    y: axisFor(wording.hitRate, intervals.flat(), wording.percent),
    series: [
      { name: wording.hitRate, mark: "bars", colour: 0, points: bands.map(({ rate }, at) => [at, rate]), intervals },
      { name: wording.average, mark: "dashes", points: [min, max].map((x) => [x, baseRate]) },
    ],
  };
}

/** Expected profit by the number of customers contacted, with the best number marked. */
export function profitChart({ curve, best }: CampaignPlan, wording: ChartWording = englishWording): Chart {
  const points = curve.map(({ customers, profit }): Point => [customers, profit]);
  const x = axisFor(
    wording.headCount,
    points.map(([customers]) => customers),
    wording.number,
  );
  return {
    x,
    y: axisFor(
      wording.profit,
      points.map(([, profit]) => profit),
      wording.number,
    ),
    series: [
      { name: wording.profit, mark: "area", colour: 0, points },
      { name: wording.breakEven, mark: "dashes", points: [0, x.max].map((end) => [end, 0]) },
    ],
    marker: best.customers,
  };
}

/** The real hit rate down a past list, against the `promisedByDepth` of its follow-up. */
export function promiseChart(depths: Depth[], promised: number[], wording: ChartWording = englishWording): Chart {
  const intervals = depths.map(({ low, high }): Point => [low, high]);
  const along = (rates: number[]) => depths.map(({ depth }, at): Point => [depth, rates[at] ?? 0]);
  return {
    x: axisFor(wording.listed, [1], wording.percent),
    y: axisFor(wording.hitRate, [...promised, ...intervals.flat()], wording.percent),
    series: [
      { name: wording.predicted, mark: "line", colour: 1, points: along(promised) },
      {
        name: wording.observed,
        mark: "dots",
        colour: 0,
        points: along(depths.map(({ hitRate }) => hitRate)),
        intervals,
      },
    ],
  };
}
