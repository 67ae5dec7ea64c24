//! Which keys of `exercise.toml` would raise the scores of a class, and for how many students.

use super::gradebook::Column;
use crate::grader::grading::advice::KeysToTry;

/// A key is worth a word if it helps one in so many of those who lose points.
const ONE_IN: usize = 5;
const HEADING: &str =
    "If the assignment allows it, a key in exercise.toml would raise some scores:\n";

/// The advice on one exercise, which may be empty. A wider key is named only if it does more than the narrower ones.
pub fn text(column: &Column, keys_to_try: &KeysToTry) -> String {
    let grades = || column.grades().map(|(_, grade)| grade);
    let losing = grades().filter(|grade| grade.score < 100.0).count();
    let (mut lines, mut named) = (String::new(), Vec::<String>::new());
    for key in keys_to_try.names() {
        let helped = || {
            grades()
                .map(|grade| &grade.scores_with_keys)
                .filter(|scores| scores.contains_key(&key))
        };
        let does_more =
            helped().any(|scores| named.iter().all(|own| scores.get(own) < scores.get(&key)));
        if does_more && helped().count() * ONE_IN >= losing {
            let full = helped().filter(|scores| scores[&key] >= 100.0).count();
            let count = helped().count();
            let noun = if count == 1 { "student" } else { "students" };
            lines += &format!("{count:>6} {noun} ({full} would reach 100) with {key}\n");
            named.push(key);
        }
    }
    if lines.is_empty() {
        lines
    } else {
        format!("{HEADING}{lines}")
    }
}
