// The model in hand, trained here or opened from a file, and the depth at which its results are read.

import {
  type CandidateReport,
  loadModel,
  Model,
  type Progress,
  type Report,
  type RunOptions,
  train,
} from "../../js/index.js";
import type { PropensityProperties } from "../contract.js";
import type { Data } from "./data.js";
import { download, MODEL_EXTENSION, nameOf, renamed } from "./files.js";
import { optionsOf } from "./method.js";
import type { Workspace } from "./workspace.js";

/** The depth that the verdict speaks of, and at which the explorer starts. */
const USUAL_DEPTH = 0.1;

export interface Held {
  model: Model;
  /** The file that it was trained on or opened from. */
  name: string;
  /** Only for a model trained here, with the data and choices behind it. */
  training?: { report: Report; data: Data; taken?: Taken };
}

/** A row of an earlier run's leaderboard that was trained again as the model. */
export interface Taken {
  from: Report;
  candidate: CandidateReport;
}

/** A network's epochs so far. */
export interface Network {
  name: string;
  epochs: NonNullable<Progress["epoch"]>[];
}

export class ModelState {
  current?: Held;
  isUnsaved = false;
  /** In score-only mode, a model that the host page gave is the only one that may be used. */
  isFixed = false;
  /** The share of the list that the depth explorer is at. */
  depth = USUAL_DEPTH;
  /** Whether the candidates are shown side by side. */
  isComparing = false;
  /** The name of the candidate whose details are shown. */
  inspected?: string;
  /** The networks of the run in progress, by job. */
  readonly networks = new Map<number, Network>();

  constructor(private readonly app: Workspace) {}

  /** Whether the data step has changed since the model was trained. */
  get isOutdated(): boolean {
    const data = this.current?.training?.data;
    return data !== undefined && data !== this.app.data.current;
  }

  /** A model file keeps its figures but not its notices. */
  get isNoBetterThanChance(): boolean {
    const notices = this.current?.training?.report.notices;
    if (notices) return notices.some(({ code }) => code === "no-better-than-chance");
    return (this.current?.model.info.summary.evaluation?.aucLow ?? 1) <= 0.5;
  }

  train(): void {
    this.app.run("training", async (run) => {
      const data = this.app.data.current;
      // A change that was still waiting may have left no table.
      if (!data) return;
      await this.#train(data, run);
      this.isComparing = Boolean(data.method.study ?? data.method.learners);
      this.inspected = undefined;
    });
  }

  /** Trains one row of the leaderboard alone, on the same data and splits. */
  take(taken: Taken): void {
    this.app.run("training", (run) => this.#train(this.current?.training?.data as Data, run, taken));
  }

  async #train(data: Data, run: RunOptions, taken?: Taken): Promise<void> {
    const { app, networks } = this;
    const onProgress = (progress: Progress) => {
      const { epoch, stage } = progress;
      if (epoch) {
        // One job may train several networks in turn.
        const earlier = networks.get(epoch.job)?.epochs.filter(({ number }) => number < epoch.number) ?? [];
        networks.set(epoch.job, { name: stage, epochs: [...earlier, epoch] });
      }
      run.onProgress?.(progress);
    };
    const alone = taken && { learners: [taken.candidate.learner], seed: taken.from.seed };
    const trained = await train(data.file.table, { ...optionsOf(data), ...alone, ...run, onProgress }).finally(() =>
      networks.clear(),
    );
    this.#hold({ model: trained.model, name: data.file.name, training: { report: trained.report, data, taken } });
    app.list.restart({ file: data.file, scores: trained.scores });
    // The rows trained on are customers of some months ago, whose fate is known.
    if (data.logs) app.data.logs.score(data.logs);
    app.go("results");
    app.host.emit("trained", trained);
  }

  open(source: NonNullable<PropensityProperties["model"]>): void {
    this.app.run("reading", async (run) => {
      this.#hold({ model: source instanceof Model ? source : await loadModel(source, run), name: nameOf(source) });
      this.app.list.restart();
      this.app.go("list");
    });
  }

  async save(): Promise<void> {
    const { model, name } = this.current as Held;
    download(renamed(name, MODEL_EXTENSION), await model.save(), "application/octet-stream");
    this.app.update<ModelState>(this, { isUnsaved: false });
  }

  #hold(held: Held): void {
    this.current = held;
    this.isUnsaved = held.training !== undefined;
    this.depth = USUAL_DEPTH;
    this.app.data.logs.gathered = [];
  }
}
