// Leading a task, and running its jobs.

import type { Step, Task, Ticket, Worksite } from "../../../pkg/types.js";
import type { Instance, Staged } from "../instance.js";

/** A job's result on its way back to the task. */
export interface Delivery {
  id: number;
  output: Uint8Array;
  seconds: number;
}

/** Where a task stands. */
export type Advance = { result: unknown } | { tickets: Ticket[]; waiting: number; done: number };

/** `tell` receives the progress of the jobs. */
export function taskOperations(instance: Instance, tell: (step: Step) => void) {
  const { core, table } = instance;
  const [led, worksite] = [instance.hold<Task>(), instance.hold<Worksite>()];
  const lead = (task: Task) => {
    led.set(task);
    worksite.set(task.worksite());
  };
  return {
    catalogue: core.catalogue,
    openModel: core.openModel,
    startTraining: (rows: Staged, test: Staged | null, options: string) =>
      lead(core.Task.train(table(rows), test && table(test), options)),
    estimate: (rows: Staged, test: Staged | null, options: string) =>
      core.Task.estimate(table(rows), test && table(test), options),
    startFitting: (rows: Staged, options: string) => lead(core.Task.fit(table(rows), options)),
    startScoring: (model: Uint8Array, rows: Staged, options: string) =>
      lead(core.Task.score(model, table(rows), options)),
    /** Gives the task its jobs' results, and takes up to `wanted` new jobs. */
    advance(deliveries: Delivery[], wanted: number): Advance {
      const task = led.get();
      for (const { id, output, seconds } of deliveries) task.deliver(id, output, seconds);
      const result = task.advance();
      if (result !== undefined) return { result };
      const tickets = Array.from({ length: Math.min(wanted, task.waiting()) }, () => task.nextJob() as Ticket);
      return { tickets, waiting: task.waiting(), done: task.done() };
    },
    share: () => led.get().shared(),
    join(shared: Uint8Array) {
      worksite.set(new core.Worksite(shared));
    },
    runJob(id: number, job: Uint8Array): Delivery {
      const start = performance.now();
      const output = worksite.get().run(job, tell);
      return { id, output, seconds: (performance.now() - start) / 1000 };
    },
  };
}
