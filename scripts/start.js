// `npm start`: installs, builds, and serves the page on localhost.

import { join } from "node:path";
import { serve } from "./serve.js";
import { fail, installDependencies, root, run } from "./shell.js";

installDependencies();
run(process.execPath, ["scripts/build.js", "--no-types"]);

const [site, asked] = [join(root, "site"), process.env.PORT];
const started = serve(site, asked ? Number(asked) : undefined);
const { url } = await started.catch((error) => fail(`The page cannot be served: ${error.message}. Set another PORT.`));
console.log(`Propensity is at ${url}`);
