// The element and the API under other people's hosting and security policies, and in Firefox.

import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import puppeteer from "puppeteer-core";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { readTable, train } from "../../dist/node/index.js";
import { serve } from "../../scripts/serve.js";
import { root } from "../../scripts/shell.js";
import { useFirefox } from "../../scripts/toolchain.js";
import { customers } from "../generate.js";
import { launchChromium } from "../packaging/projects.js";

const { rows } = customers(300);
const STRICT = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";
const ELEMENT = '<script type="module" src="/element.js"></script><propensity-app lang="en"></propensity-app>';
let browser, project, modelInNode;

/** An origin of its own that serves `html` at its root, and dist/browser, less any `replaced` files, beside it. */
async function host(html, policy, replaced = {}) {
  const server = createServer(({ url }, response) => {
    const name = url.split("/").at(-1);
    const text = { "": `<!doctype html>${html}`, "favicon.ico": "", ...replaced }[name];
    const type = text !== undefined ? "text/html" : name.endsWith(".js") ? "text/javascript" : "application/wasm";
    response.writeHead(200, {
      "Content-Type": type,
      "Access-Control-Allow-Origin": "*",
      ...(policy && { "Content-Security-Policy": policy }),
    });
    response.end(text ?? readFileSync(join(root, "dist/browser", name)));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return `http://localhost:${server.address().port}/`;
}

async function open(url) {
  const page = await browser.newPage({ locale: "en-US" });
  onTestFinished(() => page.close());
  page.setDefaultTimeout(90_000);
  await page.goto(url);
  return page;
}

const handData = (frame) => frame.locator("propensity-app").evaluate((app, data) => (app.data = data), rows);

/** Trains through the element in `frame`, and gives the kinds of address that the page's workers came from. */
async function trainIn(page, frame = page) {
  const schemes = new Set();
  page.on("worker", (worker) => schemes.add(worker.url().split(":")[0]));
  await handData(frame);
  await frame.getByRole("button", { name: "Train the model", exact: true }).click();
  await frame.getByText(/^Contact the top/).waitFor();
  return [...schemes];
}

beforeAll(async () => {
  [browser, project] = await Promise.all([launchChromium(), serve(root, 0)]);
  modelInNode = [...(await (await train(await readTable(rows), { target: "churn" })).model.save())];
});
afterAll(async () => {
  await browser?.close();
  project?.server.close();
});

test("a strict policy in a header allows workers from the page's own address", async () => {
  expect(await trainIn(await open(await host(ELEMENT, STRICT)))).toEqual(["http"]);
});

test("the site works in a sandboxed iframe of another origin", async () => {
  const frame = `<iframe src="${project.url}site/" sandbox="allow-scripts allow-same-origin" width="1100" height="700">`;
  const page = await open(await host(`${frame}</iframe>`));
  await trainIn(page, page.frameLocator("iframe"));
});

test("a script from another origin starts its workers from a blob", async () => {
  const library = await host("");
  const policy = `default-src 'self' ${library}; script-src ${library} 'wasm-unsafe-eval'; worker-src blob:`;
  const page = await open(await host(ELEMENT.replace("/element.js", `${library}lib/element.js`), policy));
  expect(await trainIn(page)).toEqual(["blob"]);
});

test("where workers are forbidden, it trains on the page's thread", async () => {
  const page = await open(await host(ELEMENT, `${STRICT}; worker-src 'none'`));
  await trainIn(page);
  expect(page.workers()).toEqual([]);
});

test.each([
  ["forbidden", "default-src 'self'", {}, "'wasm-unsafe-eval'"],
  ["answered with a web page", STRICT, { "propensity.wasm": "<!doctype html>Sign in" }, "an HTML page"],
])("where WebAssembly is %s, it says so", async (_, policy, replaced, words) => {
  const page = await open(await host(ELEMENT, policy, replaced));
  await handData(page);
  expect(await page.getByRole("alert").innerText()).toContain(words);
});

/** In the page: hands the element its data, presses its button, and gives the bytes of the model. */
async function savedInPage(data) {
  const app = document.querySelector("propensity-app");
  const trained = new Promise((resolve, reject) => {
    app.addEventListener("trained", ({ detail }) => resolve(detail.model.save()));
    app.addEventListener("error", ({ detail }) => reject(new Error(detail.message)));
  });
  app.setAttribute("lang", "en");
  app.data = data;
  const isReady = (button) => button.textContent.trim() === "Train the model" && !button.disabled;
  const button = () => [...app.shadowRoot.querySelectorAll(".app:not(:has([aria-busy=true])) button")].find(isReady);
  while (!button()) await Promise.race([trained, new Promise((resolve) => setTimeout(resolve, 50))]);
  button().click();
  return [...(await trained)];
}

test("Chromium makes Node's model, byte for byte, after a first load of at most 1.6 MB", async () => {
  const page = await browser.newPage();
  onTestFinished(() => page.close());
  const fetched = new Set(["/site/index.html", "/site/worker.js"]);
  page.on("request", (request) => fetched.add(new URL(request.url()).pathname));
  await page.goto(`${project.url}site/index.html`);
  expect(await page.evaluate(savedInPage, rows)).toEqual(modelInNode);

  expect([...fetched].filter((path) => path.endsWith(".wasm"))).toEqual(["/site/propensity.wasm"]);
  const sizes = [...fetched].map((path) => gzipSync(readFileSync(join(root, path)), { level: 9 }).length);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThanOrEqual(1_600_000);
});

// Playwright drives only its own build of Firefox, and Puppeteer drives any.
test("Firefox makes the same model in workers, and shows the list", async () => {
  const firefox = await puppeteer.launch({ browser: "firefox", executablePath: useFirefox(), timeout: 90_000 });
  onTestFinished(() => firefox.close());
  const page = await firefox.newPage();
  await page.goto(`${project.url}site/`);
  await page.evaluate(() => {
    window.Worker = class extends Worker {
      constructor(address) {
        super(address);
        this.addEventListener("message", ({ data }) => (window.usedWorkers ||= Boolean(data.value?.output)));
      }
    };
  });
  // Puppeteer passes a long array slowly, so it goes both ways as text.
  expect(await page.evaluate(`(${savedInPage})(${JSON.stringify(rows)}).then(String)`)).toBe(String(modelInNode));
  expect(await page.evaluate("window.usedWorkers")).toBe(true);
  const shown = 'document.querySelector("propensity-app").shadowRoot';
  const next = `[...${shown}.querySelectorAll("button")].find((button) => button.textContent.includes("Get the list"))`;
  await page.waitForFunction(`${next}?.click() ?? ${shown}.querySelector("propensity-long-table")`, { polling: 200 });
});
