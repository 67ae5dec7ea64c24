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
    /// Nothing was found for an exercise of a sheet. It has the first few files that are of no exercise.
    Missing(Naming, Vec<String>),
    /// The exercise's code in this file is commented out.
    CommentedOut(String),
    /// A notebook that is not valid from this line on.
    BrokenNotebook(String, usize),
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

/// What an exercise could be called, so that it is found.
#[derive(Clone, Debug)]
pub struct Naming {
    pub file: String,
    /// The number for a heading, where one file may hold the whole sheet.
    pub heading: Option<u32>,
}

/// Refuses the submission unless `condition` holds.
pub fn require(condition: bool, rejection: impl FnOnce() -> Rejection) -> Result<(), Rejection> {
    if condition { Ok(()) } else { Err(rejection()) }
}
