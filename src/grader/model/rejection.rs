//! Why a submission cannot be graded. It ends as `bad-submission`.

use crate::grader::language::Language;

#[derive(Clone, Debug)]
pub enum Rejection {
    /// The submission holds no program. These are the first few files that it does hold.
    NoProgram(Vec<String>),
    /// A file in a language that the exercise does not take, or an executable.
    NotAllowed {
        file: String,
        allowed: Vec<Language>,
    },
    /// The only source has the name of a support file, which takes its place.
    OnlyTheTeachers(String),
    /// No file fits the exercise's globs. It has the globs, and the first few files that fit no exercise.
    Missing(Vec<String>, Vec<String>),
    Ambiguous(String, String),
    /// The file that was tried on a guess and earned nothing, and another that may be the program.
    Doubtful(String, String),
    /// An archive of a kind that is not opened.
    ClosedArchive(String),
    BrokenZip(String),
    EscapingZip(String),
    /// No file has this extension, which is that of the language that the exercise defines.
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
