//! The learners that go by the design matrix: weighted sums and plain networks.

use super::query::{Query, number};
use crate::features::{Design, Term};
use crate::learners::linear::Linear;
use crate::learners::neural::Networks;

/// How a matrix column comes from its input. The step `scaled` knows them by these numbers.
#[derive(Clone, Copy)]
enum Kind {
    One = 0,
    Scaled = 1,
    Softened = 2,
    Ramp = 3,
    Blank = 4,
    Level = 5,
}

/// A row of every member's design matrix, end to end. Each member's starts with a 1, which a bias multiplies.
#[derive(Default)]
pub struct Matrix {
    inputs: Vec<usize>,
    kinds: Vec<i32>,
    /// What is taken away: a centre, a knot or a share.
    offsets: Vec<f64>,
    /// A factor, a ramp's length or a level.
    sizes: Vec<f64>,
    /// For a level's column, a bit for each level seen in training.
    seen: Vec<i32>,
    /// The columns that members have taken.
    taken: usize,
}

impl Matrix {
    /// Adds the columns of a member whose inputs are at `places`.
    pub fn extend(&mut self, design: &Design, places: &[usize]) {
        self.push(0, Kind::One, 0.0, 0.0, 0);
        for (term, &input) in design.terms.iter().zip(places) {
            match *term {
                Term::Number { centre, factor, softened, ref knots, blank_share } => {
                    self.push(input, if softened { Kind::Softened } else { Kind::Scaled }, centre, factor, 0);
                    for ends in knots.windows(2) {
                        self.push(input, Kind::Ramp, ends[0], ends[1] - ends[0], 0);
                    }
                    if blank_share > 0.0 {
                        self.push(input, Kind::Blank, blank_share.into(), 0.0, 0);
                    }
                }
                Term::Levels(ref levels) => {
                    let seen =
                        levels.iter().fold(0, |bits, &(level, _)| bits | 1i32.wrapping_shl(level.into()));
                    for &(level, share) in levels {
                        self.push(input, Kind::Level, share.into(), level.into(), seen);
                    }
                }
            }
        }
    }

    #[inline(never)]
    fn push(&mut self, input: usize, kind: Kind, offset: f64, size: f64, seen: i32) {
        self.inputs.push(input);
        self.kinds.push(kind as i32);
        self.offsets.push(offset);
        self.sizes.push(size);
        self.seen.push(seen);
    }

    /// Adds the step `design`, which follows [`Design::matrix`].
    pub fn fill(&self, query: &mut Query) {
        if self.inputs.is_empty() {
            return;
        }
        let [inputs, kinds, seen] =
            [query.positions(&self.inputs), query.integers(&self.kinds), query.integers(&self.seen)];
        let [offsets, sizes] = [query.doubles(&self.offsets), query.doubles(&self.sizes)];
        query.step("unscaled", "each{$0; inputs[v]}", &[&inputs]);
        query.step(
            "scaled",
            "each{unscaled; CASE WHEN $0[i] = 0 THEN 1
    WHEN $0[i] = 4 THEN int{v IS NULL} - $1[i]
    WHEN v IS NULL THEN 0
    WHEN $0[i] = 5 THEN bit{$3[i]; int{v}} * (int{v = $2[i]} - $1[i])
    WHEN $0[i] = 3 THEN clamp{(v - $1[i]) / $2[i]; 0; 1} - 5e-1
    ELSE clamp{(v - $1[i]) * $2[i]; -1e6; 1e6} END}",
            &[&kinds, &offsets, &sizes, &seen],
        );
        query.step("rounded", "each{scaled; real{flush{v}}}", &[]);
        query.step(
            "design",
            "each{rounded; CASE WHEN $0[i] = 2 THEN real{v / real{sqrt(real{1 + real{v * v / 9}})}} ELSE v END}",
            &[&kinds],
        );
    }

    /// The margin of the next member, which is `linear`. It keeps the eight running sums of [`crate::base::math::dot`].
    pub fn next_linear(&mut self, query: &mut Query, linear: &Linear) -> String {
        let (width, first) = (linear.weights.len(), self.taken + 1);
        self.taken = first + width;
        let intercept = number(linear.intercept);
        if width == 0 {
            return query.expand("double{$0}", &[&intercept]);
        }
        // A matrix row is `width / 4 + 1` vectors of four, and an odd last one is added first.
        let paired = ((width / 4).div_ceil(2) * 8).min(width);
        let (mut columns, mut weights) = (vec![first - 1], vec![0.0; 8 * (1 + width)]);
        for at in 0..width {
            let column = (paired + at) % width;
            columns.push(first + column);
            weights[column % 8 * (1 + width) + 1 + at] = linear.weights[column];
        }
        let (signals, weights) = (signals(query, &columns), query.matrix(&weights, 1 + width));
        let sums = query.numbered_step("sums", "product{$0; $1}", &[&weights, &signals]);
        let [a, b, c, d] = [0, 1, 2, 3].map(|lane| {
            query.expand("($0[$1] + $0[$2])", &[&sums, &query.position(lane), &query.position(lane + 4)])
        });
        query.expand("$0 + double{($1 + $2) + ($3 + $4)}", &[&intercept, &a, &b, &c, &d])
    }

    /// The margin of the next member, which is a plain network.
    pub fn next_network(&mut self, query: &mut Query, networks: &Networks) -> String {
        let (design, layers, parameters) = networks.as_plain().expect("a plain network");
        let first = self.taken;
        self.taken += 1 + design.width();
        let mut signals = signals(query, &(first..self.taken).collect::<Vec<_>>());
        let mut inputs = design.width();
        for (at, (layer, units)) in layers.iter().enumerate() {
            let (weights, bias) = layer.parts(parameters);
            let [weights, bias] = [weights, bias].map(bytemuck::cast_slice::<_, f32>);
            // The first unit hands the 1 on to the next layer.
            let mut rows = vec![0.0; 1 + inputs];
            rows[0] = 1.0;
            for unit in 0..*units {
                rows.push(bias[unit]);
                (0..inputs).for_each(|input| rows.push(weights[input * layer.width * 4 + unit]));
            }
            let rows = query.matrix(&rows, 1 + inputs);
            let template = if at + 1 < layers.len() {
                "each{product{$0; $1}; CASE WHEN v > 1e-12 THEN v ELSE real{0} END}"
            } else {
                "product{$0; $1}"
            };
            (signals, inputs) = (query.numbered_step("layer", template, &[&rows, &signals]), *units);
        }
        query.expand("double{$0[first{} + 1]}", &[&signals])
    }
}

/// A step that holds these columns of `design`.
fn signals(query: &mut Query, columns: &[usize]) -> String {
    let columns = query.positions(columns);
    query.numbered_step("signals", "each{$0; design[v]}", &[&columns])
}
