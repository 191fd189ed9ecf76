// What the tests of lists share: a small model, and files as businesses have them.

import { fit, readTable } from "propensity";
import { randomOf, sigmoid } from "./generate.js";

export const range = (count, make) => Array.from({ length: count }, (_, at) => make(at));

/** Customers with an ID, contact details, a risk and the outcome `churn`. */
export function people(count, idOf = (at) => `C${at + 1}`, seed = 1) {
  const random = randomOf(seed);
  return range(count, (at) => {
    const risk = Math.round(100 * random.normal()) / 100;
    return {
      customer_id: idOf(at),
      email: `person${at}@example.org`,
      phone: `+447700${900000 + at * 7}`,
      risk,
      churn: random() < sigmoid(2 * risk - 1) ? "Yes" : "No",
    };
  });
}

export const model = await fit(await readTable(people(400)), {
  target: "churn",
  learner: "logistic",
  ignore: ["email", "phone"],
});

/** The scores of `rows`, whose outcome is not yet known. */
export const scoresOf = async (rows) => model.score(await readTable(rows.map(({ churn: _, ...row }) => row)));

export const idsOn = async (scores, options) => (await scores.rows(options)).map((row) => row.customer_id);

export const csvOf = (rows) =>
  `${rows.map((cells) => cells.map((cell) => (/[,"]/.test(cell) ? `"${cell}"` : cell)).join(",")).join("\n")}\n`;

export const shuffled = (items, random) =>
  items
    .map((item) => [random(), item])
    .sort(([a], [b]) => a - b)
    .map(([, item]) => item);
