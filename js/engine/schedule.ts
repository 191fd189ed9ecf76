// Carries a task's jobs from the instance that leads it to the workers, and their results back.
// It knows nothing of what the jobs are.

import type { Ticket } from "../../pkg/types.js";
import type { Delivery } from "./operations/tasks.js";
import type { Runner } from "./runner.js";
import type { Session } from "./session.js";

/** Runs the task that `lead` has started, on up to `workers` workers, and gives its result. */
export async function runTask<T>(session: Session, lead: Runner, workers: number): Promise<T> {
  const free: Runner[] = [];
  const running = new Map<number, { progress: number; finished: Promise<void> }>();
  let deliveries: Delivery[] = [];
  let done = 0;
  const fraction = () => [...running.values()].reduce((sum, job) => sum + job.progress, done);

  const run = async (runner: Runner, { id, job, share, label }: Ticket, state: { progress: number }) => {
    runner.onStep = (step) => {
      state.progress = share * step.fraction;
      session.report({ fraction: fraction(), stage: label, ...(step.epoch && { epoch: { ...step.epoch, job: id } }) });
    };
    const delivery = await runner.call("runJob", id, job);
    deliveries.push(delivery);
    if (runner !== lead) free.push(runner);
  };
  const hire = async (shared: Uint8Array) => {
    const runner = await session.runner();
    await runner.call("join", shared);
    return runner;
  };

  for (;;) {
    const delivered = deliveries;
    deliveries = [];
    for (const { id } of delivered) running.delete(id);
    // With no helpers, the lead does the jobs itself. With some it only leads, so that it can always answer.
    const helpers = lead.isLocal ? 0 : session.helpers(workers);
    const next = await lead.call("advance", delivered, Math.max(1, helpers) - running.size);
    if ("result" in next) {
      // A job may still be running for a candidate that has since failed.
      await Promise.all([...running.values()].map((job) => job.finished));
      session.report({ fraction: 1, stage: "done" });
      return next.result as T;
    }
    done = next.done;
    const isOnlyJob = next.tickets.length === 1 && next.waiting === 0 && running.size === 0;
    for (const ticket of next.tickets) {
      const ready = helpers === 0 || isOnlyJob ? lead : free.pop();
      const runner = ready ? Promise.resolve(ready) : hire(await lead.call("share"));
      const state = { progress: 0, finished: runner.then((runner): Promise<void> => run(runner, ticket, state)) };
      // The failure is met in the race below, but perhaps not in this turn.
      state.finished.catch(() => {});
      running.set(ticket.id, state);
      session.report({ fraction: fraction(), stage: ticket.label });
    }
    await Promise.race([...running.values()].map((job) => job.finished));
  }
}
