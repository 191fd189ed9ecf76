// Drives the built page in Chromium as a user would, and notes whatever it should never do.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { chromium } from "playwright-core";
import { serve } from "../../scripts/serve.js";
import { root } from "../../scripts/shell.js";
import { useChromium } from "../../scripts/toolchain.js";

const axeSource = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

/** One browser, and a server of the whole project, so that the site is under a sub-path. */
export async function launch() {
  const { server, url } = await serve(root, 0);
  const browser = await chromium.launch({ executablePath: useChromium(), args: ["--disable-gpu", "--disable-quic"] });
  return {
    async visit(path = "site/", options = {}) {
      const address = new URL(path, url).href;
      const driver = new Driver(await browser.newPage({ locale: "en-US", ...options }), address, url);
      await driver.page.goto(address);
      return driver;
    },
    async close() {
      await browser.close();
      server.close();
    },
  };
}

export const LIST = "propensity-long-table tbody tr";
export const toNumber = (text) => Number.parseFloat(text.replaceAll(",", ""));
export const file = (name, content) => ({ name, mimeType: "application/octet-stream", buffer: Buffer.from(content) });

class Driver {
  /** Console errors, uncaught errors, and requests to anywhere but the page's own files. */
  faults = [];

  constructor(page, address, origin) {
    this.page = page;
    page.setDefaultTimeout(30_000);
    page.on("console", (message) => message.type() === "error" && this.faults.push(message.text()));
    page.on("pageerror", (error) => this.faults.push(error.message));
    page.on("request", (request) => {
      const isOwn = [origin, address, "blob:", "data:"].some((start) => request.url().startsWith(start));
      if (!isOwn) this.faults.push(request.url());
    });
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  text(selector) {
    return this.page.locator(selector).first().innerText();
  }

  /** The text of each cell of each row. */
  cells(rows) {
    return this.page
      .locator(rows)
      .evaluateAll((all) => all.map((row) => [...row.cells].map((cell) => cell.textContent.trim())));
  }

  /** Waits until the work that was started is over and shown. */
  async settle() {
    const frame = () => this.page.evaluate(() => new Promise(requestAnimationFrame));
    await frame();
    await this.page.waitForFunction(() =>
      [...document.querySelectorAll("propensity-app")].every((app) =>
        app.shadowRoot?.querySelector(".app:not(:has([aria-busy=true]))"),
      ),
    );
    await frame();
  }

  async click(name) {
    await this.button(name).click();
    await this.settle();
  }

  async select(name, option) {
    await this.page.getByRole("combobox", { name }).selectOption({ label: option });
    await this.settle();
  }

  async type(label, text) {
    const input = this.page.getByLabel(label).and(this.page.locator("input:not([type=checkbox])"));
    await input.fill(text);
    await input.blur();
    await this.settle();
  }

  async choose(name, chosen) {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.button(name).click()]);
    await chooser.setFiles(chosen);
    await this.settle();
  }

  async drop({ name, buffer }) {
    await this.page.locator(".app").evaluate(
      (app, [name, base64]) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (char) => char.charCodeAt(0))], name));
        app.dispatchEvent(new DragEvent("drop", { dataTransfer, cancelable: true }));
      },
      [name, buffer.toString("base64")],
    );
    await this.settle();
  }

  async download(name) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.button(name).click()]);
    return file(download.suggestedFilename(), readFileSync(await download.path()));
  }

  /** For each chart, how many of its pixels have a series' colour rather than a grey. */
  ink() {
    return this.page.locator("canvas").evaluateAll((all) =>
      all.map((canvas) => {
        const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
        return data.filter((red, at) => at % 4 === 0 && Math.abs(red - data[at + 2]) > 100).length;
      }),
    );
  }

  /** What axe-core finds, in short. */
  async violations() {
    if (!(await this.page.evaluate(() => "axe" in window))) await this.page.evaluate(axeSource);
    const { violations } = await this.page.evaluate(() =>
      window.axe.run({ preload: false, resultTypes: ["violations"] }),
    );
    return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
  }
}
