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

/// Why a submission's files gave no program.
#[derive(Debug)]
pub enum Error {
    Rejected(Rejection),
    /// The machine, the exercise or the grader is at fault.
    Other(anyhow::Error),
}

pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    /// Passes on what is not the submission's fault.
    pub fn into_rejection(self) -> anyhow::Result<Rejection> {
        match self {
            Self::Rejected(rejection) => Ok(rejection),
            Self::Other(error) => Err(error),
        }
    }
}

impl From<Rejection> for Error {
    fn from(rejection: Rejection) -> Self {
        Self::Rejected(rejection)
    }
}

impl From<anyhow::Error> for Error {
    fn from(error: anyhow::Error) -> Self {
        Self::Other(error)
    }
}

/// Refuses the submission unless `condition` holds.
pub fn require(condition: bool, rejection: impl FnOnce() -> Rejection) -> Result<()> {
    condition.then_some(()).ok_or_else(|| rejection().into())
}

/// For a build that decides no grade by itself, where one that is refused is only a build less.
pub fn if_built<T>(built: Result<Option<T>>) -> anyhow::Result<Option<T>> {
    built.or_else(|error| error.into_rejection().map(|_| None))
}
