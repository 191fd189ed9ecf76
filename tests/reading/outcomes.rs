//! Which column is the outcome, and which of its values is a hit.

use propensity::question::{Outcome, Positive};

use crate::support::*;

#[test]
fn the_hit_is_chosen_by_meaning_even_in_the_majority() {
    for (hit, other) in [
        ("Yes", "No"),
        ("TRUE", "FALSE"),
        ("1.000000", "0.000000"),
        ("1", "-1"),
        ("是", "否"),
        ("True.", "False."),
        ("Attrited Customer", "Existing Customer"),
        ("Churned", "Not churned"),
        ("Churn", "NoChurn"),
        ("Inactive", "Active"),
        ("Deactivated", "Active"),
        ("Successful", "Unsuccessful"),
        ("Cancelado", "Cliente"),
        ("流失", "未流失"),
    ] {
        let table = generate("n,y", 20, |row, _| format!("{row},{}", if row % 4 == 0 { other } else { hit }));
        assert_eq!(Outcome::read(&table, "y", None).unwrap().target.positive, [hit]);
    }
}

#[test]
fn otherwise_it_is_the_rarer_value() {
    for (hit, other) in [("A", "B"), ("B", "A"), ("2", "1"), ("1", "2")] {
        let table = generate("n,y", 20, |row, _| format!("{row},{}", if row % 4 == 0 { hit } else { other }));
        assert_eq!(Outcome::read(&table, "y", None).unwrap().target.positive, [hit]);
    }
}

#[test]
fn several_values_need_a_choice() {
    let table = read("n,y\n1,Stayed\n2,Moved\n3,Died\n4,\n").table;
    let labels = |positive: &str| {
        let positive: Option<Positive> = serde_json::from_str(positive).unwrap();
        let outcome = Outcome::read(&table, "y", positive.as_ref()).map_err(|problem| problem.code)?;
        Ok((outcome.labels, outcome.known))
    };
    assert_eq!(labels("null"), Err("outcome-many-values".to_owned()));
    assert_eq!(labels(r#""Left""#), Err("unknown-positive".to_owned()));
    assert_eq!(labels(r#"["moved", "Died"]"#), Ok((vec![false, true, true, false], vec![0, 1, 2])));
}

#[test]
fn null_beside_two_values_is_an_unknown_outcome() {
    let outcome = Outcome::read(&read("n,y\n1,Yes\n2,NULL\n3,no\n4,YES\n").table, "y", None).unwrap();
    assert_eq!((outcome.labels, outcome.known), (vec![true, false, false, true], vec![0, 2, 3]));
}

#[test]
fn a_suggestion_is_confident_only_without_a_close_rival() {
    let suggest = |header| Outcome::suggest(&generate(header, 20, |row, _| format!("{0},{0},{0}", row % 2)));
    assert_eq!(suggest("Churn,responds,male"), Some((0, true)));
    assert_eq!(suggest("default,loan,y"), Some((2, true)));
    assert_eq!(suggest("是否已婚,是否流失,性别"), Some((1, true)));
    assert_eq!(suggest("clicked,purchased,male"), Some((0, false)));
    assert_eq!(suggest("a,b,c"), Some((2, false)));
}
