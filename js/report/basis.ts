// What a model's figures are counts or estimates of, in words.

import type { Evaluation, Report } from "../index.js";
import { basisWords } from "../messages/basis.js";
import type { Locale } from "../messages/locale.js";

/** How a model was tested. A model from version 1 of the file format keeps no counts of its training file. */
export interface Basis {
  evaluation: Evaluation;
  validation?: Report["validation"] | null;
  file?: Report["file"];
}

/** Where customers repeat, a count of rows is not one of customers. */
export function unitOf({ file }: Pick<Basis, "file">): "customers" | "rows" {
  return file && file.customers < file.rows ? "rows" : "customers";
}

/** A number of the file's rows, with its noun. */
export function headCount(locale: Locale, basis: Basis, rows: number): string {
  return locale.words(basisWords).units[unitOf(basis)](locale.count(rows));
}

/** Whether the figures are of rows set aside for testing, rather than of the whole file. */
export function isOfTestRows({ validation }: Pick<Basis, "validation">): boolean {
  return validation ? validation.method !== "folds" : false;
}

/** The label of a figure, marked as an estimate if there is a base rate to which it was scaled. */
export function labelled(locale: Locale, { baseRate }: { baseRate?: number | null }, label: string): string {
  return baseRate ? locale.words(basisWords).estimated(label) : label;
}

/** Says that an evaluation's counts are estimates; empty if they are not. */
export function reweightingOf(locale: Locale, { baseRate }: Evaluation): string {
  return baseRate ? locale.words(basisWords).reweighted(locale.percent(baseRate, 0, 2)) : "";
}

/** Which rows the figures are of, and whether they were scaled. */
export function basisOf(locale: Locale, basis: Basis): string {
  const words = locale.words(basisWords);
  const { evaluation, validation, file } = basis;
  return locale.sentences(
    validation && words.tests[validation.method](headCount(locale, basis, evaluation.rows)),
    validation?.time && validation.testedFrom && words.testedFrom(validation.time, validation.testedFrom),
    file && isOfTestRows(basis) && words.fileSize(headCount(locale, basis, file.rows)),
    validation?.drift && words.drift,
    reweightingOf(locale, evaluation),
  );
}

/** Says which figures of the drivers and groups are estimates; empty if none is. */
export function groupBasisOf(locale: Locale, { baseRate }: Report["file"]): string {
  return baseRate ? locale.words(basisWords).groups(locale.percent(baseRate, 0, 2)) : "";
}
