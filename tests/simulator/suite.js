// The tests of a range of simulated exports.

import { expect, test } from "vitest";
import { simulate } from "./verdict.js";

/** Seeds 1 to `count` must each end right, and at most one in ten may need a question to get there. */
export function testExports(count) {
  const seeds = Array.from({ length: count }, (_, at) => at + 1);
  const runs = new Map();
  const runOf = (seed) => runs.get(seed) ?? runs.set(seed, simulate(seed)).get(seed);

  test.each(seeds)("export %i ends within tolerance of the truth", async (seed) => {
    const { about, faults } = await runOf(seed);
    expect(faults, `${about}; see node tests/simulator/main.js ${seed}`).toEqual([]);
  });

  test("at most one export in ten ends in a question", async () => {
    const asked = [];
    for (const seed of seeds) {
      const { questions } = await runOf(seed);
      if (questions.length > 0) asked.push(`${seed}: ${questions.join(", ")}`);
    }
    expect(asked.length, asked.join("\n")).toBeLessThanOrEqual(count / 10);
  });
}
