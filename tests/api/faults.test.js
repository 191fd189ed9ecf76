// Workers that die or hang, aborts, files that are wrong, and calls that overlap.

import { execFile } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, openAsBlob, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { configure, evaluate, fit, loadModel, readTable, releaseWorkers, train } from "../../dist/node/index.js";
import { customers } from "../generate.js";

const LOGISTIC = { target: "churn", learners: ["logistic"] };
const { rows, labels, probabilities } = customers(400);
const folder = mkdtempSync(join(tmpdir(), "propensity-"));
const living = new Set();
let table, model, scores;

const watch = (worker) => living.add(worker.once("exit", () => living.delete(worker)));
const allEnded = () => expect.poll(() => living.size, { timeout: 30_000 }).toBe(0);

function plant(fault) {
  releaseWorkers();
  process.env.FAULT = fault;
  configure({ workerUrl: new URL("./faulty-worker.js", import.meta.url) });
}

function mend() {
  configure({ wasm: undefined, workerUrl: undefined });
  releaseWorkers();
}

async function expectRecovery() {
  mend();
  expect((await model.score(table, { workers: 1 })).probability).toEqual(scores.probability);
}

/** What a script in a process of its own prints, as JSON. */
async function inOwnProcess(flags, script) {
  const imports = `import * as api from "${new URL("../../dist/node/index.js", import.meta.url)}";
    import { customers } from "${new URL("../generate.js", import.meta.url)}";
    const options = ${JSON.stringify(LOGISTIC)};`;
  const args = [...flags, "--input-type=module", "-e", imports + script];
  return JSON.parse((await promisify(execFile)(process.execPath, args, { timeout: 100_000 })).stdout);
}

beforeAll(async () => {
  process.on("worker", watch);
  table = await readTable(rows);
  ({ model } = await train(table, LOGISTIC));
  scores = await model.score(table);
});
afterEach(mend);
afterAll(() => {
  process.off("worker", watch);
  rmSync(folder, { recursive: true });
});

describe("a worker that fails", () => {
  test.each([
    ["exit startTraining", "worker-stopped"],
    ["exit join", "worker-stopped"],
    ["throw runJob", "worker-stopped"],
    ["panic runJob", "internal-error"],
  ])("%s rejects with %s, and loses nothing", async (fault, code) => {
    plant(fault);
    await expect(train(table, { ...LOGISTIC, workers: 2 })).rejects.toMatchObject({ name: "PropensityError", code });
    await allEnded();
    await expectRecovery();
  });

  test("killed from outside, in mid-training", async () => {
    const onProgress = ({ fraction }) => {
      if (fraction > 0) for (const worker of living) worker.terminate();
    };
    await expect(train(table, { ...LOGISTIC, workers: 2, onProgress })).rejects.toMatchObject({
      code: "worker-stopped",
    });
    await expectRecovery();
  });

  test("killed while idle, just before it is needed", async () => {
    await model.score(table, { workers: 1 });
    for (const worker of living) worker.terminate();
    expect((await model.score(table, { workers: 1 })).probability).toEqual(scores.probability);
  });

  test("at its start leaves the work to the calling thread", async () => {
    plant("exit start");
    expect((await model.score(table, { workers: 2 })).probability).toEqual(scores.probability);
  });

  test("out of memory, in a worker or not, says so and loses nothing", async () => {
    const outcomes = await inOwnProcess(
      ["--wasm-max-mem-pages=400"],
      `const table = await api.readTable(customers(300).rows);
      const { model } = await api.train(table, { ...options, workers: 1 });
      const large = Float64Array.from({ length: 1_200_000 }, (_, at) => at % 2);
      const outcomes = [];
      for (const workers of [1, 0]) {
        outcomes.push(await api.evaluate(large, large, { workers }).catch((error) => error.code));
        outcomes.push((await model.score(table, { workers })).rank.length);
      }
      console.log(JSON.stringify(outcomes));`,
    );
    expect(outcomes).toEqual(["out-of-memory", 300, "out-of-memory", 300]);
  });
});

describe("an abort", () => {
  const training = (run) => train(table, { ...LOGISTIC, ...run });
  // The operation never ends, so the call can settle only by not waiting for it.
  test.each([
    ["read", (run) => readTable(rows, run)],
    ["finishReading", (run) => readTable(rows, run)],
    ["stage", training],
    ["startTraining", training],
    ["advance", training],
    ["join", training],
    ["runJob", training],
    ["startScoring", (run) => model.score(table, run)],
    ["list", (run) => scores.toCsv(run)],
    ["evaluate", (run) => evaluate(labels, probabilities, run)],
    ["openModel", async (run) => loadModel(await model.save(), run)],
    ["clear", (run) => evaluate(labels, probabilities, run)],
    ["start", training],
  ])("during %s settles at once and ends the workers", async (operation, call) => {
    plant(`hang ${operation}`);
    const [controller, channel, reason] = [new AbortController(), new BroadcastChannel("hanging"), new Error("enough")];
    const outcome = call({ workers: 2, signal: controller.signal }).catch((thrown) => thrown);
    await once(channel, "message");
    channel.close();
    controller.abort(reason);
    expect(await Promise.race([outcome, new Promise((resolve) => setImmediate(resolve, "late"))])).toBe(reason);
    await allEnded();
  });

  test("on the calling thread acts between jobs, and no progress follows", async () => {
    const [controller, fractions] = [new AbortController(), []];
    const onProgress = ({ fraction }) => fractions.push(fraction) === 3 && controller.abort();
    await expect(training({ workers: 0, signal: controller.signal, onProgress })).rejects.toMatchObject({
      name: "AbortError",
    });
    await expectRecovery();
    expect(fractions).toHaveLength(3);
  });

  test("that came before the call rejects it", async () => {
    await expect(training({ signal: AbortSignal.abort("early") })).rejects.toBe("early");
  });
});

test("calls that overlap do not mix, even when one fails and one is aborted", async () => {
  const tables = await Promise.all([2, 3, 4].map((seed) => readTable(customers(200 + seed, { seed }).rows)));
  const saved = async (own, workers) => (await train(own, { ...LOGISTIC, workers })).model.save();
  const alone = [];
  for (const own of tables) alone.push(await saved(own, 0));
  const controller = new AbortController();
  const [together, failure, abort] = await Promise.all([
    Promise.all([0, 2].map((workers) => Promise.all(tables.map((own) => saved(own, workers))))),
    train(table, { target: "absent" }).catch(({ code }) => code),
    train(table, { ...LOGISTIC, signal: controller.signal, onProgress: () => controller.abort("no") }).catch(String),
  ]);
  expect(alone[0]).not.toEqual(alone[1]);
  expect([together, failure, abort]).toEqual([[alone, alone], "unknown-column", "no"]);
});

test.each([0, 2])("an onProgress that throws or rejects stops the call (%i workers)", async (workers) => {
  const cause = new Error("no such element");
  const throwing = ({ fraction }) => {
    if (fraction > 0) throw cause;
  };
  for (const onProgress of [throwing, async (progress) => throwing(progress)]) {
    await expect(train(table, { ...LOGISTIC, workers, onProgress })).rejects.toMatchObject({
      code: "progress-failed",
      message: expect.stringContaining("no such element"),
      cause,
    });
  }
  await expectRecovery();
});

test.each([
  ["missing", undefined, "ENOENT"],
  ["a web page", "<!doctype html><title>Sign in</title>", "an HTML page"],
  ["cut short", "\0asm\x01\0\0\0\x01\x40", "damaged"],
])("a WebAssembly file that is %s is named, with the cause", async (name, content, cause) => {
  const wasm = join(folder, name);
  if (content) writeFileSync(wasm, content);
  configure({ wasm });
  const error = await fit(table, { target: "churn", learner: "logistic" }).catch((thrown) => thrown);
  expect(error).toMatchObject({ code: "wasm-missing", url: wasm, message: expect.stringContaining(cause) });
  await expectRecovery();
});

test("a file that changed after it was chosen says so", async () => {
  const path = join(folder, "customers.csv");
  writeFileSync(path, "id,calls\n1,2\n");
  const chosen = await openAsBlob(path);
  writeFileSync(path, "id,calls\n1,2\n2,5\n");
  await expect(readTable(chosen)).rejects.toMatchObject({ code: "file-changed" });
});

test("idle workers do not keep Node alive", async () => {
  // Were they waited for, their own timer would have ended them before the exit.
  const idleAtExit = await inOwnProcess(
    [],
    `let living = 0;
    process.on("worker", (worker) => (living++, worker.on("exit", () => living--)));
    await api.train(await api.readTable(customers(200).rows), { ...options, workers: 2 });
    process.on("beforeExit", () => console.log(living));`,
  );
  expect(idleAtExit).toBeGreaterThan(0);
});

test("twenty rounds of training and scoring do not grow memory", async () => {
  // On the calling thread, `external` counts the WebAssembly memory too.
  const [early, late] = await inOwnProcess(
    ["--expose-gc"],
    `const { rows } = customers(3000);
    const held = [];
    for (let round = 0; round < 24; round++) {
      const table = await api.readTable(rows, { workers: 0 });
      const { model } = await api.train(table, { ...options, workers: 0 });
      await (await model.score(table, { reasons: 2, workers: 0 })).toCsv({ workers: 0 });
      if (round !== 3 && round !== 23) continue;
      for (const _ of [1, 2, 3]) await new Promise((resolve) => setTimeout(resolve, 20, gc()));
      held.push(process.memoryUsage().heapUsed + process.memoryUsage().external);
    }
    console.log(JSON.stringify(held));`,
  );
  // One round's table and scores are about 250 KB, so keeping them would add 5 MB.
  expect(late - early).toBeLessThan(2 * 2 ** 20);
});
