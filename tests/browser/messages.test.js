// Every error and notice in the sources has its Chinese, and text leaves the page as it should.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { learners } from "../../dist/node/index.js";
import { Locale } from "../../js/messages/locale.ts";
import { problems } from "../../js/messages/problems/index.ts";
import { root } from "../../scripts/shell.js";
import { dataWords } from "../../www/messages/data.ts";
import { learnerWords, methodWords } from "../../www/messages/method.ts";
import { spreadsheetText } from "../../www/state/cells.ts";

function matches(folder, extension, pattern) {
  return (
    readdirSync(join(root, folder), { recursive: true })
      // The command speaks only English.
      .filter((path) => path.endsWith(extension) && !path.startsWith("command"))
      .flatMap((path) => [...readFileSync(join(root, folder, path), "utf8").matchAll(pattern)])
  );
}

const inRust = matches("src", ".rs", /problem!\(\s*"([a-z-]+)",\s*"((?:[^"\\]|\\.)*)"/gs);
const inTypeScript = matches("js", ".ts", /\bcode: "([a-z-]+)"/g);
const fieldsOf = (sentence = "") => [...new Set(sentence.match(/(?<=\{)\w+/g))].sort();

test("every code has a Chinese sentence", () => {
  const codes = [...inRust, ...inTypeScript].map(([, code]) => code);
  expect(codes).toEqual(expect.arrayContaining(["empty-file", "wasm-blocked"]));
  expect(codes.filter((code) => !/\p{Script=Han}/u.test(problems.zh[code] ?? ""))).toEqual([]);
});

test("a Chinese sentence names the fields that the core's does", () => {
  for (const [, code, sentence] of inRust) expect(fieldsOf(problems.zh[code]), code).toEqual(fieldsOf(sentence));
});

test.each(["en", "zh"])("all that the core can learn with has its words (%s)", async (language) => {
  const words = learnerWords[language];
  const { learners: all, selections, presets, studies } = await learners();
  const lacking = (keys, named) => keys.filter((key) => !named[key]);
  const settings = [...all, ...selections];
  expect([
    ...lacking(
      all.map(({ kind }) => kind),
      words.kinds,
    ),
    ...lacking(
      selections.map(({ kind }) => kind),
      words.selections,
    ),
    ...lacking(
      presets.map(({ code }) => code),
      words.presets,
    ),
    ...lacking(
      studies.map(({ study }) => study),
      methodWords[language].studies,
    ),
    ...lacking(
      settings.flatMap(({ defaults }) => Object.keys(defaults)),
      words.parameters,
    ),
    ...lacking(
      settings.flatMap(({ choices }) => Object.values(choices).flat()),
      words.values,
    ),
  ]).toEqual([]);
  expect(Object.keys(words.presets).sort()).toEqual(presets.map(({ code }) => code).sort());
});

test("a problem is filled in, and falls back on its own message", () => {
  const chinese = new Locale("zh-CN");
  expect(chinese.problem({ code: "copied-rows", message: "", count: 1200 })).toMatch(/^有 1,200 行/);
  expect(chinese.problem({ code: "copied-rows", message: "No count." })).toBe("No count.");
  expect(chinese.problem({ code: "unheard-of", message: "Its own words." })).toBe("Its own words.");
});

test("numbers follow the locale, even one without a catalogue or a valid tag", () => {
  expect(new Locale("de-DE").number(1234.5, 1)).toBe("1.234,5");
  expect(new Locale("not a tag").number(1234.5, 1)).toBe("1,234.5");
});

test("a candidate's failure is translated with its cause", () => {
  const cause = { code: "needs-sequence", message: "English." };
  const problem = { code: "candidate-failed", message: "", value: "lstm", reason: cause.message, cause };
  expect(new Locale("zh").problem(problem)).toMatch(/^“lstm”未参与比较。序列算法/);
});

test("a count takes its language's plural form", () => {
  const rows = (count) => new Locale("en").plural(count, "# row", "# rows");
  expect([0, 1, 1200].map(rows)).toEqual(["0 rows", "1 row", "1,200 rows"]);
});

test("the page's counts take their plural forms, in a language that has them", () => {
  const size = (locale, rows) => locale.words(dataWords).size(locale.count(rows), locale.count(1));
  expect([size(new Locale("en"), 1), size(new Locale("de"), 1200)]).toEqual([
    "1 row, 1 column",
    "1.200 rows, 1 column",
  ]);
  expect(size(new Locale("zh"), 1)).toBe("1 行，1 列");
});

test("no English words put a fixed plural after a count", () => {
  const nouns = /(?:\$\{[^}]*\}|\{\w+\})(?: most similar past)? (?:customer|row|column|hit|day|step|fold|value|ID)s\b/g;
  const found = ["www/messages", "js/messages"].flatMap((folder) => matches(folder, ".ts", nouns));
  expect(found.map(([text]) => text)).toEqual([]);
});

test("a copied cell is never a formula, and a signed figure stays a number", () => {
  const cells = ["=1+1", " @A1", "-2+3", "+A1", '"=1"', "a\t=b", "-1,234.5", "+3%"];
  expect(spreadsheetText([cells]).split("\t")).toEqual([
    "'=1+1",
    "'@A1",
    "'-2+3",
    "'+A1",
    '"""=1"""',
    "a =b",
    "-1,234.5",
    "+3%",
  ]);
});
