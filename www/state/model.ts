// The model in hand, trained here or opened from a file, and the depth at which its results are read.

import { loadModel, Model, type Report, train } from "../../js/index.js";
import type { PropensityProperties } from "../contract.js";
import type { Data } from "./data.js";
import { download, MODEL_EXTENSION, nameOf, renamed } from "./files.js";
import type { Workspace } from "./workspace.js";

/** The depth that the verdict speaks of, and at which the explorer starts. */
export const USUAL_DEPTH = 0.1;

export interface Held {
  model: Model;
  /** The file that it was trained on or opened from. */
  name: string;
  /** Only for a model trained here, with the data and choices behind it. */
  training?: { report: Report; data: Data };
}

export class ModelState {
  current?: Held;
  isUnsaved = false;
  /** In score-only mode, a model that the host page gave is the only one that may be used. */
  isFixed = false;
  /** The share of the list that the depth explorer is at. */
  depth = USUAL_DEPTH;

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
    const { app } = this;
    app.run("training", async (run) => {
      const data = app.data.current as Data;
      const [target, validation] = [data.overview.target ?? "", data.time ? { time: data.time } : undefined];
      const trained = await train(data.file.table, { ...data.choices, target, validation, ...run });
      this.#hold({ model: trained.model, name: data.file.name, training: { report: trained.report, data } });
      app.list.restart({ file: data.file, scores: trained.scores });
      app.go("results");
      app.host.emit("trained", trained);
    });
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
  }
}
