// Has the core draw a chart, on a canvas or as SVG.

import type { Chart, ChartTheme, PlotArea } from "../../pkg/types.js";
import { Session } from "../engine/session.js";

/** Okabe and Ito's colours, which stay apart under colour blindness, on white. */
export const lightTheme: ChartTheme = {
  background: [255, 255, 255],
  text: [31, 41, 55],
  muted: [100, 110, 125],
  grid: [229, 232, 237],
  palette: [
    [0, 114, 178],
    [213, 94, 0],
    [0, 158, 115],
    [204, 121, 167],
    [230, 159, 0],
    [86, 180, 233],
    [60, 60, 60],
    [148, 134, 20],
  ],
  font: "system-ui, sans-serif",
};

/** The same hues, lightened for a dark page. */
export const darkTheme: ChartTheme = {
  ...lightTheme,
  background: [24, 30, 41],
  text: [230, 234, 241],
  muted: [158, 169, 186],
  grid: [46, 55, 71],
  palette: [
    [86, 180, 233],
    [245, 146, 66],
    [46, 196, 153],
    [222, 148, 189],
    [240, 228, 66],
    [130, 150, 255],
    [210, 210, 210],
    [190, 176, 70],
  ],
};

/** Draws `chart` over the whole of `canvas`, at the size that CSS gives it and the screen's pixel density. */
export async function drawChart(
  canvas: HTMLCanvasElement,
  chart: Chart,
  theme: ChartTheme = lightTheme,
): Promise<PlotArea> {
  return Session.run({ workers: 0 }, async (session) => {
    const runner = await session.runner();
    const scale = globalThis.devicePixelRatio ?? 1;
    canvas.width = Math.round((canvas.clientWidth || canvas.width) * scale);
    canvas.height = Math.round((canvas.clientHeight || canvas.height) * scale);
    return runner.call("drawChart", canvas, JSON.stringify(chart), JSON.stringify(theme), scale);
  });
}

/** `chart` as an SVG document. It needs no DOM. */
export async function chartToSvg(
  chart: Chart,
  { width = 640, height = 400, theme = lightTheme } = {},
): Promise<string> {
  return Session.run({ workers: 0 }, async (session) =>
    (await session.runner()).call("chartSvg", JSON.stringify(chart), JSON.stringify(theme), width, height),
  );
}
