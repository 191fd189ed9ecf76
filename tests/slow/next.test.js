// The package in a Next.js app: in a page that is also rendered on the server, and in a route.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { DONE, expectJob, launchChromium, Workshop } from "../packaging/projects.js";

const IMPORTS = 'import * as propensity from "propensity"; import * as charts from "propensity/charts";';
const FILES = {
  "next.config.js": 'export default { serverExternalPackages: ["propensity"] };',
  "app/layout.js": "export default ({ children }) => <html><body>{children}</body></html>;",
  "app/page.js": `"use client"; ${IMPORTS}
    import "propensity/element";
    import { useEffect } from "react";
    import { job } from "../job.js";
    export default function Page() {
      useEffect(() => { window.runJob = () => job(propensity, charts); }, []);
      return <propensity-app />;
    }`,
  "app/job/route.js": `${IMPORTS}
    import { job } from "../../job.js";
    export async function POST() {
      let usedWorkers = false;
      process.on("worker", (worker) => worker.on("message", ({ value }) => value?.output && (usedWorkers = true)));
      return Response.json({ ...(await job(propensity, charts)), usedWorkers });
    }`,
};

const workshop = new Workshop();
let project, browser;

beforeAll(async () => {
  project = await workshop.project("next-app", (await workshop.pack()).path, "next@16", "react@19", "react-dom@19");
  for (const [name, text] of Object.entries(FILES)) {
    mkdirSync(dirname(join(project, name)), { recursive: true });
    writeFileSync(join(project, name), text);
  }
  // Next would take them for a sign of a TypeScript project.
  for (const name of ["typed.ts", "typed-page.ts"]) rmSync(join(project, name));
  browser = await launchChromium();
});
afterAll(async () => {
  await browser?.close();
  workshop.remove();
});

test.each(["--turbopack", "--webpack"])("next build %s", async (bundler) => {
  const next = join(project, "node_modules/.bin/next");
  await workshop.run(project, process.execPath, next, "build", bundler);
  const args = [next, "start", "--hostname", "127.0.0.1", "--port", "0"];
  const server = spawn(process.execPath, args, { cwd: project, env: workshop.env });
  const exit = once(server, "exit");
  onTestFinished(() => server.kill() && exit);
  let output = "";
  server.stdout.on("data", (text) => (output += text));
  await expect.poll(() => output, { timeout: 120_000 }).toContain("Ready");
  const [url] = output.match(/http:\/\/127\.0\.0\.1:\d+/);
  await expectJob(browser, url);
  expect(await (await fetch(`${url}/job`, { method: "POST" })).json()).toEqual(DONE);
});
