//! The data of a chart: lines, dots, bars and the marker.

use plotters::prelude::*;

use super::axes::Plot;
use super::{Chart, Drawn, Mark, Painter, Series, rgb};

impl<B: DrawingBackend> Painter<'_, B> {
    pub(super) fn series(&self, plot: &mut Plot<B>, series: &Series, chart: &Chart) -> Drawn<(), B> {
        let colour = self.colour(series);
        let points = || series.points.iter().copied().filter(|(x, y)| x.is_finite() && y.is_finite());
        let floor = 0f64.clamp(chart.y.range().start, chart.y.range().end);
        match series.mark {
            Mark::Dashes => plot.draw_series(DashedLineSeries::new(
                points().collect::<Vec<_>>(),
                self.pixels(6.0).max(1),
                self.pixels(5.0).max(1),
                self.stroke(colour, 1.5),
            ))?,
            Mark::Bars => plot.draw_series(
                points().map(|(x, y)| Rectangle::new([(x - 0.38, floor), (x + 0.38, y)], colour.filled())),
            )?,
            Mark::Line | Mark::Dots => {
                plot.draw_series(LineSeries::new(points(), self.stroke(colour, 2.0)))?
            }
            Mark::Area => {
                let feet =
                    [points().next_back(), points().next()].into_iter().flatten().map(|(x, _)| (x, floor));
                plot.draw_series([Polygon::new(points().chain(feet).collect::<Vec<_>>(), colour.mix(0.1))])?;
                plot.draw_series(LineSeries::new(points(), self.stroke(colour, 2.5)))?
            }
        };
        let bar_colour = if series.mark == Mark::Bars { rgb(self.theme.text) } else { colour };
        let bars = series
            .points
            .iter()
            .zip(&series.intervals)
            .filter(|((x, _), (low, high))| (x + low + high).is_finite());
        plot.draw_series(bars.map(|(&(x, _), &(low, high))| {
            PathElement::new([(x, low), (x, high)], self.stroke(bar_colour, 1.0))
        }))?;
        plot.draw_series(
            points()
                .filter(|_| series.mark == Mark::Dots)
                .map(|point| Circle::new(point, self.pixels(3.5), colour.filled())),
        )?;
        Ok(())
    }

    pub(super) fn marker(&self, plot: &mut Plot<B>, chart: &Chart) -> Drawn<(), B> {
        let y = chart.y.range();
        let line =
            |x: f64| PathElement::new([(x, y.start), (x, y.end)], self.stroke(rgb(self.theme.text), 1.0));
        plot.draw_series(chart.marker.filter(|x| x.is_finite()).map(line)).map(drop)
    }
}
