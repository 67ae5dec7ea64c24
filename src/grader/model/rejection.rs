//! Why a submission cannot be graded. It ends as `bad-submission`.

use crate::grader::language::Language;

#[derive(Clone, Debug)]
pub enum Rejection {
    /// With the first few files that are there.
    NoProgram(Vec<String>),
    /// A file in a language that the exercise does not take, or an executable.
    NotAllowed {
        file: String,
        allowed: Vec<Language>,
    },
    /// Its only source has the name of a support file.
    OnlyTheTeachers(String),
    /// No file fits the exercise's globs. With the first few that are no other exercise's either.
    Missing(Vec<String>, Vec<String>),
    Ambiguous(String, String),
    /// The file that was tried on a guess and earned nothing, and another that may be the program.
    Doubtful(String, String),
    /// An archive of a kind that is not opened.
    ClosedArchive(String),
    BrokenZip(String),
    EscapingZip(String),
    /// With the extension of the language that the exercise defines.
    NoFileEndingIn(String),
    TooManyFiles(usize),
    /// The limit in MiB.
    TooLarge(u64),
    SourceTooLarge(String, u64),
    NotRunnable(String),
}

/// Refuses the submission unless `condition` holds.
pub fn require(condition: bool, rejection: impl FnOnce() -> Rejection) -> Result<(), Rejection> {
    if condition { Ok(()) } else { Err(rejection()) }
}
