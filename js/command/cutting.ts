// Cuts a text file between rows. It finds only line ends; whether one is inside a quoted cell is for the core to say.

import { isAscii } from "node:buffer";
import { PropensityError, type ReadOptions, type RunOptions, readTable, type Table } from "../index.js";
import type { Input } from "./files.js";
import { renumber } from "./notices.js";

/** Twice the core's limit on a row: a quote that is still open after this is never closed. */
const LONGEST_ROW = 8_000_000;

/** Whole rows of the file. */
export interface Stretch {
  start: number;
  end: number;
  /** The lines of the file that come before it, and those in it. */
  linesBefore: number;
  lines: number;
}

export class Cutter {
  /** The top of the file. It is read before every later stretch, so the core finds the same title and header. */
  head = { bytes: Buffer.alloc(0) as Buffer, lines: 0 };

  /** `options` gains the encoding and the delimiter once they are found. */
  private constructor(
    private readonly input: Input,
    private readonly lineEnd: Buffer,
    private options: ReadOptions & RunOptions,
  ) {}

  /** None for a workbook, which cannot be cut. */
  static async of(input: Input, options: ReadOptions & RunOptions): Promise<Cutter | undefined> {
    const top = await input.read(0, 2 ** 16);
    const signature = top.toString("hex", 0, 4);
    if (["504b0304", "d0cf11e0"].includes(signature)) return undefined;
    const encoding = { fffe: "utf-16le", feff: "utf-16be" }[signature.slice(0, 4)] ?? options.encoding ?? "";
    // In every other encoding, the byte of a line end is never part of a longer character.
    const encode = (byte: number) =>
      Buffer.from(/^utf-16be$/i.test(encoding) ? [0, byte] : /^utf-16/i.test(encoding) ? [byte, 0] : [byte]);
    const [feed, carriage] = [encode(0x0a), encode(0x0d)];
    const isCarriage = endsOf(top, carriage).length > 2 * endsOf(top, feed).length + 1;
    return new Cutter(input, isCarriage ? carriage : feed, options);
  }

  /** The head and then `parts`, as a table. Row numbers in an error are those of a file where `parts` start at `at`. */
  async read(parts: Buffer[], at: Pick<Stretch, "linesBefore">, more?: ReadOptions): Promise<Table> {
    try {
      return await readTable(Buffer.concat([this.head.bytes, ...parts]), { ...this.options, ...more });
    } catch (thrown) {
      throw thrown instanceof PropensityError ? new PropensityError(renumber(thrown.problem, this.rowsIn(at))) : thrown;
    }
  }

  /** Gives the file's number for a row of a table that was read at this place. */
  rowsIn({ linesBefore }: Pick<Stretch, "linesBefore">): (row: number) => number {
    return (row) => (row > this.head.lines ? row - this.head.lines + linesBefore : row);
  }

  /** About `size` bytes of rows, at least one, from the end of `previous`; and their table, less any bad rows. */
  async after(previous: Stretch | undefined, size: number): Promise<Stretch & { table: Table }> {
    const [start, linesBefore] = previous ? [previous.end, previous.linesBefore + previous.lines] : [0, 0];
    let openQuote: unknown;
    for (let length = size; ; length *= 2) {
      // The last stretch is never short, so that a footer is not cut in two.
      const isLast = start + 1.5 * length >= this.input.size;
      const bytes = await this.input.read(start, isLast ? this.input.size : start + length);
      const ends = endsOf(bytes, this.lineEnd);
      if (isLast || (ends.length === 0 && length > LONGEST_ROW)) ends.push(bytes.length);
      for (let lines = ends.length; lines > 0; ) {
        const rows = bytes.subarray(0, ends[lines - 1]);
        try {
          const table = await this.read([rows], { linesBefore }, { skipBadRows: true });
          return { start, end: start + rows.length, linesBefore, lines, table };
        } catch (thrown) {
          if (isLast || !(thrown instanceof PropensityError)) throw thrown;
          // Too short a top may hold nothing but a title.
          if (["no-rows", "empty-file"].includes(thrown.code)) break;
          if (thrown.code !== "unending-row") throw thrown;
          openQuote = thrown;
          lines = Math.min(lines - 1, (thrown.row ?? 0) - linesBefore - 1);
        }
      }
      if (openQuote && length > LONGEST_ROW) throw openQuote;
    }
  }

  /** Holds later reading to the format of this stretch. ASCII shows no encoding, so that waits for other text. */
  async adoptFormat({ start, end, table: { format } }: Stretch & { table: Table }): Promise<void> {
    const isPlain = isAscii(this.head.bytes) && isAscii(await this.input.read(start, end));
    const encoding = this.options.encoding ?? (isPlain ? undefined : format.encoding);
    this.options = { ...this.options, encoding, delimiter: this.options.delimiter ?? format.delimiter };
  }
}

/** The offset after each `mark` that starts on a character's boundary. */
function endsOf(bytes: Buffer, mark: Buffer): number[] {
  const ends = [];
  for (let at = bytes.indexOf(mark); at >= 0; at = bytes.indexOf(mark, at + 1))
    if (at % mark.length === 0) ends.push(at + mark.length);
  return ends;
}
