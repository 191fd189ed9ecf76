// A chart that the core draws, kept sharp as its box changes, with its values under the pointer or the arrow keys.

import { html, LitElement, nothing, type PropertyValues } from "lit";
import {
  type Chart,
  type ChartWording,
  darkTheme,
  drawChart,
  lightTheme,
  type PlotArea,
} from "../../js/charts/index.js";
import { shareWords } from "../../js/messages/share.js";
import { wordingOf } from "../../js/report/content.js";
import { download } from "../state/files.js";
import type { Workspace } from "../state/workspace.js";
import { icon } from "./controls.js";

export interface Plot {
  label: string;
  chart: Chart;
  formatX(value: number): string;
  formatY(value: number): string;
  /** Told the x of a click. */
  onPick?(x: number): void;
}

export function chart(app: Workspace, plot: Plot) {
  return html`<propensity-chart part="chart" .app=${app} .plot=${plot}></propensity-chart>`;
}

export function chartWording({ locale }: Workspace): ChartWording {
  return wordingOf(locale);
}

/** The position of the point nearest to `x`. */
function nearest(points: [number, number][], x: number): number {
  const gaps = points.map(([at]) => Math.abs(at - x));
  return gaps.indexOf(Math.min(...gaps));
}

class ChartElement extends LitElement {
  static override properties = { plot: { attribute: false }, pointed: { state: true } };
  declare app: Workspace;
  declare plot: Plot;
  /** The x whose values are shown. */
  declare pointed: number | undefined;
  readonly #resizing = new ResizeObserver(() => this.#draw());
  #area?: PlotArea;
  #drawn = "";

  protected override createRenderRoot() {
    return this;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.#resizing.observe(this);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#resizing.disconnect();
  }

  protected override updated(changed: PropertyValues): void {
    if (changed.has("plot")) this.#draw();
  }

  protected override render() {
    const leave = () => {
      this.pointed = undefined;
    };
    const point = (event: PointerEvent) => {
      this.pointed = this.#xAt(event.offsetX);
    };
    const label = this.app.locale.words(shareWords).image(this.plot.label);
    const save = () =>
      this.querySelector("canvas")?.toBlob((image) => image && download(`${this.plot.label}.png`, image, image.type));
    return html`<canvas role="img" tabindex="0" aria-label=${this.plot.label} @pointermove=${point} @pointerleave=${leave}
        @blur=${leave} @keydown=${this.#step} @click=${(event: MouseEvent) => this.plot.onPick?.(this.#xAt(event.offsetX))}></canvas>
      <button type="button" class="quiet" aria-label=${label} title=${label} @click=${save}>${icon("download")}</button>
      <div aria-live="polite">${this.#tip()}</div>`;
  }

  get #series() {
    return this.plot.chart.series.filter(({ mark, points }) => mark !== "dashes" && points.length > 0);
  }

  #xAt(offset: number): number {
    const [{ min, max }, { left = 0, right = 1 }] = [this.plot.chart.x, { ...this.#area }];
    return min + (max - min) * Math.min(1, Math.max(0, (offset - left) / (right - left)));
  }

  #step(event: KeyboardEvent): void {
    const direction = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const points = this.#series.at(-1)?.points;
    if (event.key === "Escape") this.pointed = undefined;
    if (!direction || !points) return;
    event.preventDefault();
    const stride = direction * Math.ceil(points.length / 50);
    const at = this.pointed === undefined ? 0 : nearest(points, this.pointed) + stride;
    this.pointed = points[Math.min(points.length - 1, Math.max(0, at))]?.[0];
  }

  #tip() {
    const [area, pointed, { chart, formatX, formatY }] = [this.#area, this.pointed, this.plot];
    if (!area || pointed === undefined) return nothing;
    const found = this.#series.map(({ name, points }) => {
      const [x = 0, y = 0] = points[nearest(points, pointed)] ?? [];
      const across = (x - chart.x.min) / (chart.x.max - chart.x.min);
      const up = (y - chart.y.min) / (chart.y.max - chart.y.min);
      const [left, top] = [area.left + across * (area.right - area.left), area.bottom - up * (area.bottom - area.top)];
      return { name, x, y, across, place: `left:${left}px;top:${top}px` };
    });
    return html`${found.map(({ place }) => html`<span class="spot" .style=${place}></span>`)}
      <div class="tip ${(found[0]?.across ?? 0) > 0.5 ? "left" : ""}">
        ${found.map(
          ({ name, x, y }) =>
            html`<strong>${name}</strong><span>${chart.x.title} <b>${formatX(x)}</b></span><span>${chart.y.title} <b>${formatY(y)}</b></span>`,
        )}
      </div>`;
  }

  async #draw(): Promise<void> {
    const canvas = this.querySelector("canvas");
    if (!canvas?.clientWidth) return;
    const { backgroundColor, fontFamily } = getComputedStyle(this);
    const usual = this.app.isDark ? darkTheme : lightTheme;
    // The host page may have branded the surface behind the chart.
    const surface = /^rgb\((\d+), (\d+), (\d+)\)$/.exec(backgroundColor)?.slice(1).map(Number);
    const theme = { ...usual, background: (surface as typeof usual.background) ?? usual.background, font: fontFamily };
    const wanted = JSON.stringify([this.plot.chart, theme, canvas.clientWidth, devicePixelRatio]);
    if (wanted === this.#drawn) return;
    this.#drawn = wanted;
    try {
      this.#area = await drawChart(canvas, this.plot.chart, theme);
    } catch (thrown) {
      this.app.fail(thrown);
    }
  }
}

if (!customElements.get("propensity-chart")) customElements.define("propensity-chart", ChartElement);
