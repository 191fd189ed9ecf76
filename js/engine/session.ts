// One call of the API: the instances that it has borrowed, its progress and its abort.

import type { ColumnData, TableData } from "../../pkg/types.js";
import { describe, PropensityError } from "../errors.js";
import type { Progress, RunOptions } from "../options.js";
import { BUDGET_BYTES, Share, usefulWorkers } from "./budget.js";
import type { ModuleName, Staged } from "./instance.js";
import { borrow, giveBack } from "./pool.js";
import type { Runner } from "./runner.js";

/** Work on less data than this is over before a worker could have started. */
const SMALL_BYTES = 100_000;
/** Copying to a worker blocks the sender, so a table goes in pieces of about this size. */
const PIECE_BYTES = 8 * 2 ** 20;
/** An instance needs about this many times its data, with all that jobs make from it. */
const WORKING_COPIES = 6;

const ENDED = new Error("the call has ended");

function bytesOf({ codes, dictionary, steps }: ColumnData): number {
  return codes[1].length + dictionary.text.length + dictionary.ends.length + (steps ? sizeOf(steps.table) : 0);
}

/** The memory that a table takes. */
export function sizeOf(table: TableData): number {
  return table.columns.reduce((sum, column) => sum + bytesOf(column), 0);
}

/** The memory to claim for work on `bytes` of data. Small work claims none, so that it never waits for large. */
function memoryFor(bytes: number): number {
  return bytes > SMALL_BYTES && Number.isFinite(bytes) ? WORKING_COPIES * bytes : 0;
}

export class Session {
  readonly workers: number | undefined;
  readonly #onProgress: RunOptions["onProgress"];
  readonly #runners = new Set<Runner>();
  /** One for each instance asked for, because Node warns of more than ten listeners on a signal. */
  readonly #requests: AbortController[] = [];
  readonly #share = new Share(() => this.#starting > 0 || [...this.#runners].some(({ isWorking }) => isWorking));
  #starting = 0;
  #stagedBytes = 0;
  #isOver = false;
  #stop: (reason: unknown) => void = () => {};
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
      return await new Promise<T>((resolve, reject) => {
        session.#stop = (reason) => {
          // At once, so that no progress is told after an abort.
          session.#isOver = true;
          reject(reason);
        };
        work(session)
          .then((result) => session.#finish().then(() => result))
          .then(resolve, reject);
      });
    } finally {
      session.#isOver = true;
      for (const request of session.#requests) request.abort(ENDED);
      signal?.removeEventListener("abort", abort);
      for (const runner of session.#runners) runner.close();
      session.#share.release();
    }
  }

  /** Each instance stays this call's, to be ended by an abort, until the pool has it. */
  async #finish(): Promise<void> {
    const hand = (runner: Runner) => giveBack(runner, () => this.#runners.delete(runner));
    await Promise.all([...this.#runners].map(hand));
  }

  /** An instance for the rest of this call. `bytes` is the size of work whose time goes by its size. */
  async runner(bytes = Number.POSITIVE_INFINITY, module: ModuleName = "propensity"): Promise<Runner> {
    const isLocal = this.workers === 0 || (this.workers === undefined && bytes <= SMALL_BYTES);
    await this.#claim(isLocal, bytes);
    const request = new AbortController();
    this.#requests.push(request);
    this.#starting++;
    const runner = await borrow(module, isLocal, request.signal).finally(() => this.#starting--);
    if (this.#isOver) {
      runner.close();
      throw ENDED;
    }
    this.#runners.add(runner);
    return runner;
  }

  /** Waits for this call's turn to work on `bytes` of data. */
  async #claim(isLocal: boolean, bytes: number): Promise<void> {
    if (!this.#isOver) await this.#share.claim(isLocal ? "local" : "worker", memoryFor(bytes));
    if (this.#isOver) throw ENDED;
  }

  /** How many helpers this call may have by now, of the `most` that it would use alone. It never gets fewer. */
  helpers(most: number): number {
    return this.#share.hire(most);
  }

  /** Sends a table ahead of the operation that needs it. */
  async stage(runner: Runner, table: TableData): Promise<Staged> {
    const slot = this.#slots++;
    this.#stagedBytes += sizeOf(table);
    await this.#claim(runner.isLocal, this.#stagedBytes);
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
    return this.workers ?? Math.max(1, Math.min(usefulWorkers(), Math.floor(BUDGET_BYTES / (WORKING_COPIES * bytes))));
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
