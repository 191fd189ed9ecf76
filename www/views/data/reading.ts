// How the file was read, and the controls that read it in another way.

import { html, nothing } from "lit";
import { type Format, type Notice, type ReadOptions, Table } from "../../../js/index.js";
import { readingWords } from "../../messages/data.js";
import { doubtWords } from "../../messages/reading.js";
import type { Data } from "../../state/data.js";
import type { Workspace } from "../../state/workspace.js";
import { button, card, field, select } from "../../widgets/controls.js";

const ENCODINGS = [
  ...["UTF-8", "UTF-16LE", "UTF-16BE", "GBK", "gb18030", "Big5", "Shift_JIS", "EUC-KR", "windows-874"],
  ...Array.from({ length: 9 }, (_, at) => `windows-${1250 + at}`),
];

type Setting = "encoding" | "delimiter" | "sheet" | "header" | "decimal" | "dateOrder" | "filteredRows";
type Choices = [value: string, label: string][];

const plain = (names: string[]): Choices => names.map((name) => [name, name]);
const wordsOf = ({ locale }: Workspace) => ({ ...locale.words(readingWords), ...locale.words(doubtWords) });
/** Unicode cannot be mistaken for another encoding, and the others can. */
const isDoubtful = ({ encoding, nonAscii }: Format) => nonAscii.length > 0 && !encoding?.startsWith("UTF-");

function setting(app: Workspace, name: Setting, value: string, known: Choices) {
  const onChange = (chosen: string) =>
    app.data.reread({ [name]: name === "header" ? chosen === "true" : chosen || null });
  const same = known.find(([key]) => key.toLowerCase() === value.toLowerCase());
  const all = same ? known : [...plain([value]), ...known];
  return field(wordsOf(app)[name], select(app, { options: all, value: same?.[0] ?? value, onChange }));
}

const samples = ({ nonAscii }: Format) =>
  nonAscii.map((text, at) => html`${at > 0 ? " · " : ""}<bdi><b>${text}</b></bdi>`);

/** The text that a wrong guess of the encoding would garble, with the cure. It belongs near the top of the step. */
export function spelling(app: Workspace, { file: { source, table } }: Data) {
  const { format } = table;
  if (source instanceof Table || !format.encoding || !isDoubtful(format)) return nothing;
  const words = wordsOf(app);
  return card(
    words.spelling,
    words.guessed(format.encoding),
    html`<p>${samples(format)}</p>
      <div class="fields">${setting(app, "encoding", format.encoding, plain(ENCODINGS))}</div>`,
  );
}

export function reading(app: Workspace, data: Data) {
  const { source, table, options } = data.file;
  if (source instanceof Table) return nothing;
  const { format } = table;
  const { encoding, delimiter, sheet, sheets, header, filteredRows } = format;
  const words = wordsOf(app);
  const automatic = (labels: Record<string, string>) => Object.entries({ "": words.automatic, ...labels });
  const hasEncoding = encoding !== null && !isDoubtful(format);
  const isDelimited = encoding !== null && sheet === null;
  const isParquet = encoding === null && sheet === null;
  return card(
    words.title,
    "",
    html`<div class="fields">
      ${hasEncoding ? setting(app, "encoding", encoding, plain(ENCODINGS)) : nothing}
      ${isDelimited ? setting(app, "delimiter", delimiter ?? "", automatic(words.delimiters)) : nothing}
      ${sheet === null ? nothing : setting(app, "sheet", sheet, plain(sheets))}
      ${filteredRows > 0 ? setting(app, "filteredRows", options.filteredRows ?? "keep", Object.entries(words.filterChoices)) : nothing}
      ${isParquet ? nothing : setting(app, "header", String(header), Object.entries(words.headers))}
      ${setting(app, "decimal", options.decimal ?? "", automatic(words.decimals))}
      ${setting(app, "dateOrder", options.dateOrder ?? "", automatic(words.dateOrders))}
    </div>
    ${hasEncoding && format.nonAscii.length > 0 ? html`<p class="muted">${words.samples} ${samples(format)}</p>` : nothing}`,
  );
}

/** The buttons that settle an ambiguous date or number, or what to do with filtered rows. */
export function notationChoices(app: Workspace, { code, value }: Notice, onChoose: (change: ReadOptions) => void) {
  const words = wordsOf(app);
  const buttons = (option: Setting, labels: Record<string, string>) =>
    Object.entries(labels).map(([value, label]) => button(label, () => onChoose({ [option]: value })));
  const { "year-first": _, ...withLongYear } = words.dateOrders;
  if (code === "ambiguous-date")
    return buttons("dateOrder", /\d{4}/.test(String(value)) ? withLongYear : words.dateOrders);
  if (code === "filtered-rows") return buttons("filteredRows", words.filterChoices);
  return code === "ambiguous-number" ? buttons("decimal", words.decimals) : nothing;
}
