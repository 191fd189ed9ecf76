// The package as its consumers get it.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { build as bundle } from "esbuild";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { serve } from "../../scripts/serve.js";
import { root } from "../../scripts/shell.js";
import { customers } from "../generate.js";
import { DONE, expectJob, launchChromium, Workshop } from "./projects.js";

const workshop = new Workshop();
let tarball, project, browser, site;

const write = (name, text) => writeFileSync(join(project, name), text);
const node = (...args) => workshop.run(project, process.execPath, ...args);
const tool = (name, ...args) => node(join(root, "node_modules/.bin", name), ...args);

/** Starts a server in the project, and gives the address that it prints. */
async function start(script, ...args) {
  const child = spawn(process.execPath, [script, ...args], { cwd: project, env: { ...workshop.env, NO_COLOR: "1" } });
  const exit = once(child, "exit");
  onTestFinished(() => child.kill() && exit);
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (output += text));
  await expect.poll(() => output, { timeout: 60_000 }).toMatch(/http:\/\/localhost:\d+\//);
  return output.match(/http:\/\/localhost:\d+\//)[0];
}

beforeAll(async () => {
  tarball = await workshop.pack();
  project = await workshop.project("from-tarball", tarball.path);
  write("index.html", '<!doctype html><script type="module" src="./page.js"></script>');
  [browser, site] = await Promise.all([launchChromium(), serve(project, 0)]);
});
afterAll(async () => {
  await browser?.close();
  site?.server.close();
  workshop.remove();
});

test("the tarball holds each module once, and needs no other package", () => {
  const paths = tarball.files.map(({ path }) => path);
  expect(paths.filter((path) => /\.(wasm|html)$/.test(path)).sort()).toEqual([
    "dist/browser/propensity.wasm",
    "dist/browser/workbooks.wasm",
    "dist/site/index.html",
  ]);
  const { packages } = JSON.parse(readFileSync(join(project, "package-lock.json")));
  expect(Object.keys(packages)).toEqual(["", "node_modules/propensity"]);
});

test("publint and attw find nothing", async () => {
  expect(await tool("publint", "run", tarball.path, "--strict")).toContain("All good");
  await tool("attw", tarball.path, "--profile", "esm-only", "--no-definitely-typed");
});

test("Node runs the job, and can import the element", async () => {
  expect(JSON.parse(await node("server.js"))).toEqual(DONE);
});

test("importing reads no file but the scripts, and starts no worker", async () => {
  const script = `import fs from "node:fs/promises";
    const [seen, { readFile }] = [[], fs];
    fs.readFile = (path, ...rest) => (/\\.js$/.test(path) || seen.push(String(path)), readFile(path, ...rest));
    (await import("node:module")).syncBuiltinESMExports();
    process.on("worker", () => seen.push("worker"));
    const { evaluate } = await import("propensity");
    await import("propensity/charts");
    await new Promise(setImmediate);
    seen.push("imported");
    await evaluate([0, 1], [0.2, 0.8]);
    console.log(JSON.stringify(seen));`;
  const seen = JSON.parse(await node("--input-type=module", "-e", script));
  expect(seen).toEqual(["imported", expect.stringContaining("propensity.wasm")]);
});

test("the core entry has no Lit or DOM code", async () => {
  const textOf = async (entry) => {
    const stdin = { contents: `export * from "${entry}"`, resolveDir: project };
    return (await bundle({ stdin, bundle: true, format: "esm", write: false })).outputFiles[0].text;
  };
  // The generated bindings look for currentScript, but only where there is a document.
  const dom = /litHtmlVersions|customElements|\bdocument\.(?!currentScript)\w+/;
  expect((await textOf("propensity")).match(dom)?.[0]).toBeUndefined();
  expect(dom.test(await textOf("propensity/element"))).toBe(true);
});

test("strict TypeScript takes the declarations, with the DOM or with Node alone", async () => {
  mkdirSync(join(project, "node_modules/@types"));
  symlinkSync(join(root, "node_modules/@types/node"), join(project, "node_modules/@types/node"), "junction");
  const check = (files, options) => {
    const strict = { strict: true, exactOptionalPropertyTypes: true, skipLibCheck: false, target: "es2022" };
    write("tsconfig.json", JSON.stringify({ files, compilerOptions: { ...strict, ...options } }));
    return tool("tsc");
  };
  await check(["typed-page.ts"], { lib: ["es2022", "dom"], types: [], module: "preserve", noEmit: true });
  await check(["typed.ts"], { lib: ["es2022"], types: ["node"], module: "nodenext" });
  expect(await node("typed.js")).toBe("true\n");
});

test("a plain script tag", async () => {
  const dist = "./node_modules/propensity/dist/browser";
  write(
    "plain.html",
    `<!doctype html><script type="module" src="${dist}/element.js"></script>
    <script type="module">
      import * as propensity from "${dist}/index.js";
      import * as charts from "${dist}/charts.js";
      import { job } from "./job.js";
      window.runJob = () => job(propensity, charts);
    </script>`,
  );
  await expectJob(browser, `${site.url}plain.html`);
});

test("Vite's development server", async () => {
  await expectJob(browser, await start(join(root, "node_modules/.bin/vite"), "--port", "0"));
});

test("Vite's build, under a sub-path", async () => {
  await tool("vite", "build", "--base", "/vite/", "--outDir", "vite");
  await expectJob(browser, `${site.url}vite/`);
});

test("webpack", async () => {
  const script = `import webpack from "${pathToFileURL(join(root, "node_modules/webpack/lib/index.js"))}";
    const options = { mode: "production", entry: "./page.js", performance: false };
    webpack(options, (error, stats) => console.log(error ?? stats.toString("errors-warnings")));`;
  write("bundle.js", script);
  expect((await node("bundle.js")).trim()).toBe("webpack compiled successfully");
  write("dist/index.html", '<!doctype html><script src="main.js"></script>');
  await expectJob(browser, `${site.url}dist/`);
});

test("the installed command serves a page that trains", async () => {
  const page = await browser.newPage({ locale: "en-US" });
  await page.goto(await start(join(project, "node_modules/.bin/propensity"), "serve", "--port", "0"));
  await page.locator("propensity-app").evaluate((app, rows) => (app.data = rows), customers(200).rows);
  await page.getByRole("button", { name: "Train the model", exact: true }).click();
  await page.getByText(/^Contact the top/).waitFor({ timeout: 90_000 });
  expect(page.workers().map((worker) => worker.url())).toContain(`${page.url()}worker.js`);
});

test("a git URL installs the same package", { timeout: 300_000 }, async () => {
  const other = await workshop.project("from-git", await workshop.commit());
  expect(JSON.parse(await workshop.run(other, process.execPath, "server.js"))).toEqual(DONE);
  expect(await workshop.run(other, "npm", "exec", "--no", "--", "propensity", "--version")).toBe(
    `${tarball.version}\n`,
  );
});
