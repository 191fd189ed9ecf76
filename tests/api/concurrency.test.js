// Calls that overlap share one pool of workers and one memory budget.

import { availableParallelism } from "node:os";
import { setImmediate } from "node:timers/promises";
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test, vi } from "vitest";
import { configure, readTable, releaseWorkers, train } from "../../dist/node/index.js";
import { BUDGET_BYTES, Share } from "../../js/engine/budget.ts";
import { customers } from "../generate.js";

const LOGISTIC = { target: "churn", learners: ["logistic"] };
const CORES = Math.min(availableParallelism(), 16);
const PLACES = CORES + 2;
const many = (count, make) => Array.from({ length: count }, (_, at) => make(at));

describe("calls", () => {
  let table, expected;
  let started = 0;
  const count = () => started++;
  const saved = async (options) => (await train(table, { ...LOGISTIC, ...options })).model.save();

  beforeAll(async () => {
    process.on("worker", count);
    table = await readTable(customers(400).rows);
    expected = await saved({ workers: 0 });
  });
  beforeEach(() => {
    configure({ workerUrl: undefined });
    releaseWorkers();
    started = 0;
  });
  afterAll(() => process.off("worker", count));

  test("one alone has all the workers that it asks for", async () => {
    expect(await saved({ workers: 3 })).toEqual(expected);
    expect(started).toBe(1 + 3);
  });

  test("many at once share a few workers, and each gets its own result", async () => {
    const models = await Promise.all(many(10 * PLACES, () => saved()));
    expect(models).toEqual(models.map(() => expected));
    expect(started).toBeLessThanOrEqual(PLACES + CORES);
  });

  test("one that is aborted while it waits rejects at once, and the others go on", async () => {
    const controller = new AbortController();
    const ahead = Promise.all(many(PLACES, () => saved()));
    const waiting = saved({ signal: controller.signal }).catch((reason) => reason);
    const behind = saved();
    controller.abort("enough");
    expect(await Promise.race([waiting, setImmediate("late")])).toBe("enough");
    expect([...(await ahead), await behind]).toEqual(many(PLACES + 1, () => expected));
  });

  test("those whose workers die give up their places", async () => {
    process.env.FAULT = "exit startTraining";
    configure({ workerUrl: new URL("./faulty-worker.js", import.meta.url) });
    const codes = await Promise.all(many(2 * PLACES, () => saved().catch(({ code }) => code)));
    expect(new Set(codes)).toEqual(new Set(["worker-stopped"]));
    configure({ workerUrl: undefined });
    expect(await saved()).toEqual(expected);
  });

  test("a small one does not wait for workers that are all taken", async () => {
    process.env.FAULT = "hang startTraining";
    configure({ workerUrl: new URL("./faulty-worker.js", import.meta.url) });
    const controllers = many(PLACES + 1, () => new AbortController());
    const hanging = controllers.map(({ signal }) => saved({ signal }).catch(String));
    expect(await table.rows(0, 2)).toHaveLength(2);
    for (const controller of controllers) controller.abort("done");
    expect(new Set(await Promise.all(hanging))).toEqual(new Set(["done"]));
  });

  test.each([0, 1])("those that hold every place can wait for calls of their own (%i workers)", async (workers) => {
    const bytes = new TextEncoder().encode("id,calls\n1,2\n2,5\n");
    const slice = (start, end) => ({
      arrayBuffer: async () => (await table.overview({ workers })) && bytes.slice(start, end).buffer,
    });
    const source = { size: bytes.length, arrayBuffer() {}, slice };
    const tables = await Promise.all(many(PLACES + 1, () => readTable(source, { workers })));
    expect(tables.map(({ rowCount }) => rowCount)).toEqual(many(PLACES + 1, () => 2));
  });
});

describe("the budget", () => {
  const shares = [];

  /** A call that wants this fraction of the memory. */
  function call(fraction, { lane = "worker", isWorking = true } = {}) {
    const share = new Share(() => isWorking);
    shares.push(share);
    return want(share, fraction, lane);
  }
  function want(share, fraction, lane = "worker") {
    share.hasTurn = false;
    share.claim(lane, fraction * BUDGET_BYTES).then(() => Object.assign(share, { hasTurn: true }));
    return share;
  }
  async function turns(...some) {
    await vi.advanceTimersByTimeAsync(1000);
    return some.map(({ hasTurn }) => hasTurn);
  }

  beforeEach(() => vi.useFakeTimers());
  afterEach(() => {
    for (const share of shares.splice(0)) share.release();
    expect(vi.getTimerCount()).toBe(0);
    vi.useRealTimers();
  });

  test("lets in what fits, in order, on either thread", async () => {
    const calls = [call(0.6), call(0.6), call(0.1), call(0.6, { lane: "local" })];
    expect(await turns(...calls)).toEqual([true, false, false, false]);
    calls[0].release();
    expect(await turns(...calls)).toEqual([true, true, true, false]);
  });

  test("runs a call that is larger than all of it, alone", async () => {
    const calls = [call(3), call(0.1)];
    expect(await turns(...calls)).toEqual([true, false]);
  });

  test("lets the first go on when two calls each wait for more", async () => {
    const calls = [call(0.4), call(0.4)];
    await turns();
    for (const share of calls) want(share, 0.9);
    expect(await turns(...calls)).toEqual([true, false]);
  });

  test("lets a call past one that is stalled", async () => {
    expect(await turns(call(0.9, { isWorking: false }), call(0.9), call(0.9))).toEqual([true, true, false]);
  });

  test("gives helpers only the cores and the memory that other calls leave", async () => {
    const [first, second] = [call(0.1), call(0.14)];
    expect(first.hire(4)).toBe(3);
    expect(second.hire(4)).toBe(0);
    expect(second.hire(16)).toBe(3);
    first.release();
    expect(second.hire(16)).toBe(16);
  });
});
