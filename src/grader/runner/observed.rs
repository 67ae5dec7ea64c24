//! What a program did in one case.

use std::sync::Arc;

use super::checker::Ruling;
use super::left::Left;
use crate::grader::model::Run;

/// What a program did in one case.
#[derive(Clone)]
pub struct Observed {
    pub run: Run,
    /// The files that it left, of those that the case's `.after` folder names. One that is missing has no entry.
    pub files: Left,
    /// The ruling of the case's checker or interactor. A checker gives none on a run that did not end well.
    pub ruling: Option<Arc<Ruling>>,
    pub is_warm: bool,
}

impl From<Run> for Observed {
    fn from(run: Run) -> Self {
        Self {
            run,
            files: Left::new(),
            ruling: None,
            is_warm: false,
        }
    }
}
