// The words and number formats of the charts, which a caller may replace to translate them.

/** Every label and number format that the charts use. */
export interface ChartWording {
  contacted: string;
  captured: string;
  lift: string;
  model: string;
  chance: string;
  predicted: string;
  observed: string;
  before: string;
  after: string;
  perfect: string;
  hitRate: string;
  average: string;
  headCount: string;
  listed: string;
  profit: string;
  breakEven: string;
  /** Writes a count or an amount on an axis. */
  number(value: number): string;
  /** Writes a share, such as 0.25, on an axis. */
  percent(share: number): string;
  /** Writes a multiple, such as a lift of 2.5, on an axis. */
  times(multiple: number): string;
}

/** The default. */
export const englishWording: ChartWording = {
  contacted: "Customers contacted",
  captured: "Hits reached",
  lift: "Times chance",
  model: "With the model",
  chance: "At random",
  predicted: "Predicted rate",
  observed: "Actual rate",
  before: "Before calibration",
  after: "After calibration",
  perfect: "Perfect",
  hitRate: "Hit rate",
  average: "All customers",
  headCount: "Customers on the list",
  listed: "Share of the list",
  profit: "Expected profit",
  breakEven: "Break-even",
  number: (value) => value.toLocaleString("en"),
  percent: (share) => `${Number((share * 100).toFixed(2))}%`,
  times: (multiple) => `${Number(multiple.toFixed(2))}×`,
};
