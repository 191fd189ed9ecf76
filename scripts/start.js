// `npm start`: installs, builds, and serves the page on localhost.

import { join } from "node:path";
import { serve } from "./serve.js";
import { fail, installDependencies, root, run } from "./shell.js";

const USUAL_PORT = 8080;

installDependencies();
run(process.execPath, ["scripts/build.js", "--no-types"]);

const [site, asked] = [join(root, "site"), process.env.PORT];
const started = asked ? serve(site, Number(asked)) : serve(site, USUAL_PORT).catch(() => serve(site, 0));
const { url } = await started.catch((error) => fail(`The page cannot be served: ${error.message}. Set another PORT.`));
console.log(`Propensity is at ${url}`);
