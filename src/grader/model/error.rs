//! The error of any step that runs a program. Its variant says who is at fault, and so what happens next.
//!
//! Code that only reads or parses uses `anyhow`, whose errors turn into these at a `?`.

use std::{fmt, io};

use super::Rejection;

pub enum Error {
    /// The student handed in nothing that can be run. This is the only error that becomes a grade.
    Submission(Rejection),
    /// Something that the teacher wrote is wrong: the exercise, its reference or the command line.
    Exercise(anyhow::Error),
    /// A tool is missing, the disk is full, or the system refused something.
    Machine(anyhow::Error),
    Stopped(Stopped),
}

/// Why work was dropped halfway. It travels up as an error, so that processes and folders are cleaned up on the way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stopped {
    /// A signal such as Ctrl-C, with its number.
    Signal(i32),
    /// The time of `--deadline` is up.
    Deadline,
}

pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    /// Returns the rejection if the submission is at fault, and passes any other error on.
    pub fn into_rejection(self) -> Result<Rejection> {
        match self {
            Self::Submission(rejection) => Ok(rejection),
            other => Err(other),
        }
    }

    /// Puts a place or a step before the message. A rejection is worded for the student, and gets none.
    pub fn context(self, context: impl fmt::Display) -> Self {
        match self {
            Self::Exercise(error) => Self::Exercise(error.context(context.to_string())),
            Self::Machine(error) => Self::Machine(error.context(context.to_string())),
            other => other,
        }
    }

    /// Converts an error from building or running the teacher's own program, which is no student's fault.
    pub fn for_teacher(self) -> Self {
        match self {
            Self::Submission(_) => Self::Exercise(anyhow::anyhow!("{self}")),
            other => other,
        }
    }
}

/// Returns `None` if the deadline cut `step` short, so that the caller can go on with what it had found.
pub fn until_deadline<T>(step: Result<T>) -> Result<Option<T>> {
    match step {
        Err(Error::Stopped(Stopped::Deadline)) => Ok(None),
        result => result.map(Some),
    }
}

/// An error that comes from the operating system is the machine's. Any other is about the teacher's files.
impl<E: Into<anyhow::Error>> From<E> for Error {
    fn from(error: E) -> Self {
        let error = error.into();
        if error.root_cause().is::<io::Error>() {
            Self::Machine(error)
        } else {
            Self::Exercise(error)
        }
    }
}

impl From<Rejection> for Error {
    fn from(rejection: Rejection) -> Self {
        Self::Submission(rejection)
    }
}

impl From<Stopped> for Error {
    fn from(stopped: Stopped) -> Self {
        Self::Stopped(stopped)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Submission(rejection) => f.write_str(&rejection.en),
            Self::Exercise(error) | Self::Machine(error) => write!(f, "{error:#}"),
            Self::Stopped(Stopped::Signal(_)) => f.write_str("interrupted"),
            Self::Stopped(Stopped::Deadline) => {
                f.write_str("the deadline came before the score was known; raise --deadline")
            }
        }
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Puts a place or a step before an error's message, as `anyhow::Context` does, and keeps who is at fault.
pub trait Context<T>: Sized {
    fn with_context<C: fmt::Display>(self, context: impl FnOnce() -> C) -> Result<T>;

    fn context(self, context: impl fmt::Display) -> Result<T> {
        self.with_context(|| context)
    }
}

impl<T, E: Into<Error>> Context<T> for Result<T, E> {
    fn with_context<C: fmt::Display>(self, context: impl FnOnce() -> C) -> Result<T> {
        self.map_err(|error| error.into().context(context()))
    }
}

impl<T> Context<T> for Option<T> {
    fn with_context<C: fmt::Display>(self, context: impl FnOnce() -> C) -> Result<T> {
        self.ok_or_else(|| Error::Exercise(anyhow::anyhow!("{}", context())))
    }
}

/// Returns early with a formatted error: the machine's in `bail!(Machine, "…")`, and the exercise's in `bail!("…")`.
macro_rules! bail {
    (Machine, $($message:tt)+) => {
        return Err(crate::grader::model::Error::Machine(anyhow::anyhow!($($message)+)))
    };
    ($($message:tt)+) => {
        return Err(crate::grader::model::Error::Exercise(anyhow::anyhow!($($message)+)))
    };
}

/// Calls `bail!` with the remaining arguments unless the first one is true.
macro_rules! ensure {
    ($holds:expr, $($message:tt)+) => {
        if !$holds {
            crate::grader::model::bail!($($message)+)
        }
    };
}

pub(in crate::grader) use bail;
pub(in crate::grader) use ensure;
