// Seeded tables and logs with known truths, for the tests and the benchmarks.

/** Uniform numbers from 0 to 1 (a 32-bit mixing counter), with `normal` and `pick` beside. */
export function randomOf(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  const random = () => {
    state = (state + 0x9e3779b9) | 0;
    let bits = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
    return ((bits ^ (bits >>> 15)) >>> 0) / 2 ** 32;
  };
  random.normal = () => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
  random.pick = (values) => values[Math.floor(random() * values.length)];
  return random;
}

export const sigmoid = (margin) => 1 / (1 + Math.exp(-margin));

/** The true log-odds of each kind of table, from one customer's values. */
export const TRUTHS = {
  smooth: (c) => -1.2 + 0.9 * c.usage - 0.02 * (c.tenure - 30) + (c.plan === "basic" ? 0.7 : -0.2) + 0.25 * c.calls,
  thresholds: (c) =>
    -3.4 +
    (c.calls >= 4 ? 4.5 : 0) +
    (c.spend > 110 && c.paperless === "No" ? 5 : 0) +
    (c.plan === "premium" && c.usage > 0.6 ? 5 : 0),
  interactions: (c) =>
    -1 +
    1.6 * c.usage * c.mood +
    (c.paperless === "Yes" ? 0.05 : -0.05) * (c.tenure - 36) +
    1.5 * Math.sin(c.spend / 15),
  majority: (c) => 1.6 - 0.035 * (c.tenure - 30) + (c.calls > 1 && c.mood < 0 ? 1.8 : 0) - 0.8 * Math.abs(c.usage),
  rare: (c) => -4.4 + 0.8 * c.usage + 0.4 * c.calls,
  noise: () => -0.4,
};

/** Row objects with an ID, numbers, blanks, categories and the outcome `churn`; and each row's true probability. */
export function customers(count, { seed = 1, truth = "smooth" } = {}) {
  const random = randomOf(seed);
  const round = (value) => Math.round(value * 100) / 100;
  const probabilities = [];
  const rows = Array.from({ length: count }, (_, row) => {
    const customer = {
      customer_id: `C${String(seed).padStart(3, "0")}-${String(row).padStart(6, "0")}`,
      tenure: 1 + Math.floor(random() * 72),
      usage: round(random.normal()),
      mood: round(random.normal()),
      spend: round(Math.exp(4.2 + 0.45 * random.normal())),
      calls: Math.floor(-1.7 * Math.log(1 - random())),
      age: random() < 0.1 ? null : 18 + Math.floor(random() * 60),
      plan: random.pick(["basic", "basic", "plus", "premium"]),
      region: random.pick(["north", "south", "east", "west", "NA"]),
      paperless: random.pick(["Yes", "No"]),
      visits: Math.floor(random() * 12),
    };
    probabilities.push(sigmoid(TRUTHS[truth](customer)));
    return { ...customer, churn: random() < probabilities[row] ? "Yes" : "No" };
  });
  return { rows, probabilities, labels: rows.map((row) => row.churn === "Yes") };
}

export const isoDay = (day) => new Date(Date.UTC(2024, 0, 1 + day)).toISOString().slice(0, 10);

/**
 * A log in which only the order of events tells who churns after 2024-03-31. Everyone has the same kinds and
 * numbers of events, on one day of their own, and the same last one; churners mostly complain after their refund, not before.
 */
export function orderedLog(count, seed = 1) {
  const random = randomOf(seed);
  const lines = ["customer_id,time,kind"];
  for (let customer = 0; customer < count; customer++) {
    const kinds = ["view", "view", "view", "buy", "buy", "complaint", "refund"].map((kind) => [random(), kind]);
    const order = [...kinds.sort(([a], [b]) => a - b).map(([, kind]) => kind), "view"];
    const day = 20 + Math.floor(random() * 9);
    for (const [at, kind] of order.entries()) lines.push(`${customer + 1},2024-03-${day} 1${at}:00,${kind}`);
    const churns = random() < (order.indexOf("complaint") > order.indexOf("refund") ? 0.9 : 0.1);
    if (!churns) lines.push(`${customer + 1},2024-04-30 09:00,view`);
  }
  return lines.join("\n");
}
