// `npm test`: gets the tools, then checks formatting, lints and types, and runs every test.

import { fail, installDependencies, run } from "./shell.js";
import { isStale } from "./stamp.js";
import { TARGET, useChromium, useFirefox, useRuff, useRust } from "./toolchain.js";

if (isStale())
  fail("pkg/ is stale: the Rust sources have changed since it was built. Run `npm run build:wasm` and commit pkg/.");
installDependencies();
useRust();
useChromium();
useFirefox();

run("cargo", ["fmt", "--check"]);
run("cargo", ["clippy", "--locked", "--all-targets", "--", "-D", "warnings"]);
for (const features of [[], ["--no-default-features"]]) {
  run("cargo", ["clippy", "--locked", "--target", TARGET, ...features, "--", "-D", "warnings"]);
}
run("npx", ["biome", "check", "--error-on-warnings"]);
run(useRuff(), ["check", "--no-cache"]);
// The build runs tsc.
run(process.execPath, ["scripts/build.js"]);
run("cargo", ["test", "--locked"]);
run("npx", ["vitest", "run"]);
