// A browser consumer.

import * as propensity from "propensity";
import * as charts from "propensity/charts";
import "propensity/element";
import { job } from "./job.js";

window.runJob = () => job(propensity, charts);
