// What the command says: the result on stdout, and progress, notices and errors on stderr.

import type { Notice, Progress } from "../index.js";

const BAR_CELLS = 24;

export class Terminal {
  /** The flags of the command that is running. */
  flags: string[] = [];
  #bar = "";

  constructor(private readonly isJson: boolean) {}

  /** Draws a bar, but only on a terminal: a log would keep every frame. */
  readonly progress = ({ fraction, stage }: Progress): void => {
    if (!process.stderr.isTTY) return;
    const cells = "#".repeat(Math.round(fraction * BAR_CELLS)).padEnd(BAR_CELLS, "-");
    const line = `[${cells}] ${String(Math.floor(100 * fraction)).padStart(3)}% ${stage}`;
    this.#draw(line.slice(0, (process.stderr.columns || 80) - 1));
  };

  notify(notices: Notice[]): void {
    this.#draw("");
    for (const notice of notices) console.error(`notice (${notice.code}): ${this.#sentence(notice)}`);
  }

  /** Prints the outcome, as `value` for a program or as `lines` for a person. */
  result(value: object, lines: string[]): void {
    this.#draw("");
    console.log(this.isJson ? JSON.stringify(value) : printable(lines.join("\n")));
  }

  fail(error: Notice): void {
    this.#draw("");
    console.error(`error (${error.code}): ${this.#sentence(error)}`);
    if (this.isJson) console.log(JSON.stringify({ error }));
  }

  /** Messages name the options of the API, so the flag for one is added. */
  #sentence({ message, option }: Notice): string {
    const flag = String(option).replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
    return printable(message) + (this.flags.includes(flag) ? ` See --${flag}.` : "");
  }

  #draw(bar: string): void {
    if (bar !== this.#bar) process.stderr.write(`\r\x1b[K${bar}`);
    this.#bar = bar;
  }
}

/** Messages quote the file's cells, whose control characters must not act on the terminal. */
function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n]/gu, " ");
}
