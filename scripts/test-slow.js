// `npm run test:slow`: the tests that install and start large programs.

import { installDependencies, run } from "./shell.js";

installDependencies();
run(process.execPath, ["scripts/build.js"]);
run("npx", ["vitest", "run", "--config", "vitest.slow.config.js", ...process.argv.slice(2)]);
