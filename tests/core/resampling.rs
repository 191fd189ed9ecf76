//! The rows that resampling leaves, read back from a kNN model, which is made of them.

use propensity::read::ReadOptions;
use propensity::tasks::fit;
use serde_json::{Value, json};

/// Points with their labels.
type Rows = Vec<(Vec<f64>, bool)>;

fn oracle() -> Value {
    serde_json::from_str(include_str!("../oracles/learners.json")).unwrap()
}

fn original() -> Rows {
    let oracle = oracle();
    let points: Vec<Vec<f64>> = serde_json::from_value(oracle["rows"].clone()).unwrap();
    points.into_iter().zip(oracle["labels"].as_array().unwrap().iter().map(|label| label == 1)).collect()
}

fn resampled(method: &str) -> Rows {
    let line = |(point, hit): (Vec<f64>, bool)| {
        point.iter().map(|value| format!("{value},")).collect::<String>() + if hit { "1\n" } else { "0\n" }
    };
    let text = "a,b,c,d,e,f,churn\n".to_owned() + &original().into_iter().map(line).collect::<String>();
    let table = propensity::read::read(text.as_bytes(), ReadOptions::default()).unwrap().table;
    let options = json!({ "target": "churn", "learner": { "kind": "knn", "resample": method } });
    let model = fit(&table, &serde_json::from_value(options).unwrap()).unwrap().run_here().unwrap();
    let knn = &json!(model.head().blend.members[0].1.fitted)["Neighbours"];
    let matrix: propensity::features::Matrix = serde_json::from_value(knn["rows"].clone()).unwrap();
    let unscaled = |(at, &z): (usize, &f32)| {
        let part = |name: &str| knn["design"]["terms"][at]["Number"][name].as_f64().unwrap();
        f64::from(z) / part("factor") + part("centre")
    };
    (0..matrix.rows())
        .map(|row| {
            (matrix.values(row).iter().enumerate().map(unscaled).collect(), knn["labels"][row] == true)
        })
        .collect()
}

fn distance(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| (a - b).powi(2)).sum::<f64>().sqrt()
}

/// Where each of `rows` is among the original ones, if it is.
fn places(rows: &Rows) -> Vec<Option<usize>> {
    let original = original();
    let place = |(point, hit): &(Vec<f64>, bool)| {
        original.iter().position(|(other, label)| label == hit && distance(point, other) < 1e-4)
    };
    rows.iter().map(place).collect()
}

fn hits(rows: &Rows) -> usize {
    rows.iter().filter(|(_, hit)| *hit).count()
}

#[test]
fn ncl_keeps_the_rows_that_the_oracle_keeps() {
    assert_eq!(json!(places(&resampled("ncl"))), oracle()["ncl"]);
}

#[test]
fn undersampling_keeps_every_hit_and_as_many_others() {
    let rows = resampled("undersample");
    assert_eq!([hits(&rows), rows.len()], [1, 2].map(|times| times * hits(&original())));
    assert!(places(&rows).is_sorted_by(|a, b| a.is_some() && a < b));
}

#[test]
fn smote_adds_hits_between_near_hits_until_the_classes_are_equal() {
    let (original, rows) = (original(), resampled("smote"));
    let count = original.len();
    assert_eq!(2 * hits(&rows), rows.len());
    assert_eq!(places(&rows)[..count], (0..count).map(Some).collect::<Vec<_>>());
    assert!(places(&rows)[count..].iter().flatten().count() < 2, "the new rows are copies");

    let deviation = |at: usize| {
        let mean =
            |power| original.iter().map(|(point, _)| point[at].powi(power)).sum::<f64>() / count as f64;
        (mean(2) - mean(1).powi(2)).sqrt()
    };
    let scaled =
        |(point, _): &(Vec<f64>, bool)| (0..6).map(|at| point[at] / deviation(at)).collect::<Vec<_>>();
    let parents: Vec<_> = original.iter().filter(|(_, hit)| *hit).map(scaled).collect();
    for child in rows[count..].iter().map(scaled) {
        let is_from = |parent: &Vec<f64>| {
            let mut near = parents.clone();
            near.sort_by(|a, b| distance(a, parent).total_cmp(&distance(b, parent)));
            near[1..=5].iter().any(|other| {
                distance(parent, &child) + distance(&child, other) < distance(parent, other) + 1e-5
            })
        };
        assert!(parents.iter().any(is_from), "{child:?}");
    }
}
