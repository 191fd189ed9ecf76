// fromEvents: who is at risk, who churned, what features may see, and sequences.

import { fit, fromEvents, loadModel, readTable, train } from "propensity";
import { describe, expect, test } from "vitest";
import { aucOf, expectError, sum, without } from "../check.js";
import { hasData, readData } from "../data.js";
import { isoDay, orderedLog, randomOf } from "../generate.js";

const target = "churned";
const rowsOf = (table) => table.rows(0, table.rowCount);
const labelsOf = async (table) => (await rowsOf(table)).map((row) => row.churned);
const from = async (source, options, date = "date") =>
  fromEvents({ logs: [{ table: await readTable(source), customer: "customer_id", date }], ...options });

test.skipIf(!hasData)("CDNOW has the published counts", async () => {
  const table = await readTable(readData("CDNOW_master.txt"));
  const [customer, date] = table.columns.map(({ name }) => name);
  for (const [asOf, counts] of [
    ["1997-12-31", [2238, 4176]],
    ["1998-03-31", [2061, 3817]],
  ]) {
    const labels = await labelsOf(
      await fromEvents({ logs: [{ table, customer, date }], asOf, churn: { rule: "inactive", days: 90 } }),
    );
    expect([sum(labels), labels.length]).toEqual(counts);
  }
});

/** Each case is a customer: their name, their outcome (undefined if not at risk) and their rows. */
async function checkRule(header, churn, cases) {
  const lines = cases.flatMap(([name, , ...events]) => events.map((event) => `${name},2024-${event}`));
  const rows = await rowsOf(await from([header, ...lines].join("\n"), { asOf: "2024-03-31", churn }));
  const expected = cases.filter(([, outcome]) => outcome !== undefined).map(([name, outcome]) => [name, outcome]);
  expect(Object.fromEntries(rows.map((row) => [row.customer_id, row.churned]))).toEqual(Object.fromEntries(expected));
}

test("the inactive rule goes by whole days", () =>
  checkRule("customer_id,date", { rule: "inactive", days: 10 }, [
    ["lapsed before", undefined, "03-21 23:59", "04-02 10:00"],
    ["just active", 1, "03-22 00:00"],
    ["last minute", 1, "03-31 23:59"],
    ["not yet a customer", undefined, "04-01 00:00"],
    ["back at once", 0, "03-25 10:00", "04-01 00:00"],
    ["back just in time", 0, "03-25 10:00", "04-10 23:59"],
    ["back too late", 1, "03-25 10:00", "04-11 00:00"],
  ]));

test("the renewal rule follows payments and cancellations", () =>
  checkRule(
    "customer_id,date,expires,is_cancel",
    { rule: "renewal", expiry: "expires", dueWithinDays: 30, graceDays: 30 },
    [
      ["already expired", undefined, "03-01,2024-03-31,0"],
      ["due on the first day", 1, "03-01,2024-04-01,0"],
      ["due on the last day", 1, "03-01,2024-04-30,0"],
      ["due later", undefined, "03-01,2024-05-01,0"],
      ["renews early", 0, "03-15,2024-04-15,0", "04-02,2024-05-15,0"],
      ["renewed already", undefined, "03-15,2024-04-15,0", "03-30,2024-05-15,0"],
      ["renews on the last day of grace", 0, "03-15,2024-04-15,0", "05-15,2024-06-15,0"],
      ["renews too late", 1, "03-15,2024-04-15,0", "05-16,2024-06-16,0"],
      ["overlapping", undefined, "01-01,2024-12-31,0", "03-15,2024-04-15,0"],
      ["cancelled into the window", 1, "01-01,2024-12-31,0", "03-20,2024-04-10,1"],
      ["cancelled and gone", undefined, "03-15,2024-04-15,0", "03-20,2024-03-20,1"],
      ["cancelling is not renewing", 1, "03-15,2024-04-15,0", "04-10,2024-04-16,1"],
      ["cancelling starts the grace", 1, "03-25,2024-04-25,0", "04-02,2024-04-02,1", "05-10,2024-06-10,0"],
      ["changes plan", 0, "03-15,2024-04-15,0", "04-05,2024-04-05,1", "04-05,2024-07-05,0"],
      ["after the window", undefined, "06-30,2024-07-30,0"],
    ],
  ));

describe("a generated log", () => {
  const OPTIONS = { asOf: isoDay(120), churn: { rule: "inactive", days: 30 } };
  function logOf(seed, count = 3000) {
    const random = randomOf(seed);
    return Array.from({ length: count }, () => ({
      customer_id: `C${Math.floor(300 * random() ** 2)}`,
      date: isoDay(Math.floor(random() * 200)),
      amount: Math.round(random() * 9000) / 100,
      channel: random.pick(["web", "shop", "phone"]),
    }));
  }
  const log = logOf(1);
  const isPast = ({ date }) => date <= OPTIONS.asOf;

  test("has the summaries and steps that its rows imply", async () => {
    for (const row of await rowsOf(await from(log, OPTIONS))) {
      const own = log.filter((event) => event.customer_id === row.customer_id && isPast(event));
      const ages = own.map(({ date }) => (Date.parse(OPTIONS.asOf) - Date.parse(date)) / 864e5);
      expect(row).toMatchObject({
        events: own.length,
        "days since last event": Math.min(...ages),
        "days since first event": Math.max(...ages),
        "events in last 30 days": ages.filter((age) => age < 30).length,
        "total amount": expect.closeTo(sum(own.map(({ amount }) => amount)), 5),
        "channel = web, events": own.filter(({ channel }) => channel === "web").length,
      });
      expect(row.history).toHaveLength(Math.min(own.length, 20));
    }
  });

  test("gives the same table in any row order", async () => {
    expect(await rowsOf(await from(log.toReversed(), OPTIONS))).toEqual(await rowsOf(await from(log, OPTIONS)));
  });

  test.each(["event", "day", "week", "month"])("by %s, no feature sees past asOf", async (step) => {
    const features = async (events) => {
      const logs = [{ table: await readTable(events), customer: "customer_id", date: "date", step }];
      return rowsOf(await fromEvents({ ...OPTIONS, logs, outcome: false }));
    };
    const [past, expected] = [log.filter(isPast), await features(log)];
    const future = (seed) => logOf(seed).filter((event) => !isPast(event));
    const futures = {
      deleted: [],
      redrawn: future(2),
      "new levels": future(3).map((event, at) => ({ ...event, amount: -1e6, channel: `app ${at % 40}` })),
      "new spellings": future(4).map((event) => ({ ...event, amount: null, channel: event.channel.toUpperCase() })),
    };
    for (const [name, events] of Object.entries(futures))
      expect(await features([...events, ...past]), name).toEqual(expected);
    expect(without(await rowsOf(await from(log, OPTIONS)), "churned", "history")).toEqual(without(expected, "history"));
  });

  test("counts unusable rows, and refuses a window past its end", async () => {
    const { notices } = await from([...log, { ...log[0], date: null }, { ...log[0], customer_id: null }], OPTIONS);
    expect(notices).toContainEqual(expect.objectContaining({ code: "unusable-events", count: 2 }));
    await expectError(from(log, { ...OPTIONS, asOf: isoDay(180) }), "window-past-end");
  });

  test("is scored next month by a saved model's recipe, even with a level gone", async () => {
    const { model } = await train(await from(log, OPTIONS), { target, learners: ["logistic"] });
    const [loaded, asOf] = [await loadModel(await model.save()), isoDay(199)];
    const { table, scores } = await loaded.scoreEvents({ logs: [await readTable(log)] });
    const byHand = await from(log, { ...OPTIONS, asOf, outcome: false });
    expect(await rowsOf(table)).toEqual(await rowsOf(byHand));
    expect(scores.raw).toEqual((await model.score(byHand)).raw);

    const callers = new Set(log.filter(({ channel }) => channel === "phone").map((event) => event.customer_id));
    const others = await loaded.scoreEvents({
      logs: [await readTable(log.filter((event) => !callers.has(event.customer_id)))],
      asOf,
    });
    const isOther = (await rowsOf(table)).map((row) => !callers.has(row.customer_id));
    expect(others.table.rowCount).toBeGreaterThan(3);
    expect(others.scores.raw).toEqual(scores.raw.filter((_, at) => isOther[at]));
  });
});

describe("a saved model computes its own columns", async () => {
  const OPTIONS = { asOf: isoDay(120), churn: { rule: "inactive", days: 30 } };
  const random = randomOf(7);
  const log = Array.from({ length: 2500 }, () => {
    const day = Math.floor(random() * 160);
    return {
      customer_id: `C${Math.floor(500 * random() ** 1.5)}`,
      date: isoDay(day),
      amount: 1 + Math.floor(random() * 90),
      product: random.pick(["101", "102", "tea"]),
      gift: random.pick(["yes", "no"]),
      shipped: isoDay(day + Math.floor(random() * 5)),
    };
  });
  const tableOf = async (rows, step, options) =>
    fromEvents({ logs: [{ table: await readTable(rows), customer: "customer_id", date: "date", step }], ...options });
  const learner = { kind: "lstm", units: 4, layers: 1, epochs: 1, useColumns: true };
  const namesOf = (table) => table.columns.map(({ name }) => name).filter((name) => name !== target);
  const newcomers = (count, make) =>
    Array.from({ length: count }, (_, at) => ({
      ...log[0],
      customer_id: `newcomer ${at}`,
      date: isoDay(110),
      ...make(at),
    }));
  const askers = newcomers(3000, (at) => ({ amount: `ask for offer ${at % 500}` }));
  const every = (change) => log.map((event) => ({ ...event, ...change(event) }));

  describe.each(["event", "week"])("by %s", async (step) => {
    const trained = await tableOf(log, step, OPTIONS);
    const model = await loadModel(await (await fit(trained, { target, learner })).save());
    const { raw } = await model.score(trained);
    const scoreLog = async (rows) => model.scoreEvents({ logs: [await readTable(rows)], asOf: OPTIONS.asOf });

    test.each([
      ["the same log", log],
      ["a 21st product", [...log, ...newcomers(25, (at) => ({ product: `new ${at}` }))]],
      ["words among the amounts", [...log, ...askers]],
      ["one more column", every(({ amount }) => ({ coupon: amount % 7 }))],
      [
        "other spellings",
        every(({ gift, product }) => ({ gift: Number(gift === "yes"), product: product.toUpperCase() })),
      ],
    ])("the same customers get the same scores from %s", async (_, rows) => {
      const { table, scores } = await scoreLog(rows);
      expect(namesOf(table)).toEqual(namesOf(trained));
      expect(scores.raw.slice(0, raw.length)).toEqual(raw);
      const byHand = await model.score(await tableOf(rows, step, OPTIONS));
      expect(byHand.raw).toEqual(scores.raw);
    });

    test.each([
      [
        "blank columns",
        { amount: null, product: null, gift: null, shipped: null },
        () => ({ "total amount": 0, "last product": null }),
      ],
      [
        "constant columns",
        { amount: 3, product: "tea" },
        ({ events }) => ({ "total amount": 3 * events, "product = tea, events": events }),
      ],
      [
        "a category of digits",
        { product: 101 },
        ({ events }) => ({ "product = 101, events": events, "product = tea, events": 0 }),
      ],
    ])("%s give the right values", async (_, change, expected) => {
      const rows = every(() => change);
      const { table, scores } = await scoreLog(rows);
      expect(namesOf(table)).toEqual(namesOf(trained));
      for (const row of await rowsOf(table)) expect(row).toMatchObject(expected(row));
      expect((await model.score(await tableOf(rows, step, OPTIONS))).raw).toEqual(scores.raw);
    });

    test("cells that are no longer numbers are counted, and a lost column is named", async () => {
      const { table } = await scoreLog([...log, ...askers]);
      expect(table.notices).toContainEqual(
        expect.objectContaining({ code: "unreadable-cells", column: "amount", count: 3000 }),
      );
      await expectError(scoreLog(without(log, "amount")), "missing-column", "amount");
    });
  });

  test("for the earlier snapshot too, in which a column was still blank", async () => {
    const rows = every(({ date }) => (date <= isoDay(90) ? { amount: null, product: "tea" } : {}));
    const { report } = await train(await tableOf(rows, "week", OPTIONS), { target, learners: ["logistic"] });
    expect(report.validation.method).toBe("time");
  });

  test("with the decimal mark that it learnt", async () => {
    const textOf = (amount) =>
      ["customer_id;date;amount", ...log.map((event) => `${event.customer_id};${event.date};${amount(event)}`)].join(
        "\n",
      );
    const trained = await tableOf(
      textOf(({ amount }) => `${amount},5`),
      "event",
      OPTIONS,
    );
    const model = await fit(trained, { target, learner: "logistic" });
    const { table } = await model.scoreEvents({ logs: [await readTable(textOf(() => "1.250"))] });
    expect((await table.rows(0, 1))[0]["last amount"]).toBe(1250);
  });

  test("and names no level that fewer than five customers had", async () => {
    const buyers = (count, product) => [0, 1, 2].flatMap(() => newcomers(count, () => ({ product })));
    const table = await tableOf([...log, ...buyers(4, "rare"), ...buyers(5, "scarce")], "week", OPTIONS);
    const model = await fit(table, { target, learner: "logistic" });
    const product = model.info.recipe.logs[0].columns.find(({ name }) => name === "product");
    expect(product.levels).toEqual(["101", "102", "scarce", "tea"]);
    // They are compared as text, to tell whether a table has the model's columns.
    expect(JSON.stringify(model.info.recipe)).toBe(JSON.stringify(table.recipe));
    expect(Buffer.from(await model.save()).includes("rare")).toBe(false);
  });
});

test("monthly columns fold into a sequence of each customer's own length", async () => {
  const text = "id,a1,a2,b1,b2\n1,5,6,x,y\n2,,7,,x\n3,,,,\n4,8,,y,";
  const table = await readTable(text, { sequences: { months: { a: ["a1", "a2"], b: ["b1", "b2"] } } });
  const steps = (await rowsOf(table)).map(({ months }) => (months ?? []).map(({ a, b }) => `${a} ${b}`));
  expect(steps).toEqual([["5 x", "6 y"], ["7 x"], [], ["8 y", "null null"]]);
});

describe("where only the order of events tells", async () => {
  const options = { asOf: "2024-03-31", churn: { rule: "inactive", days: 30 } };
  const [past, next] = [await from(orderedLog(1000), options, "time"), await from(orderedLog(600, 2), options, "time")];
  const aucBy = async (learner) =>
    aucOf(await labelsOf(next), await (await fit(past, { target, learner })).score(next));

  test("summaries have nothing to learn from", async () => {
    expect(await aucBy("boosting")).toBeLessThan(0.55);
  });

  test.each(["lstm", "avg-lstm", "snapshot-lstm", "sw-lstm", "stacked-cnn"])("%s finds it", async (kind) => {
    expect(await aucBy({ kind, units: 8, epochs: 20, batch: 32, learningRate: 0.01 })).toBeGreaterThan(0.85);
  });
});
