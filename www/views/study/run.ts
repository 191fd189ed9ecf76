// Starting a run: its button, how long it would take, and its networks' curves as they learn.

import { html, nothing } from "lit";
import { ref } from "lit/directives/ref.js";
import { epochChart } from "../../../js/charts/index.js";
import { dataWords } from "../../messages/data.js";
import { methodWords } from "../../messages/method.js";
import { isReady, isUsual } from "../../state/method.js";
import type { Network } from "../../state/model.js";
import type { Workspace } from "../../state/workspace.js";
import { button, card, notices } from "../../widgets/controls.js";
import { candidateName, plot, studyWording } from "./plots.js";

/** A shorter wait needs no warning. */
const LONG_SECONDS = 10;
const MOST_NETWORKS = 4;

export function trainButton(app: Workspace, label = app.locale.words(dataWords).train) {
  return button(
    label,
    () => app.model.train(),
    "primary",
    !isReady(app.data.current) || app.busy?.activity === "training",
  );
}

/** It stands by the first button for the usual run, and by the settings once any has been chosen. */
export function forecast(app: Workspace, of: "usual" | "chosen") {
  if (isUsual(app.data.current?.method ?? {}) !== (of === "usual")) return nothing;
  const [words, { seconds = 0, problem }] = [app.locale.words(methodWords), app.data.current?.forecast ?? {}];
  if (problem) return notices(app, [problem]);
  if (seconds < LONG_SECONDS) return nothing;
  const [amount, unit] =
    seconds < 85
      ? [10 * Math.round(seconds / 10), "second"]
      : seconds < 5400
        ? [Math.ceil(seconds / 60), "minute"]
        : [seconds / 3600, "hour"];
  const format = new Intl.NumberFormat(app.locale.language, {
    style: "unit",
    unit,
    unitDisplay: "long",
    maximumFractionDigits: 0,
  });
  return html`<p class="muted forecast" role="status">${words.estimate(format.format(amount))}</p>`;
}

/** The button that started the run may be a screen away. */
function reveal(element?: Element): void {
  requestAnimationFrame(() => element?.scrollIntoView({ block: "nearest" }));
}

export function liveCurves(app: Workspace) {
  const [words, all] = [app.locale.words(methodWords), [...app.model.networks.values()]];
  // The default set's small network is done before its curve could be read.
  const isWatched = !isUsual(app.data.current?.method ?? {});
  return all.length > 0 && isWatched
    ? html`<div class="live" ${ref(reveal)}>${card(words.live, words.liveLead, curves(app, all.slice(-MOST_NETWORKS)))}</div>`
    : nothing;
}

export function curves(app: Workspace, networks: { name: string; epochs: Omit<Network["epochs"][number], "job">[] }[]) {
  const [wording, shown] = [
    studyWording(app),
    networks.map(({ name, epochs }) => ({ name: candidateName(app, name), epochs })),
  ];
  const figures = ["loss", "learningRate"] as const;
  return html`<div class="beside">${figures.map((figure) => plot(app, wording[figure], epochChart(shown, figure, wording), wording.number))}</div>`;
}
