//! `fit`: one learner on all rows, exactly as specified, with no validation, leak check or calibration.

use super::{FitOptions, options};
use crate::base::jobs::Task;
use crate::base::problem::Result;
use crate::calibration::{Calibrator, shift_to_rate};
use crate::learners::Size;
use crate::model::{Blend, Model, Output};
use crate::report::{Importance, Summary};
use crate::sampling::Split;
use crate::table::Table;
use crate::training::{Candidate, Dataset, Inputs, Trainer, Wanted};

/// The task of fitting one learner on `table`.
pub fn fit(table: &Table, options: &FitOptions) -> Result<Task<Model>> {
    let (candidate, seed) =
        (Candidate::parse(&options.learner, "learner")?, options::seed(options.seed.as_ref())?);
    let (inputs, data) = Inputs::new(table, options.asked())?;
    Ok(Task::new(Dataset::from(data), async move |data, budget| {
        // Weights and resampling are undone by bringing the mean probability of the rows back to their hit rate.
        let sample =
            seed.of("correction").sample(&inputs.known, if candidate.is_rebalanced() { 50_000 } else { 0 });
        let split = Split { train: inputs.known[..].into(), test: sample.into(), seed };
        let trainer = Trainer::new(data, inputs.schema.names());
        let fit = trainer.fit(&candidate, &split, Wanted::Model, budget).await?.fit;
        let intercept = if split.test.is_empty() {
            0.0
        } else {
            shift_to_rate(&fit.margins, trainer.data.hit_rate(&split.test))
        };
        let blend = Blend { intercept, ..Blend::mean(Vec::from_iter(fit.member)) };
        let output = Output { calibrator: Calibrator::None, shift: 0.0 };
        let mut model = inputs.model(blend, output);

        let gain = fit.usage.iter().map(|usage| usage.gain).sum::<f64>().max(f64::MIN_POSITIVE);
        let shares: Vec<_> = fit.usage.iter().map(|usage| usage.gain / gain).collect();
        let importance = Importance::list(&model.schema, &model.needed(), &shares, &fit.usage);
        let size = Size::of(&trainer.data.frame, inputs.known.len());
        let notices = candidate.learner.notice(size).into_iter().chain(model.privacy_notice()).collect();
        model.summary = serde_json::json!(Summary { importance, notices, ..Summary::default() }).to_string();
        Ok(model)
    }))
}
