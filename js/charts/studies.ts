// The charts that compare candidates, and those that show how one of them was fitted.

import type { Chart, DistanceCurve, Epoch, Evaluation, PathStep, Series } from "../../pkg/types.js";
import { axisFor } from "./axis.js";
import { type Point, reference, reliability, reliabilityChart } from "./evaluation.js";
import { type ChartWording, englishWording } from "./wording.js";

/** A candidate of a report, or anything else that has been evaluated. */
export interface Compared {
  name: string;
  evaluation: Evaluation;
}

/** The labels of these charts. */
export const englishStudyLabels = {
  hitRate: "Hit rate",
  falseAlarms: "Non-hits contacted",
  precision: "Precision",
  recall: "Recall",
  tried: "Columns tried",
  lost: "AUC lost so far",
  dropped: "After each column",
  neighbour: "Neighbour, nearest first",
  distance: "Distance",
  chord: "Chord",
  epoch: "Epoch",
  loss: "Training loss",
  learningRate: "Learning rate",
};

/** Every label and number format that these charts use. */
export type StudyWording = ChartWording & typeof englishStudyLabels & { number(value: number): string };

const english: StudyWording = {
  ...englishWording,
  ...englishStudyLabels,
  number: (value) => String(Number(value.toPrecision(6))),
};

/** The depths at which the targeting paper compares its methods. */
export function comparedDepths({ depths }: Evaluation): Evaluation["depths"] {
  return depths.filter(({ depth }) => depth >= 0.05 && depth <= 0.5);
}

function overlay(all: Compared[], mark: Series["mark"], pointsOf: (evaluation: Evaluation) => Point[]): Series[] {
  return all.map(({ name, evaluation }, colour) => ({ name, mark, colour, points: pointsOf(evaluation) }));
}

function baseRate([first]: Compared[], wording: StudyWording, to: number): Series {
  const rate = first ? first.evaluation.positives / first.evaluation.rows : 0;
  return reference(wording.chance, [0, rate], [to, rate]);
}

const along = (series: Series[], axis: 0 | 1) => series.flatMap(({ points }) => points.map((point) => point[axis]));

/** Each candidate's hit rate, by the share of the list that is contacted. */
export function hitRateChart(all: Compared[], wording = english): Chart {
  const series = overlay(all, "dots", (of) => comparedDepths(of).map(({ depth, hitRate }) => [depth, hitRate]));
  const x = axisFor(wording.contacted, along(series, 0), wording.percent);
  const y = axisFor(wording.hitRate, along(series, 1), wording.percent);
  return { x, y, series: [...series, baseRate(all, wording, x.max)] };
}

/** The share of hits that is reached, against the share of non-hits that is contacted on the way. */
export function rocChart(all: Compared[], wording = english): Chart {
  const series = overlay(all, "line", ({ curve, rows, positives }) =>
    curve.map(({ customers, hits }) => [(customers - hits) / (rows - positives), hits / positives]),
  );
  return {
    x: axisFor(wording.falseAlarms, [1], wording.percent),
    y: axisFor(wording.captured, [1], wording.percent),
    series: [...series, reference(wording.chance, [0, 0], [1, 1])],
  };
}

/** The share of hits among those contacted, against the share of all hits that they are. */
export function precisionRecallChart(all: Compared[], wording = english): Chart {
  const series = overlay(all, "line", ({ curve, positives }) =>
    curve.filter(({ customers }) => customers > 0).map(({ customers, hits }) => [hits / positives, hits / customers]),
  );
  return {
    x: axisFor(wording.recall, [1], wording.percent),
    y: axisFor(wording.precision, along(series, 1), wording.percent),
    series: [...series, baseRate(all, wording, 1)],
  };
}

/** Actual against predicted rates under each method of `report.calibration.compared`. */
export function calibrationMethodsChart(all: Compared[], wording = english): Chart {
  return reliabilityChart(overlay(all, "dots", reliability), wording);
}

function numeric(x: string, y: string, series: Series[], { number }: StudyWording): Chart {
  const counts = axisFor(x, along(series, 0), number);
  const ticks = counts.ticks.filter(([value]) => Number.isInteger(value));
  return { x: { ...counts, ticks }, y: axisFor(y, along(series, 1), number), series };
}

/** The validation AUC that XGB-BFS has given up after each column that it tried. */
export function selectionChart(path: PathStep[], wording = english): Chart {
  const points = path.map(({ totalLoss }, at): Point => [at + 1, totalLoss]);
  return numeric(wording.tried, wording.lost, [{ name: wording.dropped, mark: "dots", colour: 0, points }], wording);
}

/** Improved kNN's sorted distances for a typical customer, cut at its K. */
export function distanceChart({ points, k }: DistanceCurve, wording = english): Chart {
  const series: Series[] = [
    { name: wording.distance, mark: "line", colour: 0, points },
    reference(wording.chord, points[0] ?? [0, 0], points.at(-1) ?? [0, 0]),
  ];
  return { ...numeric(wording.neighbour, wording.distance, series, wording), marker: k };
}

/** The loss or the learning rate of some networks, epoch by epoch. */
export function epochChart(
  networks: { name: string; epochs: Epoch[] }[],
  figure: "loss" | "learningRate",
  wording = english,
): Chart {
  const series = networks.map(
    ({ name, epochs }, colour): Series => ({
      name,
      colour,
      // A line through one point shows nothing.
      mark: epochs.length > 1 ? "line" : "dots",
      points: epochs.map((epoch) => [epoch.number, epoch[figure]]),
    }),
  );
  return numeric(wording.epoch, wording[figure], series, wording);
}
