//! Learners that are left with no column to read.

use std::rc::Rc;

use propensity::base::problem::Result;
use propensity::learners::Fitted;
use propensity::learners::trees::{Ensemble, Link, Node, Tree};
use propensity::model::{Member, Model, Predictor};
use propensity::read;
use propensity::tasks::train;
use serde_json::{Value, from_value, json};

use crate::exercise::{HEADER, load_and_score};

/// Trains on a sequence alone, whose steps take this many `values`.
fn trained(values: usize, learners: Value) -> Result<Model> {
    let rows: String =
        (0..90).map(|row| format!("{},0,{}\n", row % values, u8::from(row % 3 == 0))).collect();
    let folded = from_value(json!({ "sequences": { "months": { "use": ["m1", "m2"] } } })).unwrap();
    let table = read::read(format!("m1,m2,churn\n{rows}").as_bytes(), folded)?.table;
    let options =
        json!({ "target": "churn", "ignore": ["m1", "m2"], "keep": ["months"], "learners": learners });
    Ok(train(&table, None, &from_value(options).unwrap())?.run_here()?.model)
}

#[test]
fn a_sequence_that_never_varies_is_constant() {
    assert_eq!(trained(1, json!(["lstm"])).unwrap_err().code, "no-features");
}

#[test]
fn a_sequence_alone_needs_a_sequence_learner() {
    assert_eq!(trained(7, json!(["tree"])).unwrap_err().code, "needs-columns");
    assert!(trained(7, json!(["logistic", "boosting"])).unwrap_err().message.contains("a sequence learner"));
    let model = trained(7, json!(["tree", { "kind": "lstm", "units": 4, "epochs": 1 }])).unwrap();
    assert_eq!(model.info().columns, ["months"]);
}

#[test]
fn a_saved_tree_without_inputs_gives_reasons() {
    let mut model = Model::load(include_bytes!("../models/logistic.model")).unwrap();
    let trees = vec![Tree { nodes: vec![Node::Leaf { value: 1.0, cover: 1.0 }] }];
    let fitted = Fitted::Trees(Ensemble { base: 0.0, start: None, trees, link: Link::LogOdds });
    let Predictor::Propensity(head) = &mut model.predictor;
    head.blend.members.push((1.0, Rc::new(Member { inputs: Vec::new(), statistics: Vec::new(), fitted })));
    assert!(load_and_score(&model.save()[HEADER..]));
}
