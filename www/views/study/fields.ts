// Labelled controls for settings that may be left to the core.

import { html, nothing } from "lit";
import type { Workspace } from "../../state/workspace.js";
import { field, select, withInput } from "../../widgets/controls.js";

/** Names as the options of a select. */
export const named = (names: string[]) => names.map((name): [string, string] => [name, name]);

/** The option whose key is empty stands for no choice. */
export function choice<Key extends string>(
  app: Workspace,
  label: string,
  labels: Partial<Record<Key | "", string>> | [string, string][],
  value: Key | undefined,
  onChange: (value: Key | undefined) => void,
) {
  const options = Array.isArray(labels) ? labels : (Object.entries(labels) as [string, string][]);
  return field(
    label,
    select(app, { options, value: value ?? "", onChange: (key) => onChange((key || undefined) as Key) }),
  );
}

interface Amount {
  value: number | undefined;
  onChange(value: number | undefined): void;
  hint?: string;
  /** For a control that has no visible label. */
  label?: string;
}

/**
 * The core checks the range, and says what it allows. The value is not `bound`: the end of the work on one field
 * would wipe what is being typed into the next.
 */
export function numberInput({ value, onChange, hint = "", label }: Amount) {
  const change = withInput((input) => onChange(input.value === "" ? undefined : input.valueAsNumber));
  return html`<input type="number" min="0" step="any" placeholder=${hint} aria-label=${label ?? nothing}
    .value=${String(value ?? "")} @change=${change}>`;
}
