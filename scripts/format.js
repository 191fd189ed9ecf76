// `npm run format`: formats the Rust and the JavaScript.

import { installDependencies, run } from "./shell.js";
import { useRust } from "./toolchain.js";

installDependencies();
useRust();
run("cargo", ["fmt"]);
run("npx", ["biome", "check", "--write"]);
