// One customer of the list: all their reasons, and what the model says when their values are changed.

import {
  distinctValues,
  type Model,
  type ModelInfo,
  PropensityError,
  type RunOptions,
  readTable,
  type Scores,
  type Value,
} from "../../js/index.js";
import { REASONS_LISTED, type ScoredFile } from "./listing.js";
import type { Workspace } from "./workspace.js";

export interface Customer {
  of: ScoredFile;
  row: number;
  name: string;
  /** Their cells, less any sequences. */
  cells: Record<string, Value>;
  edits: Record<string, Value>;
  /** Their scores alone, as they are and as edited. Absent if the model cannot score those cells by themselves. */
  alone?: { actual: Scores; edited: Scores };
}

/** The values to choose among in `column`, if it is a category. */
export function choicesOf({ of }: Customer, { categories }: ModelInfo, column: string): string[] | undefined {
  const known = categories.find(([name]) => name === column)?.[1];
  if (known) return known;
  // A model lists no values for a yes-or-no column, so those are the file's.
  const stored = of.file.table.columns.find(({ name }) => name === column);
  return stored?.kind === "category" && stored.distinct === 2 ? distinctValues(of.file.table, column) : undefined;
}

export class CustomerState {
  current?: Customer;

  constructor(private readonly app: Workspace) {}

  open(of: ScoredFile, row: number, name: string): void {
    this.app.run("scoring", async (run) => {
      const [found = {}] = await of.file.table.pick([row]);
      const plain = Object.entries(found).filter((entry): entry is [string, Value] => !Array.isArray(entry[1]));
      const customer = { of, row, name, cells: Object.fromEntries(plain), edits: {} };
      const actual = await this.#score(customer, run).catch((thrown) =>
        thrown instanceof PropensityError ? undefined : Promise.reject(thrown),
      );
      // A cell may read differently once it is out of its file, and a what-if would then start from a wrong score.
      const inFile = (of.explained ?? (of === this.app.list.own ? undefined : of.scores))?.raw[row];
      const isSound = actual && (inFile === undefined || Math.abs(inFile - (actual.raw[0] ?? 0)) < 1e-6);
      if (!isSound)
        of.explained ??= await this.#model.score(of.file.table, {
          reasons: REASONS_LISTED,
          asOf: of.scores.asOf,
          ...run,
        });
      this.current = { ...customer, alone: isSound ? { actual, edited: actual } : undefined };
    });
  }

  edit(change: (edits: Customer["edits"]) => Customer["edits"]): void {
    this.app.run("scoring", async (run) => {
      const before = this.current;
      if (!before?.alone) return;
      const customer = { ...before, edits: change(before.edits) };
      const edited = await this.#score(customer, run);
      if (this.current === before) this.current = { ...customer, alone: { ...before.alone, edited } };
    });
  }

  close(): void {
    this.app.update<CustomerState>(this, { current: undefined });
  }

  get #model(): Model {
    return this.app.model.current?.model as Model;
  }

  async #score({ of, cells, edits }: Customer, { signal }: RunOptions): Promise<Scores> {
    const table = await readTable([{ ...cells, ...edits }], { signal });
    // The core gives as many reasons as there are, if that is fewer.
    return this.#model.score(table, { reasons: 10_000, asOf: of.scores.asOf, signal });
  }
}
