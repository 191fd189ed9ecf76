//! Each kind of job as a call with its own type of answer.

use std::rc::Rc;

use super::Dataset;
use super::jobs::{Answer, Calibration, Job, Recipe, SplitFit, Wanted};
use super::mix::{Choice, Mix, Sample};
use crate::base::jobs::{Budget, Timed};
use crate::base::problem::Result;
use crate::model::Blend;
use crate::sampling::Split;

const MISMATCH: &str = "each job has one kind of answer";

impl Budget<Dataset> {
    pub(super) async fn fit(self, recipe: Recipe, split: Split, wanted: Wanted) -> Result<Timed<SplitFit>> {
        let Timed { value, seconds } = self.run(Job::Fit { recipe, split, wanted }).await?;
        let Answer::Fit(fit) = value else { unreachable!("{MISMATCH}") };
        Ok(Timed { value: *fit, seconds })
    }

    pub(super) async fn predict(self, blend: Blend, rows: Rc<[u32]>) -> Result<Timed<Vec<f64>>> {
        self.values(Job::Predict(blend, rows)).await
    }

    pub(super) async fn weigh(self, blend: Blend, rows: Rc<[u32]>) -> Result<Timed<Vec<f64>>> {
        self.values(Job::Weigh(blend, rows)).await
    }

    pub(super) async fn mix(self, choice: Choice, sample: Sample) -> Result<Mix> {
        let Answer::Mix(mix) = self.run(Job::Mix(choice, sample)).await?.value else {
            unreachable!("{MISMATCH}")
        };
        Ok(mix)
    }

    pub(super) async fn calibrate(
        self,
        margins: Rc<[f64]>,
        labels: Rc<[bool]>,
        split: Split,
    ) -> Result<Vec<Calibration>> {
        let answer = self.run(Job::Calibrate(margins, labels, split)).await?;
        let Answer::Calibrations(calibrations) = answer.value else { unreachable!("{MISMATCH}") };
        Ok(calibrations)
    }

    async fn values(self, job: Job) -> Result<Timed<Vec<f64>>> {
        let Timed { value, seconds } = self.run(job).await?;
        let Answer::Values(value) = value else { unreachable!("{MISMATCH}") };
        Ok(Timed { value, seconds })
    }
}
