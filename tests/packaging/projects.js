// Makes the package and small projects that install it, outside the checkout and with no Rust.

import { execFile } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { expect } from "vitest";
import { root } from "../../scripts/shell.js";
import { useChromium } from "../../scripts/toolchain.js";

/** What `job` in consumer/job.js gives, and that workers ran some of it. */
export const DONE = { learnt: true, listed: 25, drawn: true, usedWorkers: true };

const SOURCES = ["js", "www", "pkg", "scripts", "tsconfig.json", "package.json", "package-lock.json", ".gitignore"];
const NOTES = ["README.md", "LICENSE-MIT", "LICENSE-APACHE"];

export class Workshop {
  folder = realpathSync(mkdtempSync(join(tmpdir(), "propensity-")));

  constructor() {
    const traps = join(this.folder, "no-rust");
    mkdirSync(traps);
    for (const name of ["cargo", "rustc", "rustup", "wasm-bindgen", "micromamba"])
      writeFileSync(join(traps, name), "#!/bin/sh\nexit 1\n", { mode: 0o755 });
    // The test runner's NODE_ENV and NODE_PATH are no part of a consumer's world.
    const inherited = Object.entries(process.env).filter(([name]) => !/^(NODE_ENV|NODE_PATH|GIT_.*)$/.test(name));
    this.env = { ...Object.fromEntries(inherited), PATH: traps + delimiter + process.env.PATH };
    this.env.NEXT_TELEMETRY_DISABLED = "1";
  }

  #copy(name, paths) {
    for (const path of [...paths, ...NOTES.filter((note) => existsSync(join(root, note)))])
      cpSync(join(root, path), join(this.folder, name, path), { recursive: true });
    return join(this.folder, name);
  }

  /** What a program prints. If it fails, the error has all its output. */
  run(cwd, program, ...args) {
    return new Promise((resolve, reject) =>
      execFile(program, args, { cwd, env: this.env }, (error, stdout) =>
        error ? reject(new Error(`${error.message}\n${stdout}`)) : resolve(stdout),
      ),
    );
  }

  /** Commits the sources, and gives their git URL. */
  async commit() {
    const repository = this.#copy("repository", SOURCES);
    const git = (...args) => this.run(repository, "git", ...args);
    await git("init", "-q");
    await git("add", ".");
    await git("-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "--no-gpg-sign", "-qm", "Add");
    return `git+file://${repository}`;
  }

  /** Runs `npm pack`, and gives the tarball's path, size and files. */
  async pack() {
    // In the checkout, `prepare` would rebuild dist/ under the other tests. The install from git runs it.
    const built = this.#copy("built", ["dist", "package.json"]);
    const { scripts: _, ...manifest } = JSON.parse(readFileSync(join(built, "package.json")));
    writeFileSync(join(built, "package.json"), JSON.stringify(manifest));
    const [packed] = JSON.parse(await this.run(built, "npm", "pack", "--json"));
    return { ...packed, path: join(built, packed.filename) };
  }

  /** A project with the files of consumer/ that has installed `packages`. */
  async project(name, ...packages) {
    const project = join(this.folder, name);
    cpSync(join(root, "tests/packaging/consumer"), project, { recursive: true });
    cpSync(join(root, "tests/generate.js"), join(project, "generate.js"));
    writeFileSync(join(project, "package.json"), JSON.stringify({ name, private: true, type: "module" }));
    await this.run(project, "npm", "install", "--prefer-offline", "--no-audit", "--no-fund", ...packages);
    return project;
  }

  remove() {
    rmSync(this.folder, { recursive: true, force: true });
  }
}

export function launchChromium() {
  return chromium.launch({ executablePath: useChromium(), args: ["--disable-gpu", "--disable-quic"] });
}

/** Opens a page that sets `window.runJob`, and holds it to doing the job in workers and fetching nothing early. */
export async function expectJob(browser, url) {
  const [page, faults, requests] = [await browser.newPage(), [], []];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => requests.push(request.url()));
  await page.addInitScript(() => {
    window.Worker = class extends Worker {
      constructor(address, options) {
        super(address, options);
        // The blob is a fallback that a strict policy forbids, so only the bundler's own copy counts.
        if (!String(address).startsWith("blob:"))
          this.addEventListener("message", ({ data }) => (window.usedWorkers ||= Boolean(data.value?.output)));
      }
    };
  });
  await page.goto(url);
  await page.waitForFunction(() => window.runJob && customElements.get("propensity-app"), null, { timeout: 90_000 });
  expect([page.workers(), requests.filter((address) => address.endsWith(".wasm"))]).toEqual([[], []]);
  expect(await page.evaluate(async () => ({ ...(await window.runJob()), usedWorkers }))).toEqual(DONE);
  expect(faults).toEqual([]);
  await page.close();
}
