// A language: picks its words out of a catalogue, and writes numbers and problems in it.

import type { Notice } from "../../js/index.js";
import { problems } from "./problems.js";

export type Language = "en" | "zh";
export type Catalogue<Words> = Record<Language, Words>;

/** The words of one part of the page. The compiler refuses a translation that lacks any. */
export function catalogue<Words>(en: Words, zh: NoInfer<Words>): Catalogue<Words> {
  return { en, zh };
}

export class Locale {
  readonly language: Language;
  readonly #formats = new Map<string, Intl.NumberFormat>();

  /** A language without a catalogue gets English words with its own number formats. */
  constructor(readonly tag: string) {
    this.language = /^zh\b/i.test(tag) ? "zh" : "en";
  }

  words<Words>(words: Catalogue<Words>): Words {
    return words[this.language];
  }

  /** With exactly `digits` decimals, or up to `most`. */
  number = (value: number, digits = 0, most = digits): string => this.#format("decimal", digits, most).format(value);
  percent = (share: number, digits = 0, most = digits): string => this.#format("percent", digits, most).format(share);
  times = (multiple: number, digits = 1, most = digits): string => `${this.number(multiple, digits, most)}×`;

  /** An error or a notice as a sentence: the core's own, where there is no translation or a field is lacking. */
  problem(problem: Notice): string {
    const { sentences, terms } = this.words(problems);
    const sentence = sentences[problem.code];
    const names = sentence?.match(/(?<=\{)\w+/g) ?? [];
    if (!sentence || names.some((name) => !(name in problem))) return problem.message;
    return sentence.replace(/\{(\w+)\}/g, (_, name: string) => {
      const field = problem[name];
      if (typeof field === "number") return this.number(field, 0, 3);
      return (["what", "unit"].includes(name) && terms[String(field)]) || String(field);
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
