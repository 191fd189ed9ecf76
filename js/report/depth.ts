// The figures at any depth of the list, read off an evaluation.

import type { Depth, Evaluation } from "../index.js";

/** A row of the depth table. Only the core's own rows have bounds. */
export type DepthRow = Omit<Depth, "low" | "high"> & Partial<Depth>;

/** The depth table's own row if it has one for that many customers, else a point between two of the curve's. */
export function depthAt({ rows, positives, depths, curve }: Evaluation, share: number): DepthRow {
  const customers = Math.min(rows, Math.max(1, Math.round(share * rows)));
  const exact = depths.find((row) => row.depth === share) ?? depths.find((row) => row.customers === customers);
  if (exact) return exact;
  const from = curve.findLast((point) => point.customers < customers) ?? { customers: 0, hits: 0 };
  const to = curve.find((point) => point.customers >= customers) ?? { customers: rows, hits: positives };
  const hits = from.hits + ((to.hits - from.hits) * (customers - from.customers)) / (to.customers - from.customers);
  const [depth, captured] = [customers / rows, hits / positives];
  return { depth, customers, hits, hitRate: hits / customers, lift: captured / depth, captured };
}
