// Generated customers to try the page on: one month whose outcome is known, and the month after.

export const DAY = 86_400_000;
const COLUMNS = [
  "Customer ID",
  "Joined",
  "Contract",
  "Plan",
  "Region",
  "Payment",
  "Monthly bill",
  "Logins last month",
  "Support calls",
  "Late payments",
  "Satisfaction",
];

const samples = new WeakSet<object>();

/** Whether `source` was generated, or made from what was, and so must be labelled as such. */
export function isSample(source: unknown): boolean {
  return samples.has(source as object);
}

export function asSample<Source extends object>(source: Source): Source {
  samples.add(source);
  return source;
}

/** Park and Miller's generator. */
export function seeded(seed: number): () => number {
  let state = seed;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}

export function isoDay(time: number): string {
  return new Date(time).toISOString().slice(0, 10);
}

/** The same bytes every time. The known month holds a leak, the cancellation reason, as real exports often do. */
export function sampleFile(month: "known" | "next"): File {
  const isKnown = month === "known";
  const [rows, today, firstId] = isKnown
    ? [5000, Date.UTC(2025, 4, 31), 10_001]
    : [3000, Date.UTC(2025, 5, 30), 20_001];
  const random = seeded(firstId);
  const pick = (...values: string[]) => values[Math.floor(random() * values.length)] as string;
  const count = (mean: number) => Math.floor(-mean * Math.log(random()));

  const lines = [[...COLUMNS, ...(isKnown ? ["Cancellation reason", "Churned"] : [])].join()];
  for (let row = 0; row < rows; row++) {
    const days = Math.floor(random() ** 1.5 * 1800);
    const contract = pick("Monthly", "Monthly", "One year", "Two years");
    const plan = pick("Basic", "Standard", "Standard", "Premium");
    const payment = pick("Card", "Direct debit", "Invoice");
    const bill = (plan === "Basic" ? 19 : plan === "Standard" ? 39 : 69) + random() * 25;
    const [logins, calls, late] = [count(12), count(1.6), count(0.7)];
    const satisfaction = random() < 0.2 ? undefined : 1 + Math.floor(random() ** 0.7 * 5);
    const logOdds =
      -2.4 +
      (contract === "Monthly" ? 1.3 + (logins < 3 ? 0.9 : 0) : 0) +
      (payment === "Invoice" ? 0.4 : 0) +
      0.015 * (bill - 50) +
      0.4 * Math.min(calls, 6) +
      0.45 * late -
      0.06 * Math.min(logins, 25) -
      0.4 * ((satisfaction ?? 3) - 3) -
      days / 6000;
    const hasLeft = random() < 1 / (1 + Math.exp(-logOdds));
    const outcome = hasLeft ? [pick("Price", "Service", "Moved", "Competitor"), "Yes"] : ["", "No"];
    const joined = isoDay(today - days * DAY);
    const account = [`C${firstId + row}`, joined, contract, plan, pick("North", "South", "East", "West"), payment];
    lines.push([...account, bill.toFixed(2), logins, calls, late, satisfaction, ...(isKnown ? outcome : [])].join());
  }
  return asSample(new File([lines.join("\n")], `generated-customers${isKnown ? "" : "-next-month"}.csv`));
}
