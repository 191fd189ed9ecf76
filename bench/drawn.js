// Large tables with the column mix of a real one.

import { randomOf } from "../tests/generate.js";
import { open } from "./tables.js";

/**
 * Cell2Cell drawn up to `rows` rows, as CSV in pieces. Each row has a fresh ID and is one real customer with
 * a third of the cells from others, so that rows neither repeat nor give their outcome away.
 */
export function drawnUp(rows) {
  const { header, lines } = open("Cell2Cell");
  const [cells, random] = [lines.map((line) => line.split(",")), randomOf(rows)];
  const line = (row) =>
    random
      .pick(cells)
      .map((cell, at) => (at === 0 ? 1e7 + row : at > 1 && random() < 1 / 3 ? random.pick(cells)[at] : cell));
  const piece = (start) =>
    Array.from({ length: Math.min(10_000, rows - start) }, (_, at) => `${line(start + at)}\n`).join("");
  return [`${header}\n`, ...Array.from({ length: Math.ceil(rows / 10_000) }, (_, at) => piece(at * 10_000))].map(
    (text) => Buffer.from(text),
  );
}
