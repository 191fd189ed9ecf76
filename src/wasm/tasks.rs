//! Calls that advance by jobs: one instance leads, and any number run the jobs.

use std::cell::Cell;
use std::rc::Rc;

use js_sys::Function;
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use super::{from_js, parse, to_js};
use crate::base::jobs::{
    Step, {self},
};
use crate::base::problem::Result;
use crate::model::{Model, ModelData, Scores, Scoring};
use crate::report::Report;
use crate::table::Table;
use crate::tasks::{self, Trained};
use crate::training::Dataset;

/// Checks a model file and describes it.
#[wasm_bindgen(js_name = openModel, unchecked_return_type = "ModelData")]
pub fn open_model(bytes: Vec<u8>) -> Result<JsValue> {
    Ok(to_js(&ModelData::open(bytes)?))
}

/// The kinds of learner and of selection, and the studies.
#[wasm_bindgen(unchecked_return_type = "Catalogue")]
pub fn catalogue() -> JsValue {
    to_js(&tasks::catalogue())
}

/// The result of training, as JavaScript holds it.
#[derive(Serialize, Tsify)]
struct TrainData {
    model: ModelData,
    report: Report,
    scores: Scores,
}

/// The first byte of shared data says what it is.
const TRAINING: u8 = 0;
const SCORING: u8 = 1;

/// A procedure in progress, in the instance that leads it.
#[wasm_bindgen]
pub struct Task {
    inner: jobs::Task<JsValue>,
    kind: u8,
}

#[wasm_bindgen]
impl Task {
    /// Starts `train`; the result is a `TrainData`.
    pub fn train(
        #[wasm_bindgen(unchecked_param_type = "Table")] table: JsValue,
        #[wasm_bindgen(unchecked_param_type = "Table | null")] test: JsValue,
        options: &str,
    ) -> Result<Task> {
        let options = parse(options)?;
        let finish =
            |Trained { model, report, scores }| to_js(&TrainData { model: model.into(), report, scores });
        Ok(Self {
            inner: tasks::train(&from_js(table), from_js::<Option<Table>>(test).as_ref(), &options)?
                .map(finish),
            kind: TRAINING,
        })
    }

    /// Roughly the seconds that `train` would take on one core.
    pub fn estimate(
        #[wasm_bindgen(unchecked_param_type = "Table")] table: JsValue,
        #[wasm_bindgen(unchecked_param_type = "Table | null")] test: JsValue,
        options: &str,
    ) -> Result<f64> {
        tasks::estimate(&from_js(table), from_js::<Option<Table>>(test).as_ref(), &parse(options)?)
    }

    /// Starts `fit`; the result is a `ModelData`.
    pub fn fit(
        #[wasm_bindgen(unchecked_param_type = "Table")] table: JsValue,
        options: &str,
    ) -> Result<Task> {
        let options = parse(options)?;
        Ok(Self {
            inner: tasks::fit(&from_js(table), &options)?.map(|model| to_js(&ModelData::from(model))),
            kind: TRAINING,
        })
    }

    /// Starts scoring; the result is a `ScoreData`.
    pub fn score(
        model: &[u8],
        #[wasm_bindgen(unchecked_param_type = "Table")] table: JsValue,
        options: &str,
    ) -> Result<Task> {
        let options = parse(options)?;
        Ok(Self {
            inner: Model::load(model)?.score(&from_js(table), &options)?.map(|scores| to_js(&scores)),
            kind: SCORING,
        })
    }

    /// Goes as far as it can, and gives the result if that is the end.
    #[wasm_bindgen(unchecked_return_type = "unknown")]
    pub fn advance(&mut self) -> Result<JsValue> {
        self.inner.advance().unwrap_or(Ok(JsValue::UNDEFINED))
    }

    /// The number of jobs that could start now.
    pub fn waiting(&self) -> usize {
        self.inner.waiting()
    }

    /// The share that is finished.
    pub fn done(&self) -> f64 {
        self.inner.done()
    }

    /// Hands out a job.
    #[wasm_bindgen(js_name = nextJob, unchecked_return_type = "Ticket | null")]
    pub fn next_job(&mut self) -> JsValue {
        to_js(&self.inner.next_job())
    }

    /// Takes a job's result.
    pub fn deliver(&mut self, id: u32, output: Vec<u8>, seconds: f64) {
        self.inner.deliver(id, output, seconds);
    }

    /// The data that its jobs share, for [`Worksite::new`] in another instance.
    pub fn shared(&self) -> Vec<u8> {
        let mut bytes = self.inner.worksite.encode();
        bytes.insert(0, self.kind);
        bytes
    }

    /// A place to run its jobs in this instance.
    pub fn worksite(&self) -> Worksite {
        Worksite(self.inner.worksite.clone())
    }
}

/// The data that a task's jobs share, in an instance that runs them.
#[wasm_bindgen]
pub struct Worksite(Rc<dyn jobs::Worksite>);

#[wasm_bindgen]
impl Worksite {
    /// Takes what [`Task::shared`] gave.
    #[wasm_bindgen(constructor)]
    pub fn new(shared: &[u8]) -> Worksite {
        Self(if shared[0] == TRAINING {
            Rc::new(jobs::decode::<Dataset>(&shared[1..]))
        } else {
            Rc::new(jobs::decode::<Scoring>(&shared[1..]))
        })
    }

    /// Runs one job.
    pub fn run(
        &self,
        job: &[u8],
        #[wasm_bindgen(unchecked_param_type = "(step: Step) => void")] progress: &Function,
    ) -> Vec<u8> {
        let told = Cell::new(0.0);
        self.0.run_encoded(job, &|step: Step| {
            if step.epoch.is_some() || step.fraction >= told.get() + 0.01 {
                told.set(step.fraction);
                // The listener keeps its own errors; none may unwind through a job.
                let _ = progress.call1(&JsValue::NULL, &to_js(&step));
            }
        })
    }
}
