// `propensity/report`: a training report as one HTML file. It shares the page's catalogues, and needs no DOM.

import { type Chart, chartToSvg, gainsChart, liftChart } from "../charts/index.js";
import { invalid } from "../errors.js";
import type { Report } from "../index.js";
import { Locale } from "../messages/locale.js";
import { calibrationWords, depthWords, driverWords, verdictWords } from "../messages/results.js";
import { shareWords } from "../messages/share.js";
import { whyWords } from "../messages/why.js";
import { plainObject } from "../options.js";
import { basisOf, groupBasisOf } from "./basis.js";
import { calibrationOf, depthSheet, meaningOf, metricSheet, type Sheet, verdictOf, wordingOf } from "./content.js";
import { Markup, markup } from "./markup.js";
import { STYLE } from "./style.js";
import { driverOf, segmentSheet } from "./why.js";

/** The options of `reportToHtml`. */
export interface ReportOptions {
  /** A language tag. Chinese gets Chinese words, any other English; numbers follow the tag. Default `"en"`. */
  language?: string;
  /** The heading. Default: one that names the outcome column. */
  title?: string;
}

/** The `report` of `train` as a document that prints well. It loads nothing, and holds no script and no customer's row. */
export async function reportToHtml(report: Report, options: ReportOptions = {}): Promise<string> {
  if (!report?.evaluation || !report.file) throw invalid("report", "expected the report from train");
  for (const [name, value] of Object.entries(plainObject("options", options))) {
    if (name !== "language" && name !== "title") throw invalid(name, "the options here are language and title");
    if (value !== undefined && typeof value !== "string") throw invalid(name, "expected text");
  }
  const locale = new Locale(options.language ?? "en");
  const words = locale.words(shareWords);
  const title = options.title ?? words.reportTitle(report.target.column);
  const sections = [
    verdict(locale, report),
    await depths(locale, report),
    await why(locale, report),
    await trust(locale, report),
  ];
  return markup`<!doctype html>
<html lang="${locale.language === "zh" ? "zh-CN" : "en"}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${title}</title>
<style>${new Markup(STYLE)}</style>
</head>
<body><main><h1>${title}</h1>${sections}<p class="muted">${words.colophon(String(report.seed))}</p></main></body>
</html>
`.text;
}

function verdict(locale: Locale, report: Report): Markup {
  const { sentence, figures, basis, cautions } = verdictOf(locale, report);
  const shown = figures.map(
    ([label, value, detail = ""]) =>
      markup`<div><dt>${label}</dt><dd>${value}</dd><dd class="muted">${detail}</dd></div>`,
  );
  const items = cautions.map((notice) => markup`<li>${locale.problem(notice)}</li>`);
  return markup`<p class="verdict">${sentence}</p><dl>${shown}</dl>${note(basis)}
${items.length > 0 ? markup`<h2>${locale.words(verdictWords).cautions}</h2><ul>${items}</ul>` : ""}`;
}

async function depths(locale: Locale, report: Report): Promise<Markup> {
  const { evaluation } = report;
  const [words, wording] = [locale.words(depthWords), wordingOf(locale)];
  const gains = await picture(words.gains, gainsChart(evaluation, wording));
  const lift = await picture(words.lift, liftChart(evaluation, wording));
  return markup`${heading(words.title, words.lead)}<div class="pair">${gains}${lift}</div>
<div class="whole"><h3>${words.table}</h3>${table(depthSheet(locale, evaluation.depths, report))}${note(basisOf(locale, report))}</div>`;
}

async function why(locale: Locale, report: Report): Promise<Markup> {
  const { importance, drivers, segments, file } = report;
  const basis = groupBasisOf(locale, file);
  const [words, { segments: title, segmentsLead }] = [locale.words(driverWords), locale.words(whyWords)];
  const parts =
    segments.length > 0
      ? [heading(title, locale.sentences(segmentsLead, basis)), table(segmentSheet(locale, report))]
      : [];
  if (drivers.length > 0) parts.push(heading(words.title, locale.sentences(words.lead, basis)));
  for (const driver of drivers) {
    const { chart, sheet } = driverOf(locale, driver, file);
    const share = importance.find(({ column }) => column === driver.column)?.importance ?? 0;
    const drawn = await picture(`${driver.column} · ${locale.percent(share)}`, chart, 240);
    parts.push(markup`<div class="driver">${drawn}<div><h3>${sheet.title}</h3>${table(sheet)}</div></div>`);
  }
  return markup`${parts}`;
}

async function trust(locale: Locale, { question, evaluation, calibration, used, excluded }: Report): Promise<Markup> {
  const [words, share] = [locale.words(calibrationWords), locale.words(shareWords)];
  const before = calibration.compared.find(({ method }) => method === "none")?.evaluation;
  const calibrated = { evaluation, before, method: calibration.method };
  const [{ lead, chart }, metrics] = [calibrationOf(locale, calibrated), metricSheet(locale, calibrated)];
  const unused = excluded.map(({ column }) => column);
  return markup`<div class="whole">${heading(words.title, lead)}${await picture(words.chart, chart)}${note(meaningOf(locale, question))}</div>
<div class="whole prose">${heading(metrics.title, metrics.note)}${table(metrics)}</div>
<h2>${share.columns}</h2><p>${share.used(used)}</p>${unused.length > 0 ? markup`<p>${share.unused(unused)}</p>` : ""}`;
}

function heading(title: string, lead: string): Markup {
  return markup`<h2>${title}</h2>${note(lead)}`;
}

function note(text: string): Markup {
  return text ? markup`<p class="muted">${text}</p>` : markup``;
}

/** The core escapes the text in its SVG. */
async function picture(title: string, chart: Chart, height = 290): Promise<Markup> {
  const svg = new Markup(await chartToSvg(chart, { width: 460, height }));
  return markup`<div><h3>${title}</h3><div role="img" aria-label="${title}">${svg}</div></div>`;
}

function table({ headings, rows }: Sheet): Markup {
  const line = ([name = "", ...cells]: string[]) =>
    markup`<tr><th scope="row">${name}</th>${cells.map((cell) => markup`<td>${cell}</td>`)}</tr>\n`;
  const head = headings.map((text) => markup`<th scope="col">${text}</th>`);
  return markup`<table><thead><tr>${head}</tr></thead><tbody>${rows.map(line)}</tbody></table>`;
}
