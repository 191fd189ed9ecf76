// The charts of a report, for a consumer's own page.

export type { Chart, ChartTheme, PlotArea } from "../../pkg/types.js";
export { chartToSvg, drawChart, lightTheme } from "./draw.js";
