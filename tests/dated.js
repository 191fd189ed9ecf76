// Exports whose columns of dates are of known kinds, and whose own date is known.

import { isoDay, randomOf, sigmoid } from "./generate.js";

export const [TODAY, LATER] = [400, 433];

/** Each kind of date as days from the export, and what it adds to the log-odds. */
const KINDS = {
  activity: (random) => {
    const idle = Math.floor(-20 * Math.log(1 - random()));
    return [-idle, idle / 18];
  },
  signUp: (random) => {
    const days = Math.floor(900 * random());
    return [-days, 1 - days / 450];
  },
  booking: (random) => [60 - Math.floor(600 * random()), 0],
  expiry: (random) => {
    const left = Math.floor(365 * random());
    return [left, left < 60 ? 2 : 0];
  },
  longExpiry: (random) => {
    const left = Math.floor(1095 * random());
    return [left, left < 150 ? 2.5 : 0];
  },
  birth: (random) => {
    const years = 18 + 55 * random();
    return [-Math.floor(365 * years), (45 - years) / 20];
  },
  stamp: () => [0, 0],
};

/** Customers on `today`, with a column of each kind that `columns` names. */
export function exported(columns, today, count = 1500) {
  const random = randomOf(today);
  return Array.from({ length: count }, () => {
    const calls = Math.floor(6 * random());
    const dates = Object.entries(columns).map(([name, kind]) => [name, ...KINDS[kind](random)]);
    const margin = dates.reduce((total, [, , effect]) => total + effect, calls / 4 - 3);
    const cells = Object.fromEntries(dates.map(([name, days]) => [name, isoDay(today + days)]));
    return { calls, ...cells, churn: random() < sigmoid(margin) };
  });
}
