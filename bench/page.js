// The page in Chromium on Cell2Cell: each step's time, and its longest task on the main thread.
// ROWS=1000000 draws the table up to that many rows, and on Linux adds the browser's peak memory.

import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { LIST, launch } from "../tests/browser/driver.js";
import { drawnUp } from "./drawn.js";
import { seconds, tabulate, timed } from "./measure.js";
import { open } from "./tables.js";

const MOST_TASK_MILLISECONDS = 100;

export async function run() {
  const [source, rows] = [open("Cell2Cell"), Number(process.env.ROWS ?? 0)];
  const folder = mkdtempSync(join(tmpdir(), "propensity-"));
  const path = rows > 0 ? join(folder, "customers.csv") : source.path;
  if (rows > 0) writeFileSync(path, Buffer.concat(drawnUp(rows)));
  const browser = await launch();
  let peak = 0;
  const sample = () => {
    peak = Math.max(peak, memoryBelow(process.pid));
  };
  const sampling = rows > 0 && process.platform === "linux" ? setInterval(sample, 500) : undefined;
  try {
    await walk(browser, path, rows || source.lines.length);
    if (sampling) console.log(`\nThe browser's peak summed PSS: ${Math.round(peak / 1024)} MB`);
  } finally {
    clearInterval(sampling);
    await browser.close();
    rmSync(folder, { recursive: true });
  }
}

async function walk(browser, path, rows) {
  const row = tabulate(`The page, on ${rows.toLocaleString("en")} rows of Cell2Cell`, [
    "Step",
    "Seconds",
    "Longest task, ms",
  ]);
  const opening = await timed(async () => {
    const user = await browser.visit();
    await user.button("Choose a file").waitFor();
    return user;
  });
  const [user, { page }] = [opening.value, opening.value];
  page.setDefaultTimeout(0);
  await page.evaluate(() => {
    window.tasks = [];
    const note = (list) => window.tasks.push(...list.getEntries().map(({ duration }) => duration));
    new PerformanceObserver(note).observe({ type: "longtask", buffered: true });
  });

  let longest = 0;
  const print = async (name, time) => {
    await user.settle();
    if (await page.getByRole("alert").count()) throw new Error(`${name}: ${await user.text("[role=alert]")}`);
    const task = await page.evaluate(() => Math.max(0, ...window.tasks.splice(0)));
    longest = Math.max(longest, task);
    // The browser reports no task shorter than 50 ms.
    row(name, seconds(time), task === 0 ? "under 50" : Math.round(task));
  };
  const step = async (name, work) => print(name, (await timed(work)).seconds);
  await print("Opening the page", opening.seconds);
  await step("From the file to the verdict", async () => {
    await user.choose("Choose a file", path);
    await user.click("Train the model");
  });
  await step("Listing the training file", () => user.click("Get the list"));
  await step("Reading, scoring and listing a new file", () => user.choose("Score a new file", path));
  await step("Sorting the list", () => user.click("MonthlyRevenue"));
  await step("Searching the list", async () => user.type("Search", (await user.cells(LIST))[0][1]));
  await step("Downloading the list", () => user.download("Download the list"));
  console.log(`\nNo task over ${MOST_TASK_MILLISECONDS} ms: ${longest <= MOST_TASK_MILLISECONDS ? "met" : "missed"}.`);
}

/** The proportional set size, in kB, summed over all the descendants of a process. */
function memoryBelow(pid) {
  try {
    const children = readdirSync(`/proc/${pid}/task`).flatMap(
      (task) => readFileSync(`/proc/${pid}/task/${task}/children`, "utf8").match(/\d+/g) ?? [],
    );
    const own = pid === process.pid ? 0 : /^Pss:\s+(\d+)/m.exec(readFileSync(`/proc/${pid}/smaps_rollup`, "utf8"))[1];
    return children.reduce((sum, child) => sum + memoryBelow(child), Number(own));
  } catch {
    // The process or one of its threads ended meanwhile; the next sample will do.
    return 0;
  }
}
