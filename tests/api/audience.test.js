// Who is on a list, and in which group.

import { fit, fromEvents, readTable, train } from "propensity";
import { describe, expect, test } from "vitest";
import { codes, expectError, mean, without } from "../check.js";
import { isoDay, orderedLog, randomOf } from "../generate.js";
import { idsOn, model, people, range, scoresOf, shuffled } from "../lists.js";

const rows = people(400).map((row, at) => ({ ...row, region: ["North", "East", "West"][at % 3], age: 10 + (at % 50) }));
const table = await readTable(rows);
const ids = (some) => some.map((row) => row.customer_id).sort();
const listed = async (scores, options) => (await idsOn(scores, options)).sort();

/** A row for each customer and month, until they leave. */
function monthly(seed) {
  const random = randomOf(seed);
  return people(150, undefined, seed).flatMap((row) => {
    const last = random() < 0.3 ? Math.floor(random() * 4) : 4;
    return range(Math.min(last + 1, 4), (month) => ({
      ...row,
      month: isoDay(31 * month),
      risk: Math.round(100 * random.normal()) / 100,
      churn: month === last ? "Yes" : "No",
    }));
  });
}

describe("a file with several rows for a customer", () => {
  test.each([1, 2, 3, 4, 5])("lists those who are still there once, from their latest row: seed %i", async (seed) => {
    const history = monthly(seed);
    const latest = [...new Map(history.map((row) => [row.customer_id, row])).values()];
    const scores = await model.score(await readTable(shuffled(history, randomOf(seed))));
    const essence = (some) => some.map(({ customer_id, month, risk }) => `${customer_id} ${month} ${risk}`).sort();
    const staying = latest.filter(({ churn }) => churn === "No");
    expect(essence(await scores.rows())).toEqual(essence(staying));
    expect(essence(await scores.rows({ omitHits: false }))).toEqual(essence(latest));
    expect(essence(await scores.rows({ where: { risk: { atLeast: 0 } } }))).toEqual(
      essence(staying.filter(({ risk }) => risk >= 0)),
    );
    expect((await scores.list()).leftOut).toEqual({
      earlierRows: history.length - 150,
      ineligible: 0,
      hits: 150 - staying.length,
      suppressed: 0,
    });
  });

  test("follows a customer through exports that spell their ID differently", async () => {
    const months = [(at) => `00${at + 1}`, (at) => `${at + 1}.0`];
    const stacked = months.flatMap((idOf, month) =>
      people(60, idOf).map((row) => ({ ...row, month: isoDay(31 * month) })),
    );
    expect(await listed(await scoresOf(stacked))).toEqual(ids(stacked.slice(60)));
  });

  test("keeps apart IDs that differ in case, where a date merely differs too", async () => {
    const twins = people(120, (at) => `${at % 2 ? "ab" : "AB"}${at >> 1}`).map((row, at) => ({
      ...row,
      seen: isoDay(at),
    }));
    expect(await listed(await scoresOf([...twins, { ...twins[0], seen: isoDay(200) }]))).toEqual(ids(twins));
  });

  test("says so where nothing dates the rows, and takes the column that does", async () => {
    const waves = [2, 1].flatMap((wave) => people(60).map((row) => ({ ...row, wave })));
    const scores = await scoresOf(waves);
    expect(codes(await scores.list())).toEqual(["undated-repeats"]);
    expect((await scores.rows()).map(({ wave }) => wave)).toEqual(Array(60).fill(1));
    expect((await scores.rows({ latestBy: "wave" })).map(({ wave }) => wave)).toEqual(Array(60).fill(2));
  });

  test("keeps apart the rows that have no ID", async () => {
    const scores = await scoresOf(people(60, (at) => (at < 6 ? ["", "NULL"][at % 2] : `C${at}`)));
    expect((await scores.list()).listed).toBe(60);
  });
});

describe("who is eligible", () => {
  test("leavers are left out of any table that names them, and buyers stay", async () => {
    const staying = ids(rows.filter(({ churn }) => churn === "No"));
    expect(await listed(await model.score(table))).toEqual(staying);
    const sales = await train(table, { target: "churn", goal: "win", learners: ["logistic"] });
    for (const scores of [sales.scores, await sales.model.score(table)]) {
      expect(await listed(scores)).toEqual(ids(rows));
      expect(await listed(scores, { omitHits: true })).toEqual(staying);
    }
    await expectError((await scoresOf(rows)).toCsv({ omitHits: true }), "invalid-option", "omitHits");
  });

  test("where takes values, ranges and blanks", async () => {
    const extended = rows.map((row, at) => ({
      ...row,
      joined: isoDay(at),
      opted_in: at % 2,
      note: at % 5 ? "" : "VIP",
    }));
    const scores = await scoresOf(extended);
    for (const [where, holds] of [
      [{ region: ["north", "East"], age: { atLeast: 18 } }, (row) => row.region !== "West" && row.age >= 18],
      [{ joined: { atLeast: "2024-02-01", atMost: "2024-02-29" } }, (row) => row.joined.startsWith("2024-02")],
      [{ opted_in: true }, (row) => row.opted_in === 1],
      [{ note: null }, (row) => row.note === ""],
    ])
      expect(await listed(scores, { where })).toEqual(ids(extended.filter(holds)));
    await expectError(scores.toCsv({ where: { regoin: "North" } }), "unknown-column", "regoin");
    for (const where of [{ age: { atleast: 18 } }, { age: {} }, { region: { atLeast: 1 } }])
      await expectError(scores.toCsv({ where }), "invalid-option", "where");
  });

  test("the model's own where holds for its lists", async () => {
    const { model: northern } = await train(table, {
      target: "churn",
      learners: ["logistic"],
      where: { region: "North" },
      ignore: ["region"],
    });
    const scores = await northern.score(await readTable(without(rows, "churn")));
    const adults = rows.filter(({ age }) => age >= 18);
    const where = { age: { atLeast: 18 } };
    expect(await listed(scores, { where })).toEqual(ids(adults.filter(({ region }) => region === "North")));
    const lacking = await northern.score(await readTable(without(rows, "churn", "region")));
    await expectError(lacking.toCsv(), "needs-eligibility", "region");
    expect(await listed(lacking, { where, modelWhere: false })).toEqual(ids(adults));
  });

  test("nothing takes the place of a missing ID unless it is asked to", async () => {
    const scores = await scoresOf(without(rows, "customer_id"));
    await expect(scores.toCsv()).rejects.toMatchObject({ code: "needs-id", option: "id", column: "customer_id" });
    expect(await scores.toCsv({ id: "email" })).toMatch(/^rank,email,/);
    expect(await scores.toCsv({ id: false })).toMatch(/^rank,row,/);
  });

  test("a list from a log has the customer's own columns, and derived ones on request", async () => {
    const logs = [{ table: await readTable(orderedLog(200)), customer: "customer_id", date: "time" }];
    const made = await fromEvents({ logs, asOf: "2024-03-31", churn: { rule: "inactive", days: 30 } });
    const scores = await (await fit(made, { target: "churned", learner: "logistic" })).score(made);
    const derived = made.columns.find(({ provenance }) => provenance?.from === "log").name;
    expect(Object.keys((await scores.rows())[0])).toEqual(["rank", "customer_id", "probability", "decile"]);
    expect((await scores.rows({ columns: [derived] }))[0]).toHaveProperty([derived]);
  });
});

describe("the control group", () => {
  const groupsOf = async (some, options) =>
    new Map(
      (await (await scoresOf(some)).rows({ control: 0.2, ...options })).map((row) => [row.customer_id, row.group]),
    );

  test.each([1, 2, 3, 4, 5])("nobody changes group when other rows change: seed %i", async (seed) => {
    const random = randomOf(seed);
    const before = await groupsOf(people(300), { seed });
    const changed = shuffled(people(340, undefined, seed + 1), random).slice(30);
    const suppress = ids(changed.filter(() => random() < 0.1));
    const after = await groupsOf([...changed, ...changed.slice(0, 20)], { seed, suppress, top: 200, value: "risk" });
    const shared = [...after].filter(([id]) => before.has(id));
    expect(after.size).toBe(200);
    expect(shared.length).toBeGreaterThan(150);
    expect(shared.filter(([id, group]) => before.get(id) !== group)).toEqual([]);
  });

  test("is the share asked for at every depth, grows with it, and changes with the seed", async () => {
    const many = people(6000, (at) => String(at + 1));
    const controls = (groups) => [...groups].filter(([, group]) => group === "control").map(([id]) => id);
    const fifth = await groupsOf(many);
    for (const start of [0, 2000, 4000]) {
      const share = mean([...fifth.values()].slice(start, start + 2000).map((group) => Number(group === "control")));
      expect(Math.abs(share - 0.2)).toBeLessThan(0.03);
    }
    expect(controls(await groupsOf(many, { control: 0.1 })).filter((id) => fifth.get(id) !== "control")).toEqual([]);
    const again = controls(await groupsOf(many, { seed: 1 })).map((id) => Number(fifth.get(id) === "control"));
    expect(Math.abs(mean(again) - 0.2)).toBeLessThan(0.04);
  });

  test("shows the change that it says it can, four times in five", async () => {
    const scores = await scoresOf(people(1500));
    const { contacted, control, rate, detectable } = (await scores.list({ top: 1000, control: 0.2 })).design;
    expect(contacted + control).toBe(1000);
    const random = randomOf(1);
    const hits = (count, chance) => range(count, random).filter((draw) => draw < chance).length;
    const isShown = () => {
      const [a, b] = [hits(contacted, rate - detectable), hits(control, rate)];
      const pooled = (a + b) / 1000;
      return Number(
        b / control - a / contacted > 1.96 * Math.sqrt(pooled * (1 - pooled) * (1 / contacted + 1 / control)),
      );
    };
    expect(Math.abs(mean(range(2000, isShown)) - 0.8)).toBeLessThan(0.03);
    expect((await scores.list({ top: 3, control: 0.05 })).design.detectable).toBeNull();
    expect((await scores.list()).design).toBeNull();
  });
});
