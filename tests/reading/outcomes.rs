//! Which column is the outcome, and which of its values is a hit.

use propensity::question::{Goal, Outcome, OutcomeKind, Positive, Suggestion};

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
    let suggest = |header| {
        let table = generate(header, 40, |row, _| format!("{},{},{}", row % 2, row / 2 % 2, row / 4 % 2));
        Suggestion::of(&table).map(|found| (found.column, found.is_confident))
    };
    assert_eq!(suggest("Churn,responds,male"), Some((0, true)));
    assert_eq!(suggest("default,loan,y"), Some((2, true)));
    assert_eq!(suggest("是否已婚,是否流失,性别"), Some((1, true)));
    assert_eq!(suggest("clicked,purchased,male"), Some((0, false)));
    assert_eq!(suggest("a,b,c"), Some((2, false)));
}

/// The hits and the goal of a column in which `rare` is one row in five.
fn hits_of(name: &str, common: &str, rare: &str) -> (Vec<String>, Goal) {
    let table = generate(&format!("n,{name}"), 40, |row, _| {
        format!("{row},{}", if row % 5 == 0 { rare } else { common })
    });
    let outcome = Outcome::read(&table, name, None).unwrap();
    (outcome.target.positive, outcome.goal)
}

#[test]
fn the_hits_are_those_who_leave_whichever_way_it_is_put() {
    for (name, stays, leaves) in [
        ("is_active", "1", "0"),
        ("isactive", "Y", "N"),
        ("still_a_client", "Y", "N"),
        ("Retained", "Yes", "No"),
        ("renewed", "TRUE", "FALSE"),
        ("not_churned", "1", "0"),
        ("churn_or_not", "0", "1"),
        ("是否续费", "是", "否"),
        ("state", "Renewed", "Non-renewal"),
        ("state", "Subscribed", "Former"),
        ("state", "Open", "Closed"),
        ("state", "Active", "Paused"),
        ("churn", "Renewed", "Did not renew"),
    ] {
        let wanted = (vec![leaves.to_owned()], Goal::Keep);
        assert_eq!(
            (hits_of(name, stays, leaves), hits_of(name, leaves, stays)),
            (wanted.clone(), wanted),
            "{name}: {leaves}"
        );
    }
}

#[test]
fn buyers_are_to_be_won() {
    for (name, other, buys) in [
        ("converted", "No", "Yes"),
        ("activated", "0", "1"),
        ("stage", "Closed Lost", "Closed Won"),
        ("y", "no", "yes"),
    ] {
        let wanted = (vec![buys.to_owned()], Goal::Win);
        assert_eq!(
            (hits_of(name, other, buys), hits_of(name, buys, other)),
            (wanted.clone(), wanted),
            "{name}"
        );
    }
}

#[test]
fn being_subscribed_is_staying_where_most_are_and_buying_where_few_are() {
    assert_eq!(hits_of("subscribed", "no", "yes"), (vec!["yes".to_owned()], Goal::Win));
    assert_eq!(hits_of("subscribed", "yes", "no"), (vec!["no".to_owned()], Goal::Keep));
    assert_eq!(hits_of("state", "Member", "Non-member"), (vec!["Non-member".to_owned()], Goal::Keep));
}

#[test]
fn several_values_need_no_choice_where_each_says_its_side() {
    let table = read("n,y\n1,Stayed\n2,Churned\n3,Joined\n4,Cancelled\n").table;
    assert_eq!(Outcome::read(&table, "y", None).unwrap().labels, [false, true, false, true]);
}

#[test]
fn a_filled_date_is_a_hit() {
    for none in ["", "No", "Active", "9999-12-31", "1900-01-01"] {
        let table = generate("male,cancelled_on,paid", 60, |row, _| {
            let cell = if row % 3 == 0 { format!("2024-03-{}", 10 + row / 3) } else { none.to_owned() };
            format!("{},{cell},{}", row % 2, row / 2 % 2)
        });
        assert_eq!(
            Suggestion::of(&table).map(|found| (found.column, found.is_confident)),
            Some((1, true)),
            "{none}"
        );
        let Outcome { target, goal, labels, known, .. } =
            Outcome::read(&table, "cancelled_on", None).unwrap();
        assert_eq!((target.kind, goal, known.len()), (OutcomeKind::Date, Goal::Keep, 60));
        assert_eq!(labels, (0..60).map(|row| row % 3 == 0).collect::<Vec<_>>());
        assert!(target.positive.is_empty());
        let later = read("n,cancelled_on\n1,\n2,2025-01-31\n").table;
        assert_eq!(Outcome::read_again(&later, &target).unwrap().labels, [false, true]);
    }
}

#[test]
fn the_suggestion_is_the_status_and_nothing_that_only_looks_like_one() {
    let suggest = |header: &str, line: fn(usize) -> String| {
        let table = generate(header, 60, |row, _| line(row));
        Suggestion::of(&table).map(|found| table.columns[found.column].name.clone())
    };
    let with_reason =
        |row: usize| ["Stayed,", "Joined,", "Churned,Price", "Stayed,", "Churned,Moved"][row % 5].to_owned();
    assert_eq!(suggest("Status,Churn Category", with_reason).unwrap(), "Status");
    let flags = |row: usize| format!("{},{},{}", row % 2, row / 2 % 2, row / 4 % 2);
    assert_eq!(suggest("gender,is_deleted,routine", flags).unwrap(), "is_deleted");
    assert_eq!(suggest("IsActiveMember,Exited,churn_risk", flags).unwrap(), "Exited");
    assert_eq!(suggest("moved,sex,is_train", flags).unwrap(), "moved");
    assert_eq!(suggest("n,part", |row| format!("{row},{}", ["train", "test"][row % 2])), None);
    assert_eq!(suggest("churn,paperless", |row| format!("No,{}", row % 2)).unwrap(), "churn");
}
