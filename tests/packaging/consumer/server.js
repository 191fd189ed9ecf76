// A Node consumer. It imports the element too, as a page that is rendered on a server does.

import * as propensity from "propensity";
import * as charts from "propensity/charts";
import "propensity/element";
import { job } from "./job.js";

let jobsInWorkers = 0;
process.on("worker", (worker) => worker.on("message", ({ value }) => value?.output && jobsInWorkers++));
console.log(JSON.stringify({ ...(await job(propensity, charts)), usedWorkers: jobsInWorkers > 0 }));
