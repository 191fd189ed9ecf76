//! One procedure fits a head for any loss, with weights and strata.

use propensity::base::jobs::Task;
use propensity::base::problem::Result;
use propensity::features::TargetStatistic;
use propensity::learners::Learner;
use propensity::loss::{Loss, Targets};
use propensity::sampling::Seed;
use propensity::training::{Candidate, Dataset, Effort, FittedHead, Models, Plan, Rows, Trainer, fit_head};
use rand::RngExt;
use serde_json::{Value, json};

use crate::generated::{self, Columns, LOSSES, loss_of, true_mean, widest_gap};

const ROWS: usize = 4000;
/// The values of the category, which are too many to be used as they are.
const LEVELS: usize = 40;

struct Case {
    columns: Columns,
    signals: Vec<f64>,
    outcomes: Vec<f64>,
}

fn case(loss: Loss) -> Case {
    let mut random = Seed(4).random();
    let columns = generated::columns(ROWS, &[12, 12, LEVELS], &mut random);
    let signal = |row: usize| {
        let [a, b, level] = [0, 1, 2].map(|at| columns[at][row] as f64);
        0.15 * a + 0.8 * f64::from(a > 5.0 && b > 5.0) + 1.5 * (level % 2.0) - 2.0
    };
    let signals: Vec<_> = (0..ROWS).map(signal).collect();
    Case { outcomes: generated::outcomes(loss, &signals, &mut random), columns, signals }
}

impl Case {
    /// The head of these `learners`, or of the default set.
    fn head(&self, targets: Targets, learners: Option<&[Value]>) -> Result<FittedHead> {
        self.head_of((0..ROWS as u32).collect(), targets, learners)
    }

    fn head_of(&self, rows: Vec<u32>, targets: Targets, learners: Option<&[Value]>) -> Result<FittedHead> {
        let frame = generated::frame(&self.columns, 2);
        let data = Rows { groups: frame.all_rows(), frame, targets };
        let plan = match learners {
            Some(learners) => Plan::of(Candidate::parse_all(learners)?, Seed(0)),
            None => Plan::usual(Effort::Standard, &data, &rows, Seed(0))?,
        };
        let procedure = async move |data, budget| {
            fit_head(&Trainer::new(data, Vec::new()), &plan, &rows, Models::Blended, budget).await
        };
        Task::new(Dataset::from(data), procedure).run_here()
    }

    /// The share of the variance of the true means that the `margins` of `rows` miss.
    fn missed(&self, loss: Loss, rows: &[u32], margins: impl IntoIterator<Item = f64>) -> f64 {
        let truths: Vec<_> = rows.iter().map(|&row| true_mean(loss, self.signals[row as usize])).collect();
        let mean = truths.iter().sum::<f64>() / truths.len() as f64;
        let errors = truths.iter().zip(margins).map(|(truth, margin)| (loss.mean(margin) - truth).powi(2));
        errors.sum::<f64>() / truths.iter().map(|truth| (truth - mean).powi(2)).sum::<f64>()
    }

    fn missed_by_model(&self, loss: Loss, head: &FittedHead) -> f64 {
        let frame = generated::frame(&self.columns, 2);
        self.missed(loss, &frame.all_rows(), head.blend().margins(&frame, &frame.all_rows()))
    }
}

#[test]
fn the_default_head_finds_the_true_means_in_their_own_units() {
    for loss in LOSSES {
        let case = case(loss);
        let head = case.head(generated::targets(loss, &case.outcomes), None).unwrap();
        assert_eq!(head.failures, []);
        let missed =
            [case.missed_by_model(loss, &head), case.missed(loss, &head.covered, head.out_of_fold())];
        assert!(missed.iter().all(|&missed| missed < 0.15), "{loss:?}: {missed:?}");
    }
}

#[test]
fn rows_of_next_to_no_weight_teach_next_to_nothing() {
    for loss in LOSSES {
        let mut case = case(loss);
        let contrary: Vec<_> = case.signals.iter().map(|signal| -signal).collect();
        let contrary = generated::outcomes(loss, &contrary, &mut Seed(5).random());
        (0..ROWS).step_by(3).for_each(|row| case.outcomes[row] = contrary[row]);
        let missed = |light: f32| {
            let weights = (0..ROWS).map(|row| if row % 3 == 0 { light } else { 1.0 }).collect();
            let head = case.head(generated::targets(loss, &case.outcomes).weighted(weights), None).unwrap();
            case.missed_by_model(loss, &head)
        };
        let [light, heavy] = [0.001, 1.0].map(missed);
        let sound = (0..ROWS as u32).filter(|row| row % 3 != 0).collect();
        let absent = case.missed_by_model(
            loss,
            &case.head_of(sound, generated::targets(loss, &case.outcomes), None).unwrap(),
        );

        assert!(light < 1.25 * absent + 0.01 && heavy > 2.0 * light, "{loss:?}: {light} {absent} {heavy}");
    }
}

#[test]
fn the_blend_has_the_shares_with_the_least_weighted_loss() {
    let learners = [json!("logistic"), json!({ "kind": "boosting", "trees": 40, "learningRate": 0.3 })];
    for loss in LOSSES {
        let (case, mut random) = (case(loss), Seed(6).random());
        let weights = (0..ROWS).map(|_| random.random_range(0.1f32..2.0).powi(3)).collect();
        let targets = generated::targets(loss, &case.outcomes).weighted(weights);
        let head = case.head(targets.clone(), Some(&learners)).unwrap();
        let total = |share: f64| {
            let of_row = |(at, &row): (usize, &u32)| {
                let margin =
                    share * head.candidates[0].margins[at] + (1.0 - share) * head.candidates[1].margins[at];
                targets.weight(row as usize) * loss_of(loss, margin, targets.value(row as usize))
            };
            head.covered.iter().enumerate().map(of_row).sum::<f64>()
        };
        let best = (0..=100)
            .map(|step| f64::from(step) / 100.0)
            .min_by(|&a, &b| total(a).total_cmp(&total(b)))
            .unwrap();
        let found = head.ensemble.mix.shares[0];
        assert!((found - best).abs() < 0.04 && 0.0 < best && best < 1.0, "{loss:?}: {found} {best}");
    }
}

#[test]
fn every_fold_gets_its_share_of_each_stratum() {
    let case = case(Loss::Tweedie(1.5));
    let mut sorted = case.outcomes.clone();
    sorted.sort_by(f64::total_cmp);
    let buyers = sorted.iter().filter(|&&amount| amount > 0.0).count();
    let is_big = |row: usize| case.outcomes[row] >= sorted[ROWS - buyers.div_ceil(10)];
    let arm = |row: usize| (case.columns[0][row] % 3) as u8;
    let spread = |targets: Targets, is_counted: &dyn Fn(usize) -> bool| {
        let head = case.head(targets, Some(&[json!("logistic")])).unwrap();
        let counts = head
            .splits
            .iter()
            .map(|split| split.test.iter().filter(|&&row| is_counted(row as usize)).count());
        counts.clone().max().unwrap() - counts.min().unwrap()
    };
    let amounts = Targets::tweedie(&case.outcomes, 1.5);
    assert!(spread(amounts.clone(), &is_big) <= 1);
    assert!(spread(amounts.clone(), &|row| case.outcomes[row] == 0.0) <= 1);
    assert!(spread(amounts.clone(), &|row| arm(row) == 1) > 1);
    assert!(spread(amounts.stratified((0..ROWS).map(arm).collect()), &|row| arm(row) == 1) <= 1);
}

#[test]
fn a_level_becomes_its_weighted_mean_drawn_towards_that_of_all() {
    for loss in LOSSES {
        let case = case(loss);
        let targets = generated::targets(loss, &case.outcomes)
            .weighted((0..ROWS).map(|row| 1.0 + (row % 4) as f32).collect());
        let parts: Vec<_> = (0..ROWS).map(|row| (row % TargetStatistic::PARTS) as u8).collect();
        let (statistic, training) =
            TargetStatistic::fit(2, &generated::frame(&case.columns, 2).inputs[2], &targets, &parts);
        let weight_and_mean = |is_counted: &dyn Fn(usize) -> bool| {
            let rows = || (0..ROWS).filter(|&row| is_counted(row));
            let weight: f64 = rows().map(|row| targets.weight(row)).sum();
            (weight, rows().map(|row| targets.weight(row) * targets.value(row)).sum::<f64>() / weight)
        };
        let level_of = &case.columns[2];
        let (_, overall) = weight_and_mean(&|_| true);
        // The weight of the prior is read from one level, and must then explain all the others.
        let (weight, mean) = weight_and_mean(&|row| level_of[row] == 0);
        let drawn = loss.mean(statistic.coding.values[0] + loss.link(overall));
        let prior = weight * (mean - drawn) / (drawn - overall);
        assert!((1.0..30.0).contains(&prior), "{loss:?}: {prior}");
        let expected = |(weight, mean): (f64, f64)| {
            loss.link((weight * mean + prior * overall) / (weight + prior)) - loss.link(overall)
        };
        let by_level: Vec<_> =
            (0..LEVELS).map(|level| expected(weight_and_mean(&|row| level_of[row] == level))).collect();
        assert!(widest_gap(&statistic.coding.values, &by_level) < 1e-9);
        let without_own = weight_and_mean(&|row| level_of[row] == level_of[7] && parts[row] != parts[7]);
        assert!((training.value(7) - expected(without_own)).abs() < 1e-9);
    }
}

#[test]
fn the_papers_learners_are_for_yes_or_no_outcomes_only() {
    let case = case(Loss::Squared);
    let refusal = |learner: Value| {
        case.head(Targets::squared(&case.outcomes), Some(&[learner])).err().map(|problem| problem.code)
    };
    for kind in Learner::KINDS {
        let fits_any_loss = ["logistic", "additive", "boosting"].contains(kind);
        assert_eq!(refusal(json!(kind)).as_deref(), (!fits_any_loss).then_some("yes-or-no-only"), "{kind}");
    }
    assert_eq!(refusal(json!({ "kind": "logistic", "resample": "smote" })).unwrap(), "yes-or-no-only");
}
