// The one error type.

import type { Problem } from "../pkg/types.js";

/** Something to know about a result: a stable `code`, a sentence, and the fields that the sentence names. */
export type Notice = Problem;

/** Every failure except an abort, which rejects with the signal's reason. */
export class PropensityError extends Error {
  override readonly name = "PropensityError";
  /** Stable, for programs to branch on. */
  readonly code: string;
  /** The column at fault, if there is one. */
  declare readonly column?: string;
  /** The row at fault, counted as an editor counts lines. */
  declare readonly row?: number;
  /** The value at fault. */
  declare readonly value?: string;
  /** The error as a notice, with every field that its message names. */
  readonly problem: Notice;

  constructor(problem: Notice, options?: ErrorOptions) {
    super(problem.message, options);
    Object.assign(this, problem);
    this.code = problem.code;
    this.problem = problem;
  }
}

/** The error for an argument or option that cannot be used. */
export function invalid(option: string, reason: string): PropensityError {
  return new PropensityError({
    code: "invalid-option",
    message: `The option “${option}” is not valid: ${reason}.`,
    option,
    reason,
  });
}

/** What was thrown, in words. */
export function describe(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : String(thrown);
}
