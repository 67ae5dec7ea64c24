//! Why a submission cannot be graded. It travels as an error, and ends as `bad-submission`.

use std::fmt;

use super::Language;

#[derive(Clone, Debug)]
pub enum Rejection {
    /// With the first few files that are there.
    NoProgram(Vec<String>),
    /// A file in a language that the exercise does not take, or an executable.
    NotAllowed {
        file: String,
        allowed: Vec<Language>,
    },
    Ambiguous(String, String),
    BrokenZip(String),
    EscapingZip(String),
    TooManyFiles(usize),
    /// The limit in MiB.
    TooLarge(u64),
    SourceTooLarge(String, u64),
    Unreadable(String, String),
    NotRunnable(String),
}

impl fmt::Display for Rejection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use crate::grader::feedback::Lang;
        f.write_str(&Lang::En.rejection(self))
    }
}

impl std::error::Error for Rejection {}
