// A titled table that copies to a spreadsheet.

import { html, nothing } from "lit";
import { shareWords } from "../../js/messages/share.js";
import type { Sheet } from "../../js/report/content.js";
import { spreadsheetText } from "../state/cells.js";
import type { Workspace } from "../state/workspace.js";
import { table } from "./controls.js";

const FEEDBACK_MILLISECONDS = 2000;

/** `kind` is the table's class. With `untitled` in it the title is hidden, for a card that has said it already. */
export function sheet(app: Workspace, { title, headings, rows }: Sheet, kind = "") {
  const line = ([name, ...cells]: string[]) =>
    html`<tr><th scope="row">${name}</th>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>`;
  return copyable(app, title, table(title, headings, rows.map(line), `sheet ${kind}`), kind.includes("untitled"));
}

/** Puts a title and a copy button above `content`, which holds one table. */
export function copyable(app: Workspace, title: string, content: unknown, isUntitled = false) {
  const words = app.locale.words(shareWords);
  const copy = async (event: Event) => {
    const box = (event.target as Element).closest(".copyable") as Element;
    const rows = Array.from(box.querySelectorAll("tr"), (row) =>
      Array.from(row.cells, (cell) => cell.textContent ?? ""),
    );
    const feedback = box.querySelector("[aria-live]") as Element;
    feedback.textContent = (await toClipboard(spreadsheetText(rows))) ? words.copied : words.notCopied;
    setTimeout(() => feedback.replaceChildren(), FEEDBACK_MILLISECONDS);
  };
  return html`<div class="copyable">
    <div class="caption">
      ${isUntitled ? nothing : html`<h4>${title}</h4>`}<small aria-live="polite"></small>
      <button type="button" class="quiet" aria-label=${words.copyOf(title)} @click=${copy}>${words.copy}</button>
    </div>
    ${content}
  </div>`;
}

async function toClipboard(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // An intranet page on plain HTTP has no clipboard API.
    const fill = (event: ClipboardEvent) => {
      event.clipboardData?.setData("text/plain", text);
      event.preventDefault();
    };
    document.addEventListener("copy", fill);
    const isCopied = document.execCommand("copy");
    document.removeEventListener("copy", fill);
    return isCopied;
  }
}
