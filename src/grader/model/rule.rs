//! A rule: the unit that is scored.

use crate::grader::model::Case;

pub struct Rule {
    /// Its folder, or the name of its only case.
    pub name: String,
    pub sentence: Option<String>,
    pub sentence_en: Option<String>,
    pub weight: f64,
    /// The points that breaking it costs, where that is not its share.
    pub penalty: Option<f64>,
    pub is_combined: bool,
    pub cases: Vec<Case>,
}

impl Rule {
    /// Whether all its cases are hidden. A group may also hold some of each kind.
    pub fn is_hidden(&self) -> bool {
        self.cases.iter().all(|case| case.is_hidden)
    }
}
