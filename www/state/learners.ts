// The expert's choice of learners, and the turning of what was typed into options.

import type { Catalogue, LearnerChoice } from "../../js/index.js";

type Described = Exclude<LearnerChoice, string>;
export type Kind = Described["kind"];
export type SelectionKind = Exclude<NonNullable<Described["select"]>, string>["kind"];

/** The default to hint at, which is empty where the core works it out, or else the values to choose among. */
export type Hint = string | string[];

/** What to offer for each parameter of one of the catalogue's learners or column selections. */
export function hintsOf(all: Catalogue["learners" | "selections"], kind: string): [name: string, hint: Hint][] {
  const { defaults = {}, choices = {} } = all.find((entry) => entry.kind === kind) ?? {};
  const hint = (usual: unknown) => (typeof usual === "boolean" ? ["true", "false"] : [usual ?? []].flat().join(" "));
  return Object.entries(defaults).map(([name, usual]) => [name, choices[name] ?? hint(usual)]);
}

/** Parameters as they were typed. */
export type Typed = Record<string, string>;

/** One learner of the expert's list. */
export interface Entry {
  kind: Kind;
  typed: Typed;
  select?: SelectionKind;
  selectTyped?: Typed;
  resample?: Described["resample"];
}

/** Text that is no number is passed on as it is, for the core to refuse by name. */
function parse(name: string, text: string): unknown {
  if (name === "hidden") return text.split(/\s+/).map((units) => parse("", units));
  if (text === "true" || text === "false") return text === "true";
  return Number.isFinite(Number(text)) ? Number(text) : text;
}

/** A parameter with several values, separated by commas, is searched over. */
function parameters(typed: Typed = {}): object {
  const [fixed, grid]: [Record<string, unknown>, Record<string, unknown[]>] = [{}, {}];
  for (const [name, text] of Object.entries(typed)) {
    const parts = text.normalize("NFKC").split(/[,;、]/);
    const values = parts.flatMap((part) => (part.trim() ? [parse(name, part.trim())] : []));
    if (values.length > 1) grid[name] = values;
    else if (values.length === 1) fixed[name] = values[0];
  }
  return Object.keys(grid).length > 0 ? { ...fixed, grid } : fixed;
}

export function choiceOf({ kind, typed, select, selectTyped, resample }: Entry): LearnerChoice {
  const selection = select && { kind: select, ...parameters(selectTyped) };
  return { kind, ...parameters(typed), select: selection, resample } as LearnerChoice;
}
