// A source and the options to read it by, and a pass of the core through it.

import type { ReadOptions } from "../../pkg/types.js";
import type { ModuleName } from "../engine/instance.js";
import type { Runner } from "../engine/runner.js";
import type { Session } from "../engine/session.js";
import { invalid } from "../errors.js";
import { toJson } from "../options.js";
import { type ByteSource, type Chunks, open } from "./bytes.js";
import { rowsToCsv } from "./rows.js";

/** A file, its bytes, its text, or row objects. */
export type Source = Blob | ArrayBuffer | ArrayBufferView | ByteSource | string | readonly object[];

const CHUNK_BYTES = 2 * 2 ** 20;
/** A workbook or an archive unpacks to many times its size. */
const UNPACKING = 20;

/** @internal */
export class SourceFile {
  /** What the core's readers start with. */
  readonly opening: [options: string, size: number, verbatim: boolean];
  readonly size: number;
  readonly #chunks: Chunks;
  #module: ModuleName = "propensity";

  /** `heldBytes` is how much of it is in hand at a time. */
  constructor(
    source: Source,
    options: ReadOptions,
    private readonly heldBytes = Number.POSITIVE_INFINITY,
  ) {
    const isRows = Array.isArray(source);
    const text = isRows ? rowsToCsv(source) : source;
    const isText = typeof text === "string";
    if (isText && /^[^\n\r,;\t]+\.(csv|tsv|txt|xlsx?|ods|gz|zip|parquet)$/i.test(text))
      throw invalid("source", "got a file name, expected the file's contents; in Node, pass await readFile(name)");
    this.#chunks = open(isText ? new TextEncoder().encode(text) : text);
    this.size = this.#chunks.size;
    const json = toJson({ ...options, locale: homeOf(options.locale), ...(isText && { encoding: "utf-8" }) });
    this.opening = [json, this.size, isRows];
  }

  /** Gives `pass` an instance of the main module and, if that cannot read the format, of the other. */
  async read<T>(session: Session, pass: (runner: Runner) => Promise<T>): Promise<T> {
    const bytes = this.#module === "workbooks" ? UNPACKING * this.size : this.size;
    try {
      return await pass(await session.runner(Math.min(bytes, this.heldBytes), this.#module));
    } catch (thrown) {
      if ((thrown as { code?: string })?.code !== "needs-workbooks" || this.#module === "workbooks") throw thrown;
      this.#module = "workbooks";
      return this.read(session, pass);
    }
  }

  whole(): Promise<Uint8Array> {
    return this.#chunks.chunk(0, this.size);
  }

  /** Hands `take` each chunk, and the share of the file before it. The next is fetched meanwhile. */
  async feed(take: (chunk: Uint8Array, fraction: number) => Promise<unknown>): Promise<void> {
    const length = Math.min(CHUNK_BYTES, Math.ceil(this.heldBytes / 4));
    let chunk = await this.#chunks.chunk(0, length);
    for (let start = 0; start < this.size; start += length)
      [, chunk] = await Promise.all([take(chunk, start / this.size), this.#chunks.chunk(start + length, length)]);
  }
}

/** The tag with the country that its language is most written in, since a code page goes by the language. English keeps its own. */
function homeOf(locale: unknown): string {
  const tag = locale ?? globalThis.navigator?.language ?? new Intl.DateTimeFormat().resolvedOptions().locale;
  try {
    const { language, script, region } = new Intl.Locale((tag as string).replaceAll("_", "-")).maximize();
    return new Intl.Locale(language, { script, region: language === "en" ? region : undefined }).maximize().baseName;
  } catch {
    if (locale === undefined || locale === null) return "und";
    throw invalid("locale", "expected a language tag, such as “ja-JP”");
  }
}
