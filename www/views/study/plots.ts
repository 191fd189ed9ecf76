// What the panels of a study share: the candidates' names, and titled charts.

import { html } from "lit";
import type { Chart, Compared, StudyWording } from "../../../js/charts/index.js";
import { learnerWords } from "../../messages/method.js";
import { studyChartWords } from "../../messages/study.js";
import type { Workspace } from "../../state/workspace.js";
import { chart, chartWording } from "../../widgets/chart.js";

/** The core numbers names that repeat. */
export function candidateName(app: Workspace, name: string): string {
  const { kinds, presets } = app.locale.words(learnerWords);
  const known: Record<string, string> = { ...kinds, ...presets };
  const codeOf = (stem: string) => app.data.catalogue.presets.find((preset) => preset.name === stem)?.code ?? stem;
  return name.replace(/^.*?(?=( \d+)?$)/, (stem) => known[codeOf(stem)] ?? stem);
}

export function translated(app: Workspace, all: Compared[]): Compared[] {
  return all.map(({ name, evaluation }) => ({ name: candidateName(app, name), evaluation }));
}

export function studyWording(app: Workspace): StudyWording {
  return {
    ...chartWording(app),
    ...app.locale.words(studyChartWords),
    number: (value) => app.locale.number(value, 0, 4),
  };
}

/** Its values are written as percentages, unless there is a `format`. */
export function plot(
  app: Workspace,
  label: string,
  drawn: Chart,
  format = (share: number) => app.locale.percent(share, 0, 1),
) {
  return html`<div class="overlaid"><h4>${label}</h4>${chart(app, { label, chart: drawn, formatX: format, formatY: format })}</div>`;
}

export function row(heading: unknown, cells: unknown[]) {
  return html`<tr><th scope="row">${heading}</th>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>`;
}
