// Files in which nothing predicts the outcome, and what `train` reports of them.

import { readTable, train } from "propensity";
import { randomOf } from "./generate.js";

/** 800 rows of 35 numbers and 5 many-valued categories, whose outcome is the toss of a coin. */
export function coinTosses(seed) {
  const random = randomOf(seed);
  const numbers = Array.from({ length: 35 }, (_, at) => `number_${at}`);
  const categories = Array.from({ length: 5 }, (_, at) => `category_${at}`);
  const row = () => [
    ...numbers.map(() => random.normal().toFixed(3)),
    ...categories.map(() => `level ${Math.floor(random() * 60)}`),
    random() < 0.5 ? "Yes" : "No",
  ];
  return [[...numbers, ...categories, "churn"], ...Array.from({ length: 800 }, row)].join("\n");
}

/** The reports of the files with seeds from `first`. */
export async function coinTossReports(count, first = 0) {
  const reports = [];
  for (let seed = first; seed < first + count; seed++) {
    reports.push((await train(await readTable(coinTosses(seed)), { target: "churn" })).report);
  }
  return reports;
}
