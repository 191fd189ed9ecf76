// A strict TypeScript consumer with the DOM, and without Node's types.

import "propensity/element";
import { drawChart, liftChart } from "propensity/charts";

const app = document.createElement("propensity-app");
app.addEventListener("trained", ({ detail }) =>
  drawChart(document.createElement("canvas"), liftChart(detail.report.evaluation)),
);
// @ts-expect-error The properties are typed.
app.theme = "blue";
