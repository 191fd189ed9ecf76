//! Headers of two rows, where the upper names groups of columns and the lower the columns in them.
//!
//! A group's name stands over its first column, or over each if its cells were merged.

use rustc_hash::FxHashMap;

/// Whether `lower` names a column that has no name of its own in `upper`.
pub fn is_divided(upper: &[String], lower: &[String]) -> bool {
    let is_shared = |at: usize| match upper.get(at) {
        Some(name) if !name.is_empty() => at > 0 && upper[at - 1] == *name && lower[at - 1] != lower[at],
        _ => true,
    };
    (0..lower.len()).any(|at| !lower[at].is_empty() && is_shared(at))
}

/// Whether `upper` is no title, but shares names with `lower` or settles those that it lacks or repeats.
pub fn needs_groups(upper: &[String], lower: &[String]) -> bool {
    let is_title = upper.iter().skip(1).all(String::is_empty) || upper[0].ends_with([':', '：']);
    let is_merged_down = upper.iter().zip(lower).any(|(above, name)| !name.is_empty() && above == name);
    !is_title && upper.len() == lower.len() && (is_merged_down || joined(upper, lower) != lower)
}

/// One name for each column: the lower, unless it is blank. Where groups repeat their names, the group's comes first.
pub fn joined(upper: &[String], lower: &[String]) -> Vec<String> {
    let mut groups: Vec<&str> = Vec::new();
    for (at, name) in upper.iter().enumerate() {
        let continues = name.is_empty() && at > 0 && !lower[at - 1].is_empty() && !lower[at].is_empty();
        groups.push(if continues { groups[at - 1] } else { name });
    }
    let mut uses: FxHashMap<&str, usize> = FxHashMap::default();
    lower.iter().for_each(|name| *uses.entry(name).or_default() += 1);
    let name = |(group, name): (&&str, &String)| match (*group, name.as_str()) {
        (only, "") | ("", only) => only.to_owned(),
        (group, name) if uses[name] > 1 && group != name => format!("{group} {name}"),
        (_, name) => name.to_owned(),
    };
    groups.iter().zip(lower).map(name).collect()
}
