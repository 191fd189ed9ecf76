// What the report says is true of the file: its counts, its test in time, and its doubts.

import { learners, loadModel, readTable, train } from "propensity";
import { describe, expect, test } from "vitest";
import { aucOf, codes, mean, sum, without } from "../check.js";
import { coinTossReports } from "../coin-tosses.js";
import { hasData, readData } from "../data.js";
import { customers, isoDay, randomOf, sigmoid } from "../generate.js";

const target = "churn";
const reportOf = async (rows, options) =>
  (await train(await readTable(rows), { target, learners: ["additive"], ...options })).report;
const topOf = ({ depths }) => depths.find(({ depth }) => depth === 0.1).hitRate;
const hitsOf = (rows) => rows.filter(({ churn }) => churn === "Yes").length;
const yesNo = (isHit) => (isHit ? "Yes" : "No");

function generate(count, make, seed = 1) {
  const random = randomOf(seed);
  return Array.from({ length: count }, (_, at) => make(random, at));
}

test("coin tosses are reported as such", async () => {
  const reports = await coinTossReports(16);
  // One file's AUC has a deviation of about 0.025.
  expect(Math.abs(mean(reports.map(({ evaluation }) => evaluation.auc)) - 0.5)).toBeLessThan(0.0125);
  expect(reports.filter((report) => codes(report).includes("no-better-than-chance")).length).toBeGreaterThan(14);
});

describe("counts", () => {
  const { rows } = customers(3000);
  // A few values are too rare to be named.
  for (const at of [1, 2, 3]) rows[at].plan = `trial ${at}`;

  function meets(row, { column, kind, atLeast, atMost, values, blanks }) {
    if (row[column] === null) return blanks !== "no";
    if (kind === "category") return values.includes(row[column]);
    const value = { Yes: 1, No: 0 }[row[column]] ?? row[column];
    return blanks !== "only" && value >= (atLeast ?? -Infinity) && value <= (atMost ?? Infinity);
  }

  test.each([{}, { validation: { holdout: 0.3 } }, { baseRate: 0.02 }])(
    "are those of the file, with %j",
    async (options) => {
      const { file, segments, drivers, evaluation } = await reportOf(rows, options);
      const hitRate = hitsOf(rows) / 3000;
      const { baseRate = null } = options;
      expect(file).toEqual({
        rows: 3000,
        customers: 3000,
        hits: hitsOf(rows),
        hitRate,
        baseRate,
        averageRate: baseRate ?? hitRate,
      });
      expect(evaluation.baseRate).toBe(baseRate);
      expect(segments.length).toBeGreaterThan(2);
      for (const segment of segments) {
        const members = rows.filter((row) => segment.conditions.every((condition) => meets(row, condition)));
        expect(segment).toMatchObject({ customers: members.length, rows: members.length, hits: hitsOf(members) });
      }
      const { bands } = drivers.find(({ column }) => column === "spend");
      for (const band of bands) {
        const members = rows.filter(({ spend }) => spend >= band.range[0] && spend <= band.range[1]);
        expect(band).toMatchObject({ rows: members.length, hits: hitsOf(members) });
      }
      expect(sum(bands.map(({ share, rate }) => share * rate))).toBeCloseTo(file.averageRate, 9);
    },
  );

  test("protect customers, however many rows each has", async () => {
    const monthly = generate(400, (random, at) => {
      const [risk, salary] = [random(), 20_000.37 + at * 101];
      const tier = at < 3 ? "Founders Circle" : random.pick(["gold", "silver"]);
      const churn = yesNo(at < 3 || random() < risk);
      return generate(
        6,
        (own) => ({
          customer_id: `C${at}`,
          tier,
          salary,
          risk: Math.round(risk * 9),
          calls: Math.floor(own() * 9),
          churn,
        }),
        at,
      );
    }).flat();
    const report = await reportOf(monthly);
    expect(report.file).toMatchObject({ rows: 2400, customers: 400 });
    expect(report.segments.map(({ customers, rows }) => rows / customers)).toContain(6);
    const shown = JSON.stringify([report.drivers, report.segments]);
    expect(shown).toContain("gold");
    expect(shown).not.toMatch(/Founders|\d{5}\.37\b/);
    expect(report.drivers.map(({ column }) => column)).toContain("salary");
  });

  test("the one-column rule is the one with the best top tenth, not the best AUC", async () => {
    const sharp = generate(5000, (random) => {
      const [broad, narrow] = [random() < 0.5, Math.floor(random() * 10)];
      return { broad, narrow, churn: yesNo(random() < (narrow === 0 ? 0.6 : broad ? 0.4 : 0.05)) };
    });
    const { baseline } = await reportOf(sharp);
    const top = sharp.filter(({ narrow }) => narrow === 0);
    expect(baseline.column).toBe("narrow");
    expect(Math.abs(topOf(baseline.evaluation) - hitsOf(top) / top.length)).toBeLessThan(0.03);
  });
});

describe("an outcome that drifts", () => {
  /** In order of `time`, from 0 to 1, along which the rate rises. */
  const drifting = (columns = () => ({})) =>
    generate(4000, (random, at) => {
      const [time, usage] = [at / 4000, Math.round(random.normal() * 1000) / 1000];
      const noise = Math.round(random() * 1e4) / 100;
      return { ...columns(time, random, at), usage, noise, churn: yesNo(random() < sigmoid(-2.5 + 2 * time + usage)) };
    });
  const dated = (name) => drifting((time) => ({ [name]: isoDay(Math.floor(time * 200)) }));
  const shuffled = (rows) => rows.map((_, at) => rows[(at * 1237) % rows.length]);
  const MONTHS = ["may", "jun", "jul", "aug", "sep", "oct"];

  test.each([
    ["down the file", drifting(), null],
    ["down numbered rows", drifting((_, __, at) => ({ row: at + 1 })), null],
    [
      "with the months and an interest rate",
      drifting((time) => ({ month: MONTHS[Math.floor(time * 6)], euribor: Math.round(500 - 400 * time) / 100 })),
      null,
    ],
    ["along the date of contact", shuffled(dated("contact_date")), "contact_date"],
  ])("%s is tested on the latest rows", async (_, rows, time) => {
    const { validation, evaluation } = await reportOf(rows);
    expect(validation).toMatchObject({ method: "time", drift: true, time, trainingRows: 4000 });
    const latest = time ? rows.filter((row) => row[time] >= isoDay(150)) : rows.slice(3000);
    expect(evaluation).toMatchObject({ rows: 1000, positives: hitsOf(latest) });
  });

  test("has the model that folds would have given", async () => {
    const table = await readTable(drifting());
    const options = { target, learners: ["additive", "logistic", "tree"] };
    const [inTime, byFolds] = [
      await train(table, options),
      await train(table, { ...options, validation: { folds: 5 } }),
    ];
    expect([inTime, byFolds].map(({ report }) => report.validation.method)).toEqual(["time", "folds"]);
    expect((await inTime.model.score(table)).probability).toEqual((await byFolds.model.score(table)).probability);
  });

  const byOutcome = (rows) => rows.toSorted((a, b) => a.churn.localeCompare(b.churn));
  const steady = shuffled(drifting());

  test.each([
    ["the sign-up date", shuffled(dated("signup_date"))],
    ["the last order", shuffled(dated("LastOrderDate"))],
    ["a file sorted by the sign-up date", dated("joined")],
    ["a file sorted by a number", steady.toSorted((a, b) => b.usage - a.usage)],
    ["a file sorted by a category", drifting((time) => ({ region: ["west", "east", "north"][Math.floor(time * 3)] }))],
    ["a file sorted by outcome", byOutcome(steady)],
    ["two files sorted by outcome", [...byOutcome(steady.slice(0, 2500)), ...byOutcome(steady.slice(2500))]],
    [
      "leavers added at the end",
      [...steady.slice(0, 2500), ...steady.slice(2500).filter(({ churn }) => churn === "Yes")],
    ],
  ])("is not seen in %s", async (_, rows) => {
    const report = await reportOf(rows);
    expect(report.validation).toMatchObject({ method: "folds", drift: false });
    expect(codes(report).filter((code) => code.startsWith("drift"))).toEqual([]);
  });

  test.each([
    ["a date that could be anything", shuffled(dated("Termin")), "drift-over-time"],
    [
      "a file roughly in order of tenure",
      drifting((time, random) => ({ tenure: Math.round(70 - 60 * time + 6 * random.normal()) })),
      "drift-along-rows",
    ],
  ])("keeps its folds, with a notice, for %s", async (_, rows, code) => {
    const report = await reportOf(rows, { asOf: isoDay(200) });
    expect(report.validation.method).toBe("folds");
    expect(codes(report)).toContain(code);
  });
});

describe("a doubtful column", () => {
  // Those who left stopped logging in, and then stopped ordering.
  const rows = generate(3000, (random) => {
    const calls = Math.floor(random() * 6);
    const hasLeft = random() < sigmoid(-2 + 0.3 * calls);
    const idle = () => Math.round((hasLeft ? random() * 90 : 0) - 10 * Math.log(1 - random()));
    return { calls, idle_days: idle(), order_gap: idle(), churn: yesNo(hasLeft) };
  });
  const doubtsOf = ({ notices }) => notices.filter(({ code }) => code === "doubtful-column");

  test.each([{}, { validation: { holdout: 0.3 } }])(
    "stays, with the figures that leaving it out gives, under %j",
    async (options) => {
      const one = without(rows, "order_gap");
      const [report, left] = [await reportOf(one, options), await reportOf(one, { ...options, ignore: ["idle_days"] })];
      expect(report.used).toContain("idle_days");
      expect(doubtsOf(report)).toMatchObject([
        {
          column: "idle_days",
          auc: expect.closeTo(report.evaluation.auc, 2),
          aucWithout: expect.closeTo(left.evaluation.auc, 1.5),
          hitRate: expect.closeTo(topOf(report.evaluation), 2),
          hitRateWithout: expect.closeTo(topOf(left.evaluation), 1),
        },
      ]);
      expect(doubtsOf(left)).toEqual([]);
      expect(doubtsOf(await reportOf(one, { ...options, keep: ["idle_days"] }))).toEqual([]);
    },
  );

  test("is not hidden by another like it, nor by being the only column", async () => {
    const both = doubtsOf(await reportOf(rows));
    expect(both.map(({ column }) => column)).toEqual(["idle_days", "order_gap"]);
    expect(both[0].aucWithout).toBeLessThan(0.7);
    expect(doubtsOf(await reportOf(without(rows, "order_gap", "calls")))).toMatchObject([{ aucWithout: 0.5 }]);
  });

  test.skipIf(!hasData).each([
    ["hillstrom.csv", "conversion", ["visit"]],
    ["telecom_churn.csv", "churn", []],
    ["BankChurners.csv", "Attrition_Flag", []],
  ])("in %s, for %s, is %j", async (file, target, expected) => {
    const { report } = await train(await readTable(readData(file)), { target, effort: "quick" });
    expect(doubtsOf(report).map(({ column }) => column)).toEqual(expected);
  });
});

test("a saved model keeps its report, but for the timings", async () => {
  const { model, report } = await train(await readTable(customers(800).rows), { target, effort: "quick" });
  const candidates = report.candidates.map((candidate) => ({ ...candidate, seconds: 0 }));
  expect((await loadModel(await model.save())).report).toEqual({ ...report, candidates });
  expect(report.question).toEqual(model.info.question);
});

test("learners() gives the defaults and the choices that training takes", async () => {
  const { rows, labels } = customers(300);
  const [table, catalogue] = [await readTable(rows), await learners()];
  const aucWith = async (learner) => aucOf(labels, (await train(table, { target, learners: [learner] })).scores);
  const kinds = (capability) => catalogue.learners.filter(({ capabilities }) => capabilities[capability]);
  expect(kinds("anyLoss").map(({ kind }) => kind)).toEqual(["logistic", "additive", "boosting"]);
  expect(kinds("sequences")).toHaveLength(5);
  for (const { kind, defaults, choices } of catalogue.learners.filter(({ kind }) =>
    /knn|svm|boosting|mlp/.test(kind),
  )) {
    expect(await aucWith({ kind, ...defaults })).toBe(await aucWith(kind));
    for (const [name, words] of Object.entries(choices)) {
      for (const word of words) expect(await aucWith({ kind, [name]: word })).toBeGreaterThan(0.5);
    }
  }
  expect(catalogue.selections).toContainEqual({
    kind: "embedded",
    defaults: { by: "forest", threshold: 1 },
    choices: { by: ["forest", "adaboost"] },
  });
  expect(catalogue.studies.filter(({ needsSequence }) => needsSequence)).toMatchObject([{ study: "sequences" }]);
  const { report } = await train(table, { target, effort: "thorough", validation: { folds: 2 } });
  const named = report.candidates.filter(({ name, kind }) => name !== kind).map(({ name }) => name);
  expect(catalogue.presets.map(({ name }) => name)).toEqual(expect.arrayContaining(named));
  expect(catalogue.presets).toContainEqual({ code: "ncl-knn", name: "ncl + knn" });
});
