// What one WebAssembly instance can be asked to do, in a worker or on the calling thread.

import { bind as bindMain } from "../../pkg/propensity.js";
import type { ColumnData, Problem, Reader, Scored, Step, TableData, Task, Ticket, Worksite } from "../../pkg/types.js";
import { bind as bindWorkbooks } from "../../pkg/workbooks.js";
import { describe } from "../errors.js";

/** A table that was sent ahead, in pieces, by `stage`. */
export interface Staged extends Omit<TableData, "columns"> {
  slot: number;
}

/** A job's result on its way back to the task. */
export interface Delivery {
  id: number;
  output: Uint8Array;
  seconds: number;
}

/** Where a task stands. */
export type Advance = { result: unknown } | { tickets: Ticket[]; waiting: number; done: number };

export type Operations = ReturnType<typeof instantiate>;

/** The main module, or the one that only reads files and writes workbooks. */
export type ModuleName = "propensity" | "workbooks";

/** A compiled module. */
export interface Compiled {
  name: ModuleName;
  module: WebAssembly.Module;
}

/** The exports of both modules. An instance has only its own, and is asked only for those. */
type Core = ReturnType<typeof bindMain> & { listXlsx(table: TableData, scored: Scored, options: string): Uint8Array };

/** A new instance. `tell` receives the progress of its jobs. */
export async function createOperations({ name, module }: Compiled, tell: (step: Step) => void): Promise<Operations> {
  const core = (name === "workbooks" ? bindWorkbooks() : bindMain()) as unknown as Core & Core["default"];
  const { memory } = await core({ module_or_path: module });
  return instantiate(core, memory, tell);
}

function instantiate(core: Core, memory: WebAssembly.Memory, tell: (step: Step) => void) {
  const held: { reader?: Reader; task?: Task; worksite?: Worksite } = {};
  let staged: ColumnData[][] = [];
  const table = ({ slot, ...rest }: Staged): TableData => ({ ...rest, columns: staged[slot]?.splice(0) ?? [] });
  const present = <T>(thing: T | undefined): T => {
    if (thing === undefined) throw new Error("an operation came out of order");
    return thing;
  };
  const lead = (task: Task) => {
    held.task = task;
    held.worksite = task.worksite();
  };

  return {
    stage(slot: number, columns: ColumnData[]) {
      staged[slot] = [...(staged[slot] ?? []), ...columns];
    },
    /** Drops what the last call left, and gives the bytes that the instance has grown to. */
    clear() {
      for (const name of ["reader", "task", "worksite"] as const) {
        held[name]?.free();
        held[name] = undefined;
      }
      staged = [];
      return memory.buffer.byteLength;
    },

    startReading(options: string, size: number, verbatim: boolean) {
      held.reader = new core.Reader(options, size, verbatim);
    },
    read: (bytes: Uint8Array) => present(held.reader).push(bytes),
    finishReading() {
      const reader = present(held.reader);
      held.reader = undefined;
      return reader.finish();
    },

    startTraining: (rows: Staged, test: Staged | null, options: string) =>
      lead(core.Task.train(table(rows), test && table(test), options)),
    estimate: (rows: Staged, test: Staged | null, options: string) =>
      core.Task.estimate(table(rows), test && table(test), options),
    startFitting: (rows: Staged, options: string) => lead(core.Task.fit(table(rows), options)),
    startScoring: (model: Uint8Array, rows: Staged, options: string) =>
      lead(core.Task.score(model, table(rows), options)),
    /** Gives the task its jobs' results, and takes up to `wanted` new jobs. */
    advance(deliveries: Delivery[], wanted: number): Advance {
      const task = present(held.task);
      for (const { id, output, seconds } of deliveries) task.deliver(id, output, seconds);
      const result = task.advance();
      if (result !== undefined) return { result };
      const tickets = Array.from({ length: Math.min(wanted, task.waiting()) }, () => task.nextJob() as Ticket);
      return { tickets, waiting: task.waiting(), done: task.done() };
    },
    share: () => present(held.task).shared(),
    join(shared: Uint8Array) {
      held.worksite = new core.Worksite(shared);
    },
    runJob(id: number, job: Uint8Array): Delivery {
      const start = performance.now();
      const output = present(held.worksite).run(job, tell);
      return { id, output, seconds: (performance.now() - start) / 1000 };
    },

    cells: (rows: Staged) => core.cells(table(rows)),
    overview: (rows: Staged, options: string) => core.overview(table(rows), options),
    list: (rows: Staged, scored: Scored, options: string, wanted: string) =>
      core.list(table(rows), scored, options, wanted),
    listXlsx: (rows: Staged, scored: Scored, options: string) => core.listXlsx(table(rows), scored, options),
    followUp: (list: Staged, outcomes: Staged, options: string) => core.followUp(table(list), table(outcomes), options),
    fromEvents: (logs: Staged[], attributes: Staged | null, recipe: string) =>
      core.fromEvents(logs.map(table), attributes && table(attributes), recipe),
    evaluate: core.evaluate,
    checkModelSize: core.checkModelSize,
    describeModel: core.describeModel,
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
