// The model in hand, trained here or opened from a file, and the depth at which its results are read.

import {
  type CandidateReport,
  loadModel,
  Model,
  type Progress,
  type Report,
  type RunOptions,
  type Scores,
  train,
} from "../../js/index.js";
import type { PropensityProperties } from "../contract.js";
import { type Data, revised } from "./data.js";
import { type Doubt, firstDoubt, settled } from "./doubt.js";
import { download, MODEL_EXTENSION, nameOf, renamed } from "./files.js";
import { optionsOf } from "./method.js";
import type { Workspace } from "./workspace.js";

/** The depth that the verdict speaks of, and at which the explorer starts. */
export const USUAL_DEPTH = 0.1;

export interface Held {
  model: Model;
  /** The file that it was trained on or opened from. */
  name: string;
  /** Missing for a model that was fitted without a test, or saved in version 1 of the file format. */
  report?: Report;
  /** Only for a model trained here: the data and choices behind it, and its own rows' scores. */
  training?: { data: Data; scores: Scores; taken?: Taken };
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

  /** What must be answered before the results of a model trained here are shown. */
  get doubt(): Doubt | undefined {
    const { report, training } = this.current ?? {};
    return report && training && firstDoubt(report, training.data.choices.keep);
  }

  /** Without a report, only the figures can tell. */
  get isNoBetterThanChance(): boolean {
    const notices = this.current?.report?.notices;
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

  /** Keeps a doubtful column that was known beforehand, which changes no figure, or else trains again without it. */
  answer(column: string, wasKnown: boolean): void {
    const { app } = this;
    app.run(wasKnown ? "checking" : "training", async (run) => {
      // A second click finds the question answered.
      if (this.doubt?.column !== column) return;
      const held = this.current as Required<Held>;
      const before = held.training.data;
      const { keep, ignore } = before.choices;
      const data = await revised(before, wasKnown ? { keep: [...keep, column] } : { ignore: [...ignore, column] }, run);
      if (wasKnown) {
        this.current = {
          ...held,
          report: settled(held.report, data.choices.keep),
          training: { ...held.training, data },
        };
        this.#announce();
      } else await this.#train(data, run);
      if (app.data.current === before) app.data.current = data;
    });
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
    const { model, report, scores } = trained;
    this.#hold({ model, name: data.file.name, report, training: { data, scores, taken } });
    app.list.restart({ file: data.file, scores });
    // The rows trained on are customers of some months ago, whose fate is known.
    if (data.logs) app.data.logs.score(data.logs);
    app.go("results");
    this.#announce();
  }

  /** The host page hears of a model once no question about it is open. */
  #announce(): void {
    const { model, report, training } = this.current as Required<Held>;
    if (!this.doubt) this.app.host.emit("trained", { model, report, scores: training.scores });
  }

  open(source: NonNullable<PropensityProperties["model"]>): void {
    this.app.run("reading", async (run) => {
      const model = source instanceof Model ? source : await loadModel(source, run);
      this.#hold({ model, name: nameOf(source), report: model.report ?? undefined });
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
