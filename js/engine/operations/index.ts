// What one WebAssembly instance can be asked to do, in a worker or on the calling thread.

import type { Problem, Step } from "../../../pkg/types.js";
import { describe } from "../../errors.js";
import { type Compiled, Instance, type Staged } from "../instance.js";
import { campaignOperations } from "./campaign.js";
import { readingOperations } from "./reading.js";
import { taskOperations } from "./tasks.js";

export type Operations = Awaited<ReturnType<typeof createOperations>>;

/** A new instance. `tell` receives the progress of its jobs. */
export async function createOperations(compiled: Compiled, tell: (step: Step) => void) {
  const instance = await Instance.of(compiled);
  const { core, table, stage, clear } = instance;
  return {
    stage,
    clear,
    ...readingOperations(instance),
    ...taskOperations(instance, tell),
    ...campaignOperations(instance),
    cells: (rows: Staged) => core.cells(table(rows)),
    overview: (rows: Staged, options: string) => core.overview(table(rows), options),
    fromEvents: (logs: Staged[], attributes: Staged | null, recipe: string) =>
      core.fromEvents(logs.map(table), attributes && table(attributes), recipe),
    evaluate: core.evaluate,
    checkModelSize: core.checkModelSize,
    toSql: core.toSql,
    drawChart: core.drawChart,
    chartSvg: core.chartSvg,
  };
}

/** What an operation threw, as a problem, and whether the instance is ruined by it. */
export function toFailure(thrown: unknown): { problem: Problem; fatal: boolean } {
  if (!(thrown instanceof Error) && typeof (thrown as Problem)?.code === "string")
    return { problem: thrown as Problem, fatal: false };
  const reason = describe(thrown);
  // A panic is thrown with its message; a bare trap is a failed allocation.
  const problem =
    (thrown instanceof WebAssembly.RuntimeError && /unreachable/.test(reason)) ||
    /alloc|out of memory|capacity overflow/i.test(reason)
      ? {
          code: "out-of-memory",
          message:
            "There was not enough memory for this work. Nothing was lost: try fewer rows or columns, or close other programs.",
        }
      : {
          code: "internal-error",
          message: `Propensity hit a fault of its own and stopped this step. Nothing was lost. Please report it: ${reason}`,
          reason,
        };
  return { problem, fatal: true };
}
