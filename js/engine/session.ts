// One call of the API: the instances that it has borrowed, its progress and its abort.

import { platform } from "#platform";
import type { ColumnData, TableData } from "../../pkg/types.js";
import { describe, PropensityError } from "../errors.js";
import type { Progress, RunOptions } from "../options.js";
import type { ModuleName, Staged } from "./operations.js";
import { borrow, giveBack } from "./pool.js";
import type { Runner } from "./runner.js";

/** Work on less data than this is over before a worker could have started. */
const SMALL_BYTES = 100_000;
/** Copying to a worker blocks the sender, so a table goes in pieces of about this size. */
const PIECE_BYTES = 8 * 2 ** 20;

function bytesOf({ codes, dictionary, steps }: ColumnData): number {
  return codes[1].length + dictionary.text.length + dictionary.ends.length + (steps ? sizeOf(steps.table) : 0);
}

/** The memory that a table takes. */
export function sizeOf(table: TableData): number {
  return table.columns.reduce((sum, column) => sum + bytesOf(column), 0);
}

export class Session {
  readonly workers: number | undefined;
  readonly #onProgress: RunOptions["onProgress"];
  readonly #runners: Runner[] = [];
  #stop: (reason: unknown) => void = () => {};
  #isOver = false;
  #fraction = 0;
  #slots = 0;

  private constructor({ workers, onProgress }: RunOptions) {
    this.workers = workers;
    this.#onProgress = onProgress;
  }

  /** Runs `work`. An abort or a failure ends its workers at once, which is all that cancelling takes. */
  static async run<T>(options: RunOptions, work: (session: Session) => Promise<T>): Promise<T> {
    const { signal } = options;
    signal?.throwIfAborted();
    const session = new Session(options);
    const abort = () => session.#stop(signal?.reason);
    signal?.addEventListener("abort", abort);
    try {
      const result = await new Promise<T>((resolve, reject) => {
        session.#stop = reject;
        work(session).then(resolve, reject);
      });
      session.#isOver = true;
      await Promise.all(session.#runners.splice(0).map(giveBack));
      return result;
    } finally {
      session.#isOver = true;
      signal?.removeEventListener("abort", abort);
      for (const runner of session.#runners) runner.close();
    }
  }

  /** An instance for the rest of this call. `bytes` is the size of work whose time goes by its size. */
  async runner(bytes = Number.POSITIVE_INFINITY, module: ModuleName = "propensity"): Promise<Runner> {
    const runner = await borrow(module, this.workers === 0 || (this.workers === undefined && bytes <= SMALL_BYTES));
    if (this.#isOver) {
      await giveBack(runner);
      throw new Error("the call has ended");
    }
    this.#runners.push(runner);
    return runner;
  }

  /** Sends a table ahead of the operation that needs it. */
  async stage(runner: Runner, table: TableData): Promise<Staged> {
    const slot = this.#slots++;
    for (let next = 0; next < table.columns.length; ) {
      const piece: ColumnData[] = [];
      for (
        let bytes = 0;
        bytes < PIECE_BYTES && next < table.columns.length;
        bytes += bytesOf(piece.at(-1) as ColumnData)
      ) {
        piece.push(table.columns[next++] as ColumnData);
      }
      await runner.call("stage", slot, piece);
    }
    const { columns: _, ...rest } = table;
    return { ...rest, slot };
  }

  /** How many workers may each hold `bytes` of shared data, with all that jobs make from it. */
  workersFor(bytes: number): number {
    const BUDGET = 1.5 * 2 ** 30;
    return this.workers ?? Math.max(1, Math.min(platform.cores(), 16, Math.floor(BUDGET / (6 * bytes))));
  }

  /** Tells the caller how far the work is. */
  report(progress: Progress): void {
    if (this.#isOver) return;
    this.#fraction = Math.min(1, Math.max(this.#fraction, progress.fraction));
    const fail = (cause: unknown) => {
      const reason = describe(cause);
      this.#stop(
        new PropensityError(
          {
            code: "progress-failed",
            message: `The onProgress callback threw, so the work was stopped: ${reason}`,
            reason,
          },
          { cause },
        ),
      );
    };
    try {
      Promise.resolve(this.#onProgress?.({ ...progress, fraction: this.#fraction })).catch(fail);
    } catch (cause) {
      fail(cause);
    }
  }
}
