//! The frame of a chart: legend, grid, tick labels and titles.

use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::{Axis, Chart, Drawn, Mark, Painter, PlotArea, rgb};

const FONT_SIZE: f64 = 12.0;
const LINE_HEIGHT: f64 = 19.0;

pub(super) type Plot<'a, B> = ChartContext<'a, B, Cartesian2d<RangedCoordf64, RangedCoordf64>>;

/// The width that `text` is expected to take; Chinese characters are square.
fn width_of(text: &str) -> f64 {
    text.chars().map(|c| if c >= '\u{2E80}' { FONT_SIZE } else { FONT_SIZE * 0.56 }).sum()
}

impl Axis {
    /// A range that plotters accepts: it asserts on NaN and cannot divide by an empty one.
    pub(super) fn range(&self) -> std::ops::Range<f64> {
        let min = if self.min.is_finite() { self.min } else { 0.0 };
        min..if self.max.is_finite() && self.max > min { self.max } else { min + 1.0 }
    }
}

impl<B: DrawingBackend> Painter<'_, B> {
    /// Draws all but the data, and gives the place for that.
    pub(super) fn frame(&self, chart: &Chart) -> Drawn<(PlotArea, Plot<'_, B>), B> {
        let (width, height) = self.root.dim_in_pixel();
        let (width, height) = (f64::from(width) / self.scale, f64::from(height) / self.scale);
        let left = 30.0 + chart.y.ticks.iter().map(|(_, label)| width_of(label)).fold(0.0, f64::max);
        let top = self.legend(chart, left, width)? + 10.0;
        let area = PlotArea {
            left,
            top,
            right: (width - 18.0).max(left + 1.0),
            bottom: (height - 44.0).max(top + 1.0),
        };
        let plot = ChartBuilder::on(&self.root)
            .margin_left(self.pixels(area.left))
            .margin_top(self.pixels(area.top))
            .margin_right(self.pixels((width - area.right).max(0.0)))
            .margin_bottom(self.pixels((height - area.bottom).max(0.0)))
            .build_cartesian_2d(chart.x.range(), chart.y.range())?;

        let (x, y) = (chart.x.range(), chart.y.range());
        for (value, label) in &chart.y.ticks {
            let ends = [x.start, x.end].map(|x| plot.backend_coord(&(x, *value)));
            self.root.draw(&PathElement::new(ends, self.stroke(rgb(self.theme.grid), 1.0)))?;
            self.text(
                label,
                (left - 7.0, f64::from(ends[0].1) / self.scale),
                HPos::Right,
                self.theme.muted,
                false,
            )?;
        }
        let mut free_from = f64::NEG_INFINITY;
        for (value, label) in &chart.x.ticks {
            let (centre, half) =
                (f64::from(plot.backend_coord(&(*value, y.start)).0) / self.scale, width_of(label) / 2.0);
            let centre = centre.min(width - half);
            // On a narrow screen, labels that would overlap are skipped.
            if centre - half >= free_from {
                self.text(label, (centre, area.bottom + 13.0), HPos::Center, self.theme.muted, false)?;
                free_from = centre + half + 4.0;
            }
        }
        self.text(
            &chart.x.title,
            ((area.left + area.right) / 2.0, height - 10.0),
            HPos::Center,
            self.theme.text,
            false,
        )?;
        self.text(
            &chart.y.title,
            (9.0, (area.top + area.bottom) / 2.0),
            HPos::Center,
            self.theme.text,
            true,
        )?;
        Ok((area, plot))
    }

    /// Draws the legend in rows along the top, and gives its height.
    fn legend(&self, chart: &Chart, left: f64, width: f64) -> Drawn<f64, B> {
        let (mut x, mut bottom) = (f64::INFINITY, 0.0);
        for series in chart.series.iter().filter(|series| !series.name.is_empty()) {
            let length = 24.0 + width_of(&series.name);
            if x + length > width {
                (x, bottom) = (left, bottom + LINE_HEIGHT);
            }
            let y = bottom - LINE_HEIGHT / 2.0;
            let strokes: &[[f64; 2]] =
                if series.mark == Mark::Dashes { &[[0.0, 7.0], [11.0, 18.0]] } else { &[[0.0, 18.0]] };
            for ends in strokes {
                let thickness = if series.mark == Mark::Bars { 9.0 } else { 2.5 };
                self.root.draw(&PathElement::new(
                    ends.map(|end| (self.pixels(x + end), self.pixels(y))),
                    self.stroke(self.colour(series), thickness),
                ))?;
            }
            self.text(&series.name, (x + 24.0, y), HPos::Left, self.theme.text, false)?;
            x += length + 14.0;
        }
        Ok(bottom)
    }

    fn text(
        &self,
        text: &str,
        (x, y): (f64, f64),
        anchor: HPos,
        colour: [u8; 3],
        upright: bool,
    ) -> Drawn<(), B> {
        let font =
            FontDesc::new(FontFamily::Name(&self.theme.font), FONT_SIZE * self.scale, FontStyle::Normal);
        let font = font.transform(if upright { FontTransform::Rotate270 } else { FontTransform::None });
        self.root.draw_text(
            text,
            &font.color(&rgb(colour)).pos(Pos::new(anchor, VPos::Center)),
            (self.pixels(x), self.pixels(y)),
        )
    }
}
