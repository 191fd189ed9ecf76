// Compiles the WebAssembly module once, when it is first needed.

import { platform } from "#platform";
import { describe, invalid, PropensityError } from "../errors.js";
import { plainObject } from "../options.js";
import type { Compiled, ModuleName } from "./instance.js";

/** Where the package's own files are, if not beside its script. */
export interface Settings {
  /** The address of `propensity.wasm`, or its bytes. */
  wasm?: string | URL | Uint8Array;
  /** The same for `workbooks.wasm`, which is fetched only for a workbook. Default: beside `wasm`. */
  workbooksWasm?: string | URL | Uint8Array;
  /** The address of `worker.js`, which must be on the page's own origin. */
  workerUrl?: string | URL;
}

export const settings: Settings = {};
const compiling = new Map<ModuleName, Promise<Compiled>>();
const SETTINGS = ["wasm", "workbooksWasm", "workerUrl"];

/** Says where the package's files are hosted. Call it before anything else. */
export function configure(given: Settings): void {
  for (const [name, value] of Object.entries(plainObject("settings", given))) {
    if (!SETTINGS.includes(name)) {
      const known = SETTINGS.join(", ");
      throw new PropensityError({
        code: "unknown-option",
        message: `There is no option “${name}”. The options here are: ${known}.`,
        option: name,
        known,
      });
    }
    const fits =
      value === undefined ||
      typeof value === "string" ||
      value instanceof URL ||
      (name !== "workerUrl" && value instanceof Uint8Array);
    if (!fits) throw invalid(name, "expected an address");
  }
  Object.assign(settings, given);
  compiling.clear();
}

/**
 * The compiled module. A failure is not remembered, so the next call tries again.
 * @internal
 */
export function compiled(name: ModuleName): Promise<Compiled> {
  const found = compiling.get(name) ?? compile(name).then((module) => ({ name, module }));
  // By the time that it fails, `configure` may have made way for another.
  found.catch(() => compiling.get(name) === found && compiling.delete(name));
  compiling.set(name, found);
  return found;
}

function sourceOf(name: ModuleName): string | URL | Uint8Array {
  const { wasm, workbooksWasm } = settings;
  if (name === "propensity") return wasm ?? platform.wasmUrl(name);
  const isAddress = wasm !== undefined && !(wasm instanceof Uint8Array);
  return workbooksWasm ?? (isAddress ? String(wasm).replace(/[^/\\]*$/, "workbooks.wasm") : platform.wasmUrl(name));
}

async function compile(name: ModuleName): Promise<WebAssembly.Module> {
  const wasm = sourceOf(name);
  const missing = (reason: string) => {
    const url = wasm instanceof Uint8Array ? "the bytes given" : String(wasm).slice(0, 200);
    const message = `The program file ${name}.wasm could not be loaded from ${url} (${reason}). Check that it is hosted there, or say where it is with configure({ wasm }).`;
    return new PropensityError({ code: "wasm-missing", message, url, reason });
  };
  const bytes =
    wasm instanceof Uint8Array
      ? wasm
      : await platform.load(wasm).catch((thrown) => Promise.reject(missing(describe(thrown))));
  if (bytes[0] !== 0 || bytes[1] !== 0x61)
    throw missing(
      bytes.subarray(0, 64).includes(0x3c) ? "the server sent an HTML page in its place" : "it is not WebAssembly",
    );
  try {
    return await WebAssembly.compile(bytes as BufferSource);
  } catch (thrown) {
    const reason = describe(thrown);
    if (typeof WebAssembly !== "undefined" && !/security|csp|unsafe-eval|disallowed/i.test(reason))
      throw missing(`it is damaged, or this browser is too old: ${reason}`);
    const message =
      "WebAssembly is blocked here, and Propensity needs it. Ask IT to allow it: the page's Content-Security-Policy needs 'wasm-unsafe-eval' in script-src.";
    throw new PropensityError({ code: "wasm-blocked", message, reason });
  }
}
