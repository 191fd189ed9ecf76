//! Charts, on a canvas or as SVG.

use plotters_canvas::CanvasBackend;
use wasm_bindgen::prelude::*;

use super::{parse, to_js};
use crate::base::problem::Result;
use crate::{charts, problem};

/// Draws a chart over a whole canvas that has `scale` pixels to a CSS pixel.
#[wasm_bindgen(js_name = drawChart, unchecked_return_type = "PlotArea")]
pub fn draw_chart(
    #[wasm_bindgen(unchecked_param_type = "object")] canvas: web_sys::HtmlCanvasElement,
    chart: &str,
    theme: &str,
    scale: f64,
) -> Result<JsValue> {
    let failed = || problem!("no-canvas", "The chart cannot be drawn: the canvas has no 2D context.");
    let backend = CanvasBackend::with_canvas_object(canvas).ok_or_else(failed)?;
    Ok(to_js(&charts::draw(backend, &parse(chart)?, &parse(theme)?, scale).map_err(|_| failed())?))
}

/// A chart as SVG.
#[wasm_bindgen(js_name = chartSvg)]
pub fn chart_svg(chart: &str, theme: &str, width: u16, height: u16) -> Result<String> {
    Ok(charts::to_svg(&parse(chart)?, &parse(theme)?, (width.into(), height.into())))
}
