// The choices that make a contact list of some scores, and the options that they come to.

import type {
  ColumnChoice,
  Eligibility,
  ListOptions,
  PlanOptions,
  Scores,
  Table,
  ViewOptions,
} from "../../js/index.js";
import type { OpenFile } from "./files.js";

export const REASONS_LISTED = 3;
/** Reasons take far longer than scores, so a larger file gets them only when asked. */
const MOST_ROWS_EXPLAINED = 100_000;

export interface ScoredFile {
  file: OpenFile;
  scores: Scores;
  /** The final model's scores of the same rows, with reasons. Out-of-fold scores have none of their own. */
  explained?: Scores;
}

export type Economics = Partial<Pick<PlanOptions, "cost" | "value" | "successRate" | "fixedCost" | "budget">>;

/** A do-not-contact file, and the user's word on its columns. */
export interface BarredFile {
  name: string;
  file: Table[];
  match: ColumnChoice[];
}

/** The user's choices, which outlive a model. One that is unset is left to the API. */
export interface Choices extends Pick<ListOptions, "top" | "control" | "seed" | "omitHits" | "delimiter"> {
  /** Whether each of the file's columns is wanted. */
  columns: Map<string, boolean>;
  reasons?: boolean;
  /** A column whose rule is still to be filled in has none. */
  where: Partial<Eligibility>;
  suppress: BarredFile[];
  economics: Economics;
}

/** The answers that hold for one scored file alone. */
export type Answers = Pick<ListOptions, "id" | "latestBy" | "modelWhere">;

/** All that decides what is listed. */
export interface Listing extends Choices {
  of: ScoredFile;
  answers: Answers;
  /** How the list is looked at, which does not change the download. `heading` is the one that shows the order. */
  view: ViewOptions & { heading?: string };
}

export function hasReasons({ of, reasons }: { of: Pick<ScoredFile, "file">; reasons?: boolean }): boolean {
  return reasons ?? of.file.table.rowCount <= MOST_ROWS_EXPLAINED;
}

/** The file's columns that a list can hold. */
export function listable({ file }: ScoredFile): string[] {
  return file.table.columns.filter(({ kind }) => kind !== "sequence").map(({ name }) => name);
}

/** Those that it does hold. Derived ones must be asked for. */
export function listedColumns({ of, columns }: Listing): string[] {
  return of.file.table.columns
    .filter(({ kind }) => kind !== "sequence")
    .filter(({ name, provenance }) => columns.get(name) ?? (!provenance || provenance.from === "attributes"))
    .map(({ name }) => name);
}

/** The options that say who is on the list, in what order and in which group. */
export function audienceOf({ answers, where, omitHits, suppress, control, seed, economics }: Listing): ListOptions {
  const value = typeof economics.value === "string" ? economics.value : undefined;
  return { ...answers, where: where as Eligibility, omitHits, suppress, control, seed, value };
}

/** The options of the download. */
export function fileOptionsOf(listing: Listing): ListOptions {
  const { of, top, delimiter } = listing;
  const reasons = hasReasons(listing) && of.explained;
  return { ...audienceOf(listing), top, delimiter, columns: listedColumns(listing), reasons };
}
