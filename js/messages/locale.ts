// A language: picks its words out of a catalogue, and writes numbers and problems in it.

import type { Notice } from "../index.js";
import { problems } from "./problems/index.js";
import { terms } from "./problems/terms.js";

export type Language = "en" | "zh";
export type Catalogue<Words> = Record<Language, Words>;

/** The words of one part of the page. The compiler refuses a translation that lacks any. */
export function catalogue<Words>(en: Words, zh: NoInfer<Words>): Catalogue<Words> {
  return { en, zh };
}

/** A count that writes itself in place of `#`, in whichever form its language gives that number. */
export type Count = (one: string, other?: string) => string;

export class Locale {
  readonly language: Language;
  readonly #plurals: Intl.PluralRules;
  readonly #formats = new Map<string, Intl.NumberFormat>();

  /** A language without a catalogue gets English words with its own number formats. */
  constructor(readonly tag: string) {
    this.language = /^zh\b/i.test(tag) ? "zh" : "en";
    this.#plurals = new Intl.PluralRules(this.language);
  }

  words<Words>(words: Catalogue<Words>): Words {
    return words[this.language];
  }

  /** With exactly `digits` decimals, or up to `most`. */
  number = (value: number, digits = 0, most = digits): string => this.#format("decimal", digits, most).format(value);
  percent = (share: number, digits = 0, most = digits): string => this.#format("percent", digits, most).format(share);
  signed = (value: number, digits = 0): string => `${value < 0 ? "" : "+"}${this.number(value, digits)}`;
  times = (multiple: number, digits = 1, most = digits): string => `${this.number(multiple, digits, most)}×`;

  /** `one` or `other`, by the language's plural form of `count`, which stands in place of `#`. */
  plural = (count: number, one: string, other: string): string =>
    (this.#plurals.select(Math.round(count)) === "one" ? one : other).replace("#", this.number(count));

  /** For a catalogue's words, which give the forms. */
  count =
    (count: number): Count =>
    (one, other = one) =>
      this.plural(count, one, other);

  /** The sentences that are there, as a paragraph. Chinese puts no space after a full stop. */
  sentences(...sentences: (string | false | null | undefined)[]): string {
    return sentences.filter(Boolean).join(this.language === "zh" ? "" : " ");
  }

  /** An error or a notice as a sentence: the core's own, where there is no translation or a field is lacking. */
  problem(problem: Notice): string {
    const sentence = this.words(problems)[problem.code];
    const names = sentence?.match(/(?<=\{)\w+/g) ?? [];
    if (!sentence || names.some((name) => !(name in problem))) return problem.message;
    return sentence.replace(/\{(\w+)(?:\|([^|}]*)\|([^}]*))?\}/g, (_, name: string, one?: string, other = "") => {
      const field = problem[name];
      if (one !== undefined) return this.plural(Number(field), one, other);
      if (name === "reason" && problem.cause) return this.problem(problem.cause as Notice);
      if (typeof field === "number") return this.number(field, 0, 3);
      return (this.language === "zh" && terms[name]?.[String(problem[`${name}Code`])]) || String(field);
    });
  }

  #format(style: "decimal" | "percent", least: number, most: number): Intl.NumberFormat {
    const key = `${style} ${least} ${most}`;
    const options = { style, minimumFractionDigits: least, maximumFractionDigits: most };
    let format = this.#formats.get(key);
    try {
      format ??= new Intl.NumberFormat(this.tag, options);
    } catch {
      // The host page's `lang` is not a language tag.
      format = new Intl.NumberFormat(this.language, options);
    }
    this.#formats.set(key, format);
    return format;
  }
}
