// How the file was read, and the controls that read it in another way.

import { html, nothing } from "lit";
import { type Notice, type ReadOptions, Table } from "../../../js/index.js";
import { readingWords } from "../../messages/data.js";
import type { Data } from "../../state/data.js";
import type { Workspace } from "../../state/workspace.js";
import { button, card, field, select } from "../../widgets/controls.js";

const ENCODINGS = [
  ...["UTF-8", "UTF-16LE", "UTF-16BE", "GBK", "gb18030", "Big5", "Shift_JIS", "EUC-KR"],
  ...Array.from({ length: 9 }, (_, at) => `windows-${1250 + at}`),
];

type Setting = "encoding" | "delimiter" | "sheet" | "header" | "decimal" | "dateOrder";

export function reading(app: Workspace, { file: { source, table, options } }: Data) {
  if (source instanceof Table) return nothing;
  const [words, { encoding, delimiter, sheet, sheets, header }] = [app.locale.words(readingWords), table.format];
  const plain = (names: string[]) => names.map((name): [string, string] => [name, name]);
  const automatic = (labels: Record<string, string>) => Object.entries({ "": words.automatic, ...labels });
  const setting = (name: Setting, value: string, known: [string, string][]) => {
    const onChange = (chosen: string) =>
      app.data.reread({ [name]: name === "header" ? chosen === "true" : chosen || null });
    const same = known.find(([key]) => key.toLowerCase() === value.toLowerCase());
    const all = same ? known : [...plain([value]), ...known];
    return field(words[name], select(app, { options: all, value: same?.[0] ?? value, onChange }));
  };
  return card(
    words.title,
    "",
    html`<div class="fields">
      ${encoding === null ? nothing : setting("encoding", encoding, plain(ENCODINGS))}
      ${sheet === null ? setting("delimiter", delimiter ?? "", automatic(words.delimiters)) : setting("sheet", sheet, plain(sheets))}
      ${setting("header", String(header), Object.entries(words.headers))}
      ${setting("decimal", options.decimal ?? "", automatic(words.decimals))}
      ${setting("dateOrder", options.dateOrder ?? "", automatic(words.dateOrders))}
    </div>`,
  );
}

/** The buttons that settle an ambiguous date or number. */
export function notationChoices(app: Workspace, { code, value }: Notice, onChoose: (change: ReadOptions) => void) {
  const words = app.locale.words(readingWords);
  const buttons = (option: Setting, labels: Record<string, string>) =>
    Object.entries(labels).map(([value, label]) => button(label, () => onChoose({ [option]: value })));
  const { "year-first": _, ...withLongYear } = words.dateOrders;
  if (code === "ambiguous-date")
    return buttons("dateOrder", /\d{4}/.test(String(value)) ? withLongYear : words.dateOrders);
  return code === "ambiguous-number" ? buttons("decimal", words.decimals) : nothing;
}
