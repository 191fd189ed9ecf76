//! The stored predictor: for each task its heads, and for each head its members and calibrator.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::learners::Learner;
use super::schema::cuts_of;
use super::storage::{Array, Reader, Real, Writer, read_all};
use crate::features::{Coding, Scale, TargetStatistic};
use crate::{calibration, model};

/// A new task is a new variant, with as many heads as it needs.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Predictor {
    Propensity { head: Head },
}

#[derive(Serialize, Deserialize)]
pub struct Head {
    members: Vec<Member>,
    intercept: Real,
    calibrator: Option<Calibrator>,
    shift: Real,
}

#[derive(Serialize, Deserialize)]
struct Member {
    weight: Real,
    inputs: Array<u32>,
    statistics: Vec<Statistic>,
    learner: Learner,
}

#[derive(Serialize, Deserialize)]
struct Statistic {
    input: usize,
    values: Array<f64>,
    cuts: Array<f64>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Calibrator {
    Platt { slope: Real, intercept: Real },
    Beta { low: Real, high: Real, intercept: Real },
    Isotonic { points: Array<[f64; 2]> },
}

impl Predictor {
    pub fn write(predictor: &model::Predictor, file: &mut Writer) -> Self {
        let model::Predictor::Propensity(head) = predictor;
        file.require("task/propensity");
        Self::Propensity { head: Head::write(head, file) }
    }

    pub fn read(self, file: &Reader) -> Option<model::Predictor> {
        let Self::Propensity { head } = self;
        head.read(file).map(model::Predictor::Propensity)
    }
}

impl Head {
    fn write(head: &model::Head, file: &mut Writer) -> Self {
        let model::Head { blend, output } = head;
        Self {
            members: blend
                .members
                .iter()
                .map(|(weight, member)| Member::write(*weight, member, file))
                .collect(),
            intercept: Real(blend.intercept),
            calibrator: Calibrator::write(&output.calibrator, file),
            shift: Real(output.shift),
        }
    }

    fn read(self, file: &Reader) -> Option<model::Head> {
        let members = read_all(self.members, |member| member.read(file))?;
        let calibrator = self.calibrator.map_or(Some(calibration::Calibrator::None), |own| own.read(file))?;
        Some(model::Head {
            blend: model::Blend { members, intercept: self.intercept.0 },
            output: model::Output { calibrator, shift: self.shift.0 },
        })
    }
}

impl Member {
    fn write(weight: f64, member: &model::Member, file: &mut Writer) -> Self {
        let model::Member { inputs, statistics, fitted } = member;
        let write_statistic = |TargetStatistic { input, coding }: &TargetStatistic| Statistic {
            input: *input,
            values: file.array(&coding.values),
            cuts: file.array(cuts_of(&coding.scale)),
        };
        Self {
            weight: Real(weight),
            statistics: statistics.iter().map(write_statistic).collect(),
            inputs: file.array(&inputs.iter().map(|&input| input as u32).collect::<Vec<_>>()),
            learner: Learner::write(fitted, file),
        }
    }

    fn read(self, file: &Reader) -> Option<(f64, Rc<model::Member>)> {
        let read_statistic = |Statistic { input, values, cuts }| {
            let coding = Coding::new(file.array(values)?, Scale::Number(file.array(cuts)?));
            Some(TargetStatistic { input, coding })
        };
        let member = model::Member {
            inputs: file.array(self.inputs)?.into_iter().map(|input| input as usize).collect(),
            statistics: read_all(self.statistics, read_statistic)?,
            fitted: self.learner.read(file)?,
        };
        Some((self.weight.0, Rc::new(member)))
    }
}

impl Calibrator {
    fn write(calibrator: &calibration::Calibrator, file: &mut Writer) -> Option<Self> {
        Some(match *calibrator {
            calibration::Calibrator::None => return None,
            calibration::Calibrator::Platt { slope, intercept } => {
                file.require("calibrator/platt");
                Self::Platt { slope: Real(slope), intercept: Real(intercept) }
            }
            calibration::Calibrator::Beta([low, high, intercept]) => {
                file.require("calibrator/beta");
                Self::Beta { low: Real(low), high: Real(high), intercept: Real(intercept) }
            }
            calibration::Calibrator::Isotonic(ref points) => {
                file.require("calibrator/isotonic");
                let points: Vec<[f64; 2]> = points.iter().map(|&point| point.into()).collect();
                Self::Isotonic { points: file.array(&points) }
            }
        })
    }

    fn read(self, file: &Reader) -> Option<calibration::Calibrator> {
        Some(match self {
            Self::Platt { slope, intercept } => {
                calibration::Calibrator::Platt { slope: slope.0, intercept: intercept.0 }
            }
            Self::Beta { low, high, intercept } => {
                calibration::Calibrator::Beta([low.0, high.0, intercept.0])
            }
            Self::Isotonic { points } => {
                calibration::Calibrator::Isotonic(file.array(points)?.into_iter().map(Into::into).collect())
            }
        })
    }
}
