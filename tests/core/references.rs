//! The learners that the default leans on, and the forest, against slow and plain versions of them.

use propensity::features::Frame;
use propensity::learners::Fitted;
use propensity::learners::trees::{Node, Rule};
use propensity::loss::{Loss, Targets};
use propensity::sampling::{Random, Seed};
use rand::RngExt;
use serde_json::json;

use crate::generated::{self, Columns, LOSSES, derivatives, fit, widest_gap};

const ROWS: usize = 403;
const VALUES: usize = 6;

/// The numbers of some rows.
type Rows = Vec<usize>;

struct Case {
    columns: Columns,
    frame: Frame,
    targets: Targets,
}

/// The first so many of its three columns are `numbers`.
fn case(loss: Loss, is_weighted: bool, numbers: usize) -> Case {
    let mut random = Seed(3).random();
    let columns = generated::columns(ROWS, &[VALUES; 3], &mut random);
    let signal = |row: usize| {
        let [a, b, c] = [0, 1, 2].map(|at| columns[at][row] as f64);
        0.4 * a + f64::from(b > 2.0) * (c - 2.0) * 0.5 + 0.5 * (c % 2.0) - 1.5
    };
    let signals: Vec<_> = (0..ROWS).map(signal).collect();
    let mut targets = generated::targets(loss, &generated::outcomes(loss, &signals, &mut random));
    if is_weighted {
        targets = targets.weighted((0..ROWS).map(|_| random.random_range(0.2..3.0)).collect());
    }
    Case { frame: generated::frame(&columns, numbers), columns, targets }
}

fn all_cases(numbers: usize) -> impl Iterator<Item = Case> {
    LOSSES.into_iter().flat_map(move |loss| [false, true].map(|is_weighted| case(loss, is_weighted, numbers)))
}

/// A column, and the greatest value that goes left.
type Cut = (usize, usize);

fn all_cuts() -> impl Iterator<Item = Cut> {
    (0..3).flat_map(|column| (0..VALUES - 1).map(move |value| (column, value)))
}

/// Second-order boosting at one step: the rows' derivatives, with a λ of 1 and a least leaf weight of 1.
struct Round<'a> {
    columns: &'a Columns,
    derivatives: Vec<[f64; 2]>,
}

impl Round<'_> {
    fn sums(&self, rows: &Rows) -> [f64; 2] {
        [0, 1].map(|order| rows.iter().map(|&row| self.derivatives[row][order]).sum())
    }

    fn divide(&self, rows: &Rows, (column, value): Cut) -> Option<[Rows; 2]> {
        let sides: [Rows; 2] = rows.iter().partition(|&&row| self.columns[column][row] <= value).into();
        sides.iter().all(|side| self.sums(side)[1] >= 1.0).then_some(sides)
    }

    fn gain(&self, rows: &Rows, cut: Cut) -> f64 {
        let score = |rows: &Rows| self.sums(rows)[0].powi(2) / (self.sums(rows)[1] + 1.0);
        self.divide(rows, cut)
            .map_or(0.0, |[left, right]| score(&left) + score(&right) - score(rows))
            .max(0.0)
    }

    /// The cut with the greatest gain summed over `nodes`, if any gains.
    fn best(&self, nodes: &[Rows]) -> Option<Cut> {
        let gains = all_cuts().map(|cut| (cut, nodes.iter().map(|rows| self.gain(rows, cut)).sum::<f64>()));
        gains.filter(|&(_, gain)| gain > 0.0).max_by(|a, b| a.1.total_cmp(&b.1)).map(|(cut, _)| cut)
    }

    fn leaves(&self, depth: usize, is_symmetric: bool) -> Vec<Rows> {
        let mut nodes = vec![Vec::from_iter(0..ROWS)];
        for _ in 0..depth {
            let common = self.best(&nodes);
            let children = |rows: &Rows| {
                let cut = if is_symmetric { common } else { self.best(std::slice::from_ref(rows)) };
                cut.and_then(|cut| self.divide(rows, cut)).map_or(vec![rows.clone()], Vec::from)
            };
            nodes = nodes.iter().flat_map(children).collect();
        }
        nodes
    }
}

fn boosted(case: &Case, mut margins: Vec<f64>, is_symmetric: bool) -> Vec<f64> {
    for _ in 0..5 {
        let round = Round { columns: &case.columns, derivatives: derivatives(&case.targets, &margins) };
        for leaf in round.leaves(3, is_symmetric) {
            let [gradient, hessian] = round.sums(&leaf);
            leaf.iter().for_each(|&row| margins[row] -= 0.3 * gradient / (hessian + 1.0));
        }
    }
    margins
}

/// The best margin that is the same for all rows, by Newton's method.
fn level(targets: &Targets) -> Vec<f64> {
    (0..20).fold(vec![0.0; ROWS], |margins, _| {
        let [gradient, hessian] =
            [0, 1].map(|order| derivatives(targets, &margins).iter().map(|row| row[order]).sum::<f64>());
        vec![margins[0] - gradient / hessian; ROWS]
    })
}

#[test]
fn boosting_plain_symmetric_and_from_the_additive_model() {
    for case in all_cases(3) {
        let additive = fit("additive", json!({}), &case.frame, &case.targets, 0).margins(&case.frame);
        for (symmetric, from_additive) in [(false, false), (true, false), (true, true), (false, true)] {
            let parameters = json!({ "trees": 5, "depth": 3, "learningRate": 0.3, "symmetric": symmetric, "fromAdditive": from_additive });
            let found =
                fit("boosting", parameters.clone(), &case.frame, &case.targets, 0).margins(&case.frame);
            let start = if from_additive { additive.clone() } else { level(&case.targets) };
            let gap = widest_gap(&found, &boosted(&case, start, symmetric));
            assert!(gap < 1e-4, "{:?} {parameters}: {gap}", case.targets.loss);
        }
    }
}

#[test]
fn random_cuts_take_the_best_of_one_draw_for_each_column() {
    const DRAWS: u64 = 4000;
    let Case { columns, frame, targets } = case(Loss::Logistic, false, 3);
    let round = Round { columns: &columns, derivatives: derivatives(&targets, &level(&targets)) };
    let all = Vec::from_iter(0..ROWS);
    // A cut is drawn as often as its value occurs. The greatest value is no cut, and counts for the one below.
    let chance = |(column, value): Cut| {
        columns[column].iter().filter(|&&own| own.min(VALUES - 2) == value).count() as f64 / ROWS as f64
    };
    let beats = |cut: Cut, column: usize| {
        let worse =
            all_cuts().filter(|&other| other.0 == column && round.gain(&all, other) < round.gain(&all, cut));
        if column == cut.0 { 1.0 } else { worse.map(chance).sum() }
    };
    let expected: Vec<_> = all_cuts()
        .map(|cut| chance(cut) * (0..3).map(|column| beats(cut, column)).product::<f64>())
        .collect();

    let mut found = vec![0.0; expected.len()];
    for seed in 0..DRAWS {
        let fitted = fit(
            "boosting",
            json!({ "trees": 1, "depth": 1, "learningRate": 1, "randomCuts": true }),
            &frame,
            &targets,
            seed,
        );
        let Fitted::Trees(ensemble) = &fitted else { panic!("boosting gives trees") };
        let Node::Split { input, rule: Rule::Above(bin) | Rule::AboveOrBlank(bin), .. } =
            ensemble.trees[0].nodes[0]
        else {
            continue;
        };
        let cut = (input as usize, usize::from(bin) - 1);
        found[all_cuts().position(|other| other == cut).unwrap()] += 1.0 / DRAWS as f64;
        let [left, _] = round.divide(&all, cut).unwrap();
        let [gradient, hessian] = round.sums(&left);
        let step = fitted.margins(&frame)[left[0]] - f64::from(ensemble.base);
        assert!((step + gradient / (hessian + 1.0)).abs() < 1e-4);
    }
    assert!(widest_gap(&found, &expected) < 0.025, "{found:?} {expected:?}");
}

/// Adds to `votes` those of one tree on the `drawn` rows, for the rows that are `asked` about.
fn vote(case: &Case, drawn: Rows, asked: Rows, depth: usize, random: &mut Random, votes: &mut [f64]) {
    let rate = |rows: &Rows| rows.iter().map(|&row| case.targets.value(row)).sum::<f64>() / rows.len() as f64;
    let column = &case.columns[random.random_range(0..3)];
    let divide = |rows: &Rows, value: usize| -> [Rows; 2] {
        rows.iter().partition(|&&row| column[row] <= value).into()
    };
    let gini = |value: usize| {
        divide(&drawn, value)
            .iter()
            .map(|side| side.len() as f64 * rate(side) * (1.0 - rate(side)))
            .sum::<f64>()
    };
    let best =
        (0..VALUES - 1).filter(|&value| !gini(value).is_nan()).min_by(|&a, &b| gini(a).total_cmp(&gini(b)));
    match best {
        _ if depth == 0 || [0.0, 1.0].contains(&rate(&drawn)) => {
            asked.iter().for_each(|&row| votes[row] += rate(&drawn))
        }
        None => vote(case, drawn, asked, depth, random, votes),
        Some(value) => {
            for (drawn, asked) in divide(&drawn, value).into_iter().zip(divide(&asked, value)) {
                vote(case, drawn, asked, depth - 1, random, votes);
            }
        }
    }
}

#[test]
fn a_forest_is_the_mean_of_trees_on_bootstrap_samples_and_random_columns() {
    const TREES: usize = 3000;
    let case = case(Loss::Logistic, false, 3);
    let plain_forest = |draws_rows: bool| {
        let (mut random, mut votes) = (Seed(9).random(), vec![0.0; ROWS]);
        for _ in 0..TREES {
            let drawn =
                (0..ROWS).map(|row| if draws_rows { random.random_range(0..ROWS) } else { row }).collect();
            vote(&case, drawn, Vec::from_iter(0..ROWS), 2, &mut random, &mut votes);
        }
        votes.into_iter().map(|sum| sum / TREES as f64).collect::<Vec<_>>()
    };
    let margins = fit("forest", json!({ "trees": TREES, "depth": 2 }), &case.frame, &case.targets, 0)
        .margins(&case.frame);
    let found: Vec<_> = margins.into_iter().map(|margin| Loss::Logistic.mean(margin)).collect();
    let [with_bootstrap, without] =
        [true, false].map(|draws_rows| widest_gap(&found, &plain_forest(draws_rows)));
    assert!(with_bootstrap < 0.015 && without > 0.03, "{with_bootstrap} {without}");
}

/// The solution of `matrix` × x = `right`, and the logarithm of the determinant, by Gauss and Jordan.
fn solve(mut matrix: Vec<Vec<f64>>, right: &[f64]) -> (Vec<f64>, f64) {
    matrix.iter_mut().zip(right).for_each(|(row, &value)| row.push(value));
    let mut log_determinant = 0.0;
    for at in 0..right.len() {
        log_determinant += matrix[at][at].ln();
        let pivot: Vec<_> = matrix[at].iter().map(|cell| cell / matrix[at][at]).collect();
        for row in &mut matrix {
            let factor = row[at];
            row.iter_mut().zip(&pivot).for_each(|(cell, pivot)| *cell -= factor * pivot);
        }
        matrix[at] = pivot;
    }
    (matrix.iter().map(|row| row[right.len()]).collect(), log_determinant)
}

/// The prior's precision under a penalty of one: of a random walk along a number, or of levels about their mean.
fn precision(column: &[usize], is_number: bool) -> Vec<Vec<f64>> {
    let share = |value: usize| column.iter().filter(|&&own| own == value).count() as f64 / ROWS as f64;
    let link = |a: usize, b: usize| match is_number {
        true if a.abs_diff(b) == 1 => 1.0 / ((share(a) + share(b)) / 4.0 + 0.5 / VALUES as f64),
        false if a != b => 1.0 / VALUES as f64,
        _ => 0.0,
    };
    let cell =
        |a: usize, b: usize| if a == b { (0..VALUES).map(|other| link(a, other)).sum() } else { -link(a, b) };
    (0..VALUES).map(|a| (0..VALUES).map(|b| cell(a, b)).collect()).collect()
}

/// Pearson's estimate, which is one by definition for a yes-or-no outcome.
fn dispersion(targets: &Targets, margins: &[f64]) -> f64 {
    let squared = |row: usize| match targets.loss {
        Loss::Logistic => 1.0,
        Loss::Squared => (targets.value(row) - margins[row]).powi(2),
        Loss::Tweedie(power) => {
            (targets.value(row) - margins[row].exp()).powi(2) / (f64::from(power) * margins[row]).exp()
        }
    };
    (0..ROWS).map(|row| targets.weight(row) * squared(row)).sum::<f64>()
        / (0..ROWS).map(|row| targets.weight(row)).sum::<f64>()
}

#[test]
fn each_additive_curve_is_the_posterior_mode_under_the_penalty_with_most_evidence() {
    for Case { columns, frame, targets } in all_cases(2) {
        let fitted = fit("additive", json!({ "sweeps": 100 }), &frame, &targets, 0);
        let Fitted::Curves(model) = &fitted else { panic!("the additive model gives curves") };
        let margins = fitted.margins(&frame);
        let (derivatives, dispersion) = (derivatives(&targets, &margins), dispersion(&targets, &margins));
        for (at, column) in columns.iter().enumerate() {
            let is_number = at < 2;
            let curve: Vec<f64> =
                model.curves[at][usize::from(is_number)..].iter().map(|&value| value.into()).collect();
            let sum = |value: usize, order: usize| {
                (0..ROWS)
                    .filter(|&row| column[row] == value)
                    .map(|row| derivatives[row][order] / dispersion)
                    .sum::<f64>()
            };
            let right: Vec<_> =
                (0..VALUES).map(|value| sum(value, 1) * curve[value] - sum(value, 0)).collect();
            let under = |penalty: f64| {
                let mut matrix = precision(column, is_number);
                matrix.iter_mut().flatten().for_each(|cell| *cell *= penalty);
                (0..VALUES).for_each(|value| matrix[value][value] += sum(value, 1));
                let (mode, log_determinant) = solve(matrix, &right);
                let explained: f64 = mode.iter().zip(&right).map(|(value, right)| value * right).sum();
                (explained - log_determinant + (VALUES - 1) as f64 * penalty.ln(), mode)
            };
            let fits = [0.03, 0.1, 0.3, 1.0, 3.0, 10.0, 30.0, 100.0, 500.0, 5000.0].map(under);
            let (_, mode) = fits.iter().max_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
            assert!(widest_gap(&curve, mode) < 1e-4, "{:?} {at}: {curve:?} {mode:?}", targets.loss);
        }
    }
}

#[test]
fn the_linear_model_solves_the_score_equations() {
    for Case { columns, frame, targets } in all_cases(3) {
        let margins = fit("logistic", json!({ "lambda": 0 }), &frame, &targets, 0).margins(&frame);
        let derivatives = derivatives(&targets, &margins);
        for column in columns.iter().chain([&vec![1; ROWS]]) {
            let slope: f64 =
                column.iter().zip(&derivatives).map(|(&value, [gradient, _])| value as f64 * gradient).sum();
            assert!(slope.abs() < 0.01, "{:?}: {slope}", targets.loss);
        }
    }
}
