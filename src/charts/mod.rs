//! Draws charts with plotters, on any backend.
//!
//! No text is ever measured: on WebAssembly plotters measures through `window`, which Node and workers
//! lack. Labels are placed by their anchors, and the room for them is estimated.

mod axes;
mod marks;

use plotters::coord::Shift;
use plotters::prelude::*;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// What to draw.
#[derive(Clone, Debug, Deserialize, Tsify)]
pub struct Chart {
    /// The horizontal axis.
    pub x: Axis,
    /// The vertical axis.
    pub y: Axis,
    /// The data, drawn in order.
    pub series: Vec<Series>,
    /// An x at which to draw a vertical line.
    #[tsify(optional)]
    pub marker: Option<f64>,
}

/// One axis.
#[derive(Clone, Debug, Deserialize, Tsify)]
pub struct Axis {
    /// Its title.
    pub title: String,
    /// Its lowest value.
    pub min: f64,
    /// Its highest value.
    pub max: f64,
    /// Where it has labels, and their text.
    pub ticks: Vec<(f64, String)>,
}

/// One line or set of marks.
#[derive(Clone, Debug, Deserialize, Tsify)]
pub struct Series {
    /// Its name in the legend; empty for none.
    pub name: String,
    /// How it is drawn.
    pub mark: Mark,
    /// Its position in the theme's palette; the muted colour if left out.
    #[tsify(optional)]
    pub colour: Option<usize>,
    /// Its points, as x and y.
    pub points: Vec<(f64, f64)>,
    /// For each point, the ends of its error bar.
    #[serde(default)]
    pub intervals: Vec<(f64, f64)>,
}

/// How a series is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Mark {
    /// A solid line.
    Line,
    /// A solid line with a tint below it.
    Area,
    /// A dashed line, for a reference.
    Dashes,
    /// Dots joined by a line.
    Dots,
    /// Upright bars, one unit of x apart.
    Bars,
}

/// Colours, as red, green and blue, and the font.
#[derive(Clone, Debug, Deserialize, Tsify)]
pub struct Theme {
    /// Behind everything.
    pub background: [u8; 3],
    /// Titles and the legend.
    pub text: [u8; 3],
    /// Tick labels and reference lines.
    pub muted: [u8; 3],
    /// Grid lines.
    pub grid: [u8; 3],
    /// The series' colours.
    pub palette: Vec<[u8; 3]>,
    /// A CSS font family.
    pub font: String,
}

/// Where the data was drawn, in CSS pixels, so that a pointer can be traced back to a value.
#[derive(Clone, Copy, Debug, Serialize, Tsify)]
#[expect(missing_docs, reason = "the four edges")]
pub struct PlotArea {
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
}

type Drawn<T, B> = Result<T, DrawingAreaErrorKind<<B as DrawingBackend>::ErrorType>>;

/// A surface with its theme. `scale` is device pixels per CSS pixel, which plotters knows nothing of.
struct Painter<'a, B: DrawingBackend> {
    root: DrawingArea<B, Shift>,
    theme: &'a Theme,
    scale: f64,
}

/// Draws `chart` over the whole of `backend`.
pub fn draw<B: DrawingBackend>(backend: B, chart: &Chart, theme: &Theme, scale: f64) -> Drawn<PlotArea, B> {
    let painter = Painter { root: backend.into_drawing_area(), theme, scale };
    painter.root.fill(&rgb(theme.background))?;
    let (area, mut plot) = painter.frame(chart)?;
    chart.series.iter().try_for_each(|series| painter.series(&mut plot, series, chart))?;
    painter.marker(&mut plot, chart)?;
    painter.root.present()?;
    Ok(area)
}

/// `chart` as an SVG document.
pub fn to_svg(chart: &Chart, theme: &Theme, size: (u32, u32)) -> String {
    // plotters rounds to whole pixels, so the drawing is made larger and shown at its true size.
    const FINENESS: u32 = 4;
    let mut svg = String::new();
    draw(
        SVGBackend::with_string(&mut svg, (size.0 * FINENESS, size.1 * FINENESS)),
        chart,
        theme,
        FINENESS.into(),
    )
    .expect("writing to a string cannot fail");
    let dimensions = |factor: u32| format!("width=\"{}\" height=\"{}\"", size.0 * factor, size.1 * factor);
    svg.replacen(&dimensions(FINENESS), &dimensions(1), 1)
}

fn rgb([red, green, blue]: [u8; 3]) -> RGBColor {
    RGBColor(red, green, blue)
}

impl<B: DrawingBackend> Painter<'_, B> {
    fn pixels(&self, css: f64) -> i32 {
        (css * self.scale).round() as i32
    }

    fn stroke(&self, colour: RGBColor, css: f64) -> ShapeStyle {
        colour.stroke_width(self.pixels(css).max(1) as u32)
    }

    fn colour(&self, series: &Series) -> RGBColor {
        let palette = &self.theme.palette;
        rgb(series
            .colour
            .and_then(|at| palette.get(at % palette.len().max(1)).copied())
            .unwrap_or(self.theme.muted))
    }
}
