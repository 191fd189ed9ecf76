// The frame: header, steps, errors and progress, and files dropped anywhere on it.

import { html, nothing } from "lit";
import { shellWords } from "../messages/shell.js";
import { MODEL_EXTENSION } from "../state/files.js";
import type { StepName, Workspace } from "../state/workspace.js";
import { button, icon } from "../widgets/controls.js";
import { dataStep } from "./data/step.js";
import { followUpStep } from "./follow-up/step.js";
import { listStep } from "./list/step.js";
import { resultsStep } from "./results/step.js";

interface Step {
  name: StepName;
  isOpen(app: Workspace): boolean;
  view(app: Workspace): unknown;
}

const hasModel = (app: Workspace) => app.model.current !== undefined;

const STEPS: Step[] = [
  { name: "data", isOpen: () => true, view: dataStep },
  { name: "results", isOpen: hasModel, view: resultsStep },
  { name: "list", isOpen: (app) => hasModel(app) && !app.model.doubt, view: listStep },
  { name: "followUp", isOpen: () => true, view: followUpStep },
];

export function shell(app: Workspace) {
  const words = app.locale.words(shellWords);
  const touch = () => {
    app.isTouched = true;
  };
  return html`<div class="app ${app.isDark ? "dark" : ""}" part="app" lang=${app.locale.language === "zh" ? "zh-CN" : "en"}
    @pointerdown=${touch} @keydown=${touch} @dragover=${onDrag} @dragleave=${onDrag} @drop=${(event: DragEvent) => onDrop(app, event)}>
    <div class="header" part="header">
      <h1 part="brand">${icon("logo")}Propensity</h1>
      ${app.scoreOnly ? nothing : navigation(app)}
      <div class="settings" part="settings">
        <button type="button" class="quiet" lang=${words.otherLanguage.tag}
          @click=${() => app.host.set("lang", words.otherLanguage.tag)}>${words.otherLanguage.name}</button>
        <button type="button" class="quiet" aria-label=${words.dark} title=${words.dark} aria-pressed=${app.isDark}
          @click=${() => app.host.set("theme", app.isDark ? "light" : "dark")}>${icon("moon")}</button>
      </div>
    </div>
    <div class="content stack" part="content" aria-busy=${app.busy !== undefined}>
      ${failure(app)}${STEPS.find(({ name }) => name === app.step)?.view(app)}
    </div>
    <p class="footer muted" part="footer">${icon("lock")}${words.privacy}</p>
    <div class="dock" aria-live="polite">${progress(app)}</div>
  </div>`;
}

function navigation(app: Workspace) {
  const words = app.locale.words(shellWords);
  return html`<div class="steps" part="steps" role="group" aria-label=${words.navigation}>
    ${STEPS.map(
      ({ name, isOpen }, at) =>
        html`<button type="button" aria-current=${name === app.step ? "step" : nothing} ?disabled=${!isOpen(app)}
          @click=${() => app.go(name)}><span aria-hidden="true">${at + 1}</span>${words.steps[name]}</button>`,
    )}
  </div>`;
}

function failure(app: Workspace) {
  if (!app.failure) return nothing;
  const [words, { problem, skipBadRows }] = [app.locale.words(shellWords), app.failure];
  return html`<div class="notice failure" part="error" role="alert" tabindex="-1">
    ${icon("warning")}<p>${app.locale.problem(problem)}</p>
    <div class="actions">
      ${skipBadRows ? button(words.skipBadRows, skipBadRows) : nothing}
      ${button(words.dismiss, () => app.update(app, { failure: undefined }))}
    </div>
  </div>`;
}

function progress(app: Workspace) {
  if (!app.busy) return nothing;
  const words = app.locale.words(shellWords);
  const activity = words.activities[app.busy.activity];
  return html`<div class="progress" part="progress">
    <label><span>${activity}</span><progress .value=${app.busy.fraction}></progress></label>
    ${button(words.cancel, () => app.cancel())}
  </div>`;
}

function onDrag(event: DragEvent): void {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  (event.currentTarget as Element).toggleAttribute("data-dragging", event.type === "dragover");
}

/** A model is opened on any step. Customers are scored on the list step, followed up on the last, and learnt from on the others. */
function onDrop(app: Workspace, event: DragEvent): void {
  onDrag(event);
  const file = event.dataTransfer?.files[0];
  if (!file) return;
  app.isTouched = true;
  if (app.data.logs.takes([...(event.dataTransfer?.files ?? [])])) return;
  if (app.step === "list" && !app.model.current) app.model.open(file);
  else if (file.name.endsWith(MODEL_EXTENSION) && !app.model.isFixed) app.model.open(file);
  else if (app.step === "followUp") app.followUp.open(file);
  else (app.step === "list" ? app.list : app.data).open(file);
}
