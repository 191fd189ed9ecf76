// The gains, lift and calibration charts of an evaluation.

import type { Chart, Evaluation, Series } from "../../pkg/types.js";
import { axisFor } from "./axis.js";
import { type ChartWording, englishWording } from "./wording.js";

/** An x and a y. */
export type Point = [number, number];

/** Lift at a smaller depth rests on so few customers that it is mostly noise. */
const LEAST_LIFT_DEPTH = 0.01;

/** A dashed line to compare with. */
export function reference(name: string, from: Point, to: Point): Series {
  return { name, mark: "dashes", points: [from, to] };
}

function gains({ curve, rows, positives }: Evaluation): Point[] {
  return curve.map(({ customers, hits }) => [customers / rows, hits / positives]);
}

/** The share of all hits that is reached, by the share of the list that is contacted. */
export function gainsChart(evaluation: Evaluation, wording: ChartWording = englishWording): Chart {
  return {
    x: axisFor(wording.contacted, [1], wording.percent),
    y: axisFor(wording.captured, [1], wording.percent),
    series: [
      { name: wording.model, mark: "area", colour: 0, points: gains(evaluation) },
      reference(wording.chance, [0, 0], [1, 1]),
    ],
  };
}

/** The hit rate over the base rate, by the share of the list that is contacted. */
export function liftChart(evaluation: Evaluation, wording: ChartWording = englishWording): Chart {
  const points = gains(evaluation)
    .filter(([depth]) => depth >= LEAST_LIFT_DEPTH * 0.9)
    .map(([depth, captured]): Point => [depth, captured / depth]);
  return {
    x: axisFor(wording.contacted, [1], wording.percent),
    y: axisFor(wording.lift, [1, ...points.map(([, lift]) => lift)], wording.times),
    series: [{ name: wording.model, mark: "line", colour: 0, points }, reference(wording.chance, [0, 1], [1, 1])],
  };
}

/** Actual against predicted rates. `before` is the evaluation under the method `none` in `report.calibration.compared`. */
export function calibrationChart(
  { before, after }: { before?: Evaluation; after: Evaluation },
  wording: ChartWording = englishWording,
): Chart {
  const dots = (name: string, colour: number, evaluation: Evaluation): Series => ({
    name,
    mark: "dots",
    colour,
    points: reliability(evaluation),
  });
  const intervals = after.calibration.map(({ low, high }): Point => [low, high]);
  const series = [
    ...(before ? [dots(wording.before, 1, before)] : []),
    { ...dots(before ? wording.after : wording.model, 0, after), intervals },
  ];
  return reliabilityChart(series, wording);
}

/** The predicted and the actual rate of each calibration bin. */
export function reliability({ calibration }: Evaluation): Point[] {
  return calibration.map(({ predicted, observed }) => [predicted, observed]);
}

/** Series of actual against predicted rates, on equal axes with their diagonal. */
export function reliabilityChart(series: Series[], wording: ChartWording): Chart {
  const rates = series.flatMap(({ points, intervals = [] }) => [...points, ...intervals]).flat();
  const x = axisFor(wording.predicted, rates, wording.percent);
  return {
    x,
    y: { ...x, title: wording.observed },
    series: [reference(wording.perfect, [0, 0], [x.max, x.max]), ...series],
  };
}
