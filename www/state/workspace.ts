// All that one element holds, and the queue through which it changes. Each topic has a class of its own.

import { type Notice, type Progress, PropensityError, type RunOptions, releaseWorkers } from "../../js/index.js";
import { Locale } from "../../js/messages/locale.js";
import type { PropensityEvents } from "../contract.js";
import { CustomerState } from "./customer.js";
import { DataState } from "./data.js";
import { FollowUpState } from "./follow-up.js";
import { ListState } from "./list.js";
import { ModelState } from "./model.js";
import { SharingState } from "./sharing.js";

export type StepName = "data" | "results" | "list" | "followUp";
export type Activity = "reading" | "checking" | "training" | "scoring" | "listing" | "writing";

/** What the workspace asks of its element. */
export interface Host {
  changed(): void;
  set(attribute: "lang" | "theme", value: string): void;
  emit<Name extends keyof PropensityEvents>(name: Name, detail: PropensityEvents[Name]): void;
}

export class Workspace {
  readonly data = new DataState(this);
  readonly model = new ModelState(this);
  readonly list = new ListState(this);
  readonly customer = new CustomerState(this);
  readonly followUp = new FollowUpState(this);
  readonly sharing = new SharingState(this);
  /** The column whose chart the results show. */
  driver?: string;
  locale = new Locale("en");
  isDark = false;
  scoreOnly = false;
  /** Whether the user has acted on the element, rather than only its host page. */
  isTouched = false;
  busy?: Progress & { activity: Activity };
  failure?: { problem: Notice; skipBadRows?: () => void };
  /** Counts the times that the queue has emptied. Controls then show the state again, in case a change failed. */
  settled = 0;
  #step: StepName = "data";
  #queue = Promise.resolve();
  #waiting = 0;
  #controller = new AbortController();

  constructor(readonly host: Host) {}

  get step(): StepName {
    return this.scoreOnly ? "list" : this.#step;
  }

  go(step: StepName): void {
    this.#step = step;
    this.failure = undefined;
    if (step === "list") this.list.ensureShown();
    this.host.changed();
  }

  /** Sets plain fields of any part of the state, and shows the result. */
  update<Part extends object>(part: Part, fields: Partial<Part>): void {
    Object.assign(part, fields);
    this.host.changed();
  }

  /**
   * Runs `work` after all earlier work. It must change the state only after its last call has succeeded, so
   * that an error or a cancel leaves the user with what they had. `skipBadRows` is offered for a ragged file.
   */
  run(activity: Activity, work: (run: RunOptions) => Promise<void>, skipBadRows?: () => void): void {
    const { signal } = this.#controller;
    const onProgress = (progress: Progress) => this.update<Workspace>(this, { busy: { ...progress, activity } });
    if (this.#waiting++ === 0) this.failure = undefined;
    this.#queue = this.#queue.then(async () => {
      try {
        signal.throwIfAborted();
        onProgress({ fraction: 0, stage: "" });
        await work({ signal, onProgress });
      } catch (thrown) {
        if (!signal.aborted) this.fail(thrown, skipBadRows);
      }
      if (--this.#waiting === 0) this.update<Workspace>(this, { busy: undefined, settled: this.settled + 1 });
    });
  }

  fail(thrown: unknown, skipBadRows?: () => void): void {
    const reason = thrown instanceof Error ? thrown.message : String(thrown);
    const problem =
      thrown instanceof PropensityError ? thrown.problem : { code: "internal-error", message: reason, reason };
    this.failure = { problem, skipBadRows: problem.code === "ragged-row" ? skipBadRows : undefined };
    this.host.emit("error", problem);
    this.host.changed();
  }

  cancel(): void {
    this.#controller.abort();
    this.#controller = new AbortController();
  }

  /** Ends every worker. The state stays, should the element come back. */
  release(): void {
    this.cancel();
    this.#queue.then(releaseWorkers);
  }
}
