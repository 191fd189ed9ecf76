// Axes with round ends and ticks.

import type { Axis } from "../../pkg/types.js";

/** An axis that holds zero and every finite one of `values`, in about five round steps. */
export function axisFor(title: string, values: number[], format: (value: number) => string): Axis {
  const finite = values.filter(Number.isFinite);
  const [low, high] = [Math.min(0, ...finite), Math.max(0, ...finite)];
  const rough = (high - low || 1) / 5;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const first = Math.floor(low / step);
  const last = Math.max(first + 1, Math.ceil(high / step - 1e-9));
  const ticks = Array.from({ length: last - first + 1 }, (_, at) => (first + at) * step);
  return { title, min: first * step, max: last * step, ticks: ticks.map((value) => [value, format(value)]) };
}
