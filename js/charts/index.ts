// The charts of a report, for a consumer's own page.

export type { Chart, ChartTheme, PlotArea } from "../../pkg/types.js";
export { driverChart, profitChart, promiseChart } from "./campaign.js";
export { chartToSvg, darkTheme, drawChart, lightTheme } from "./draw.js";
export { calibrationChart, gainsChart, liftChart } from "./evaluation.js";
export * from "./studies.js";
export { type ChartWording, englishWording } from "./wording.js";
