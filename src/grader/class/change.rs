//! A change that the teacher makes on the page, as a form sends it.

use serde::{Deserialize, Serialize};

use super::adjustments::Slot;
use crate::grader::compare::Doubt;

/// What a form changes.
#[derive(Serialize, Deserialize)]
pub enum Target {
    /// Each of these slots gets the mark.
    Slots(Vec<Slot>),
    /// Everyone who makes the mistake with this id gets the mark.
    Mistake {
        exercise: usize,
        id: String,
    },
    Doubt {
        exercise: usize,
        doubt: Doubt,
    },
}

/// A field that the form lacks is empty, and a mark with nothing in it takes the last one back.
#[derive(Deserialize)]
pub struct Change {
    pub target: Target,
    /// The version of the marks that the form showed, or its [`ruling`] on a doubt. If those have changed since, in
    /// another tab or in the file, the change is refused.
    pub was: String,
    #[serde(default)]
    pub score: String,
    #[serde(default)]
    pub comment: String,
    #[serde(default)]
    pub file: String,
    /// The new [`ruling`] on a doubt.
    #[serde(default)]
    pub ruling: String,
}

/// How a form names the teacher's word on a doubt, which is whether its text is right.
pub fn ruling(is_right: Option<bool>) -> &'static str {
    match is_right {
        Some(true) => "right",
        Some(false) => "wrong",
        None => "",
    }
}

/// Any change that can be read has a mark or an error, and a score that reads back as it is written.
#[cfg(any(test, fuzzing))]
pub fn fuzz(bytes: &[u8]) {
    use super::adjustments::Mark;
    if let Ok(change) = serde_json::from_slice::<Change>(bytes)
        && let Ok(mark) = Mark::new(&change.score, &change.comment, &change.file)
    {
        assert_eq!(
            Mark::new(&mark.score_text(), &mark.comment, &mark.file).unwrap(),
            mark
        );
    }
}
