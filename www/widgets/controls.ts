// The small parts that every step is made of.

import { html, nothing, svg } from "lit";
import { guard } from "lit/directives/guard.js";
import { live } from "lit/directives/live.js";
import { createRef, ref } from "lit/directives/ref.js";
import type { Notice, Row } from "../../js/index.js";
import type { Locale } from "../../js/messages/locale.js";
import { shellWords } from "../messages/shell.js";
import type { OpenFile } from "../state/files.js";
import { isSample } from "../state/sample.js";
import type { Workspace } from "../state/workspace.js";

const ICONS = {
  logo: "M6 7h12M6 12h8M6 17h4",
  upload: "M12 16V4m-5 5 5-5 5 5M4 15v5h16v-5",
  download: "M12 4v12m-5-5 5 5 5-5M5 20h14",
  moon: "M20 14A8 8 0 1 1 10 4a6.5 6.5 0 0 0 10 10Z",
  lock: "M5 11h14v9H5zM8 11V8a4 4 0 0 1 8 0v3",
  warning: "M12 4 2.5 20h19ZM12 10v4m0 3v.01",
};

export function icon(name: keyof typeof ICONS) {
  return html`<svg class="icon ${name}" viewBox="0 0 24 24" aria-hidden="true">${svg`<path d=${ICONS[name]}/>`}</svg>`;
}

/** A control's value. It shows what the user chose while that is worked on, and goes back if it fails. */
export function bound(app: Workspace, value: unknown) {
  return guard([value, app.settled], () => live(value));
}

/** A listener that is given the control that changed. */
export function withInput(listener: (input: HTMLInputElement) => void) {
  return (event: Event) => listener(event.target as HTMLInputElement);
}

export function button(label: string, onClick: () => void, kind = "", disabled = false) {
  return html`<button type="button" class=${kind} part="button ${kind}" ?disabled=${disabled} @click=${onClick}>${label}</button>`;
}

export function fileButton(label: string, onFile: (file: File, all: File[]) => void, kind = "", multiple = false) {
  const input = createRef<HTMLInputElement>();
  const take = withInput((chosen) => {
    if (chosen.files?.[0]) onFile(chosen.files[0], [...chosen.files]);
    // Otherwise the same file, mended, could not be chosen again.
    chosen.value = "";
  });
  return html`${button(label, () => input.value?.click(), kind)}<input type="file" hidden ?multiple=${multiple} ${ref(input)} @change=${take}>`;
}

export function field(label: string, control: unknown) {
  return html`<label class="field"><span>${label}</span>${control}</label>`;
}

export interface DateInput {
  /** An ISO date, or empty. */
  value: string;
  /** Gets a whole date, or nothing once the field is cleared. */
  onChange(date: string | undefined): void;
  /** For a control that has no visible label. */
  label?: string;
}

export function dateInput(app: Workspace, { value, onChange, label }: DateInput) {
  // The browser reports a date from the first digit of its year on, which `min` tells from a finished one.
  const change = withInput((input) => input.validity.valid && onChange(input.value || undefined));
  return html`<input type="date" min="1900-01-01" max="9999-12-31" aria-label=${label ?? nothing} .value=${bound(app, value)} @change=${change}>`;
}

export interface Selection {
  /** Values with their labels. */
  options: [string, string][];
  value: string;
  onChange(value: string): void;
  /** For a control that has no visible label. */
  label?: string;
}

export function select(app: Workspace, { options, value, onChange, label }: Selection) {
  return html`<select aria-label=${label ?? nothing} @change=${withInput((input) => onChange(input.value))}>
    ${options.map(([key, text]) => html`<option value=${key} .selected=${bound(app, key === value)}>${text}</option>`)}
  </select>`;
}

export interface Tick {
  checked: boolean;
  onChange(checked: boolean): void;
  /** Makes it a radio button of this group. */
  group?: string;
  /** For a control whose visible text does not name it. */
  label?: string;
  kind?: string;
}

export function tick(app: Workspace, text: unknown, { checked, onChange, group, label, kind = "" }: Tick) {
  return html`<label class="tick ${kind}">
    <input type=${group ? "radio" : "checkbox"} name=${group ?? nothing} aria-label=${label ?? nothing}
      .checked=${bound(app, checked)} @change=${withInput((input) => onChange(input.checked))}>
    <span>${text}</span>
  </label>`;
}

export function card(title: string, lead: string, content: unknown) {
  return html`<section class="card" part="card">
    <div><h3>${title}</h3>${lead ? html`<p class="muted">${lead}</p>` : nothing}</div>
    ${content}
  </section>`;
}

/** A card that opens. */
export function disclosure(title: unknown, content: unknown) {
  return html`<details class="card" part="card"><summary>${title}</summary><div class="stack">${content}</div></details>`;
}

/** Detail within a card, closed at first. */
export function more(title: string, content: unknown) {
  return html`<details><summary>${title}</summary><div class="stack">${content}</div></details>`;
}

/** An element can be shown as a modal only once it is in the document. */
function showModal(element?: Element): void {
  queueMicrotask(() => element?.isConnected && (element as HTMLDialogElement).showModal());
}

/** A modal that is open for as long as it is rendered. */
export function dialog(title: string, content: unknown, onClose: () => void, closeLabel: string) {
  const close = (event: Event) => (event.target as Element).closest("dialog")?.close();
  return html`<dialog class="card" part="dialog" aria-label=${title} ${ref(showModal)} @close=${onClose}>
    <div class="stack">
      <div class="heading"><h3>${title}</h3><button type="button" part="button" @click=${close}>${closeLabel}</button></div>
      ${content}
    </div>
  </dialog>`;
}

export function dropZone(title: string, help: string, actions: unknown) {
  return html`<div class="drop" part="drop">
    ${icon("upload")}<strong>${title}</strong><p class="muted">${help}</p><div class="actions">${actions}</div>
  </div>`;
}

/** A table that scrolls sideways on a narrow screen, by keyboard too. */
export function table(label: string, headings: unknown[], rows: unknown, kind = "") {
  return html`<div class="scroll" role="group" tabindex="0" aria-label=${label}>
    <table class=${kind} part="table">
      <thead><tr>${headings.map((heading) => html`<th scope="col">${heading}</th>`)}</tr></thead>
      <tbody>${rows}</tbody>
    </table>
  </div>`;
}

export function figure(label: string, value: string, note?: string) {
  return html`<div><dt>${label}</dt><dd class="value">${value}</dd>${note ? html`<dd class="muted">${note}</dd>` : nothing}</div>`;
}

/** A bar that fills `share` of its track. Styles go through the CSSOM, which a strict security policy allows. */
export function meter(share: number) {
  return html`<span class="meter"><span .style=${`width:${100 * share}%`}></span></span>`;
}

/** A quiet line, or nothing if there is nothing to say. */
export function remark(text: string) {
  return text ? html`<p class="muted remark">${text}</p>` : nothing;
}

export function notice(text: string, actions: unknown = nothing) {
  return html`<div class="notice" part="notice">${icon("warning")}<p>${text}</p><div class="actions">${actions}</div></div>`;
}

export function notices(app: Workspace, list: Notice[], actions?: (notice: Notice) => unknown) {
  return list.map((item) => notice(app.locale.problem(item), actions?.(item)));
}

export function generatedBadge(app: Workspace, file?: OpenFile) {
  return isSample(file?.source) ? html`<span class="badge">${app.locale.words(shellWords).generated}</span>` : nothing;
}

/** A cell of the user's file. Whole numbers of four digits are left bare, as they are often years; a sequence shows its length. */
export function cellText(locale: Locale, value: Row[string] | undefined): string {
  if (Array.isArray(value)) return `[${locale.number(value.length)}]`;
  if (typeof value !== "number") return value ?? "";
  return Number.isInteger(value) && Math.abs(value) < 10_000 ? String(value) : locale.number(value, 0, 6);
}
