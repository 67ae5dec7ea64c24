//! What makes a run of the reference unfit to be the standard that students are held to.

use std::fmt;

use crate::grader::language::reports_uncaught_error;
use crate::grader::model::{End, Run, Status};
use crate::grader::runner::Ruling;
use crate::grader::text::teacher;

#[derive(Clone)]
pub enum Flaw {
    /// The reference crashed or hit a limit. This has its end and its stderr.
    Ended(End, Vec<u8>),
    Varies,
    /// The reference tripped a sanitizer, whose report this is.
    Unsafe(Vec<u8>),
    /// The exercise's own checker rejected the reference, with these messages.
    Rejected(Vec<u8>),
}

impl Flaw {
    /// The exit code of a run that ended well. A code other than 0 may be the program's answer, unless it
    /// came with no output or with an uncaught error; then only the `expected` one is.
    pub fn exit_code(run: &Run, expected: Status) -> Result<i32, Self> {
        let has_failed = || run.stdout.is_empty() || reports_uncaught_error(&run.stderr);
        match run.end {
            End::Exited(code) if expected.accepts(run.end) || code == 0 || !has_failed() => {
                Ok(code)
            }
            end => Err(Self::Ended(end, run.stderr.clone())),
        }
    }

    pub fn of_ruling(ruling: &Ruling) -> Option<Self> {
        let said = || [&ruling.for_student[..], &ruling.for_teacher].concat();
        (!ruling.accepts).then(|| Self::Rejected(said()))
    }

    /// Whether the two are the same kind of trouble.
    pub fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Ended(end, _), Self::Ended(other, _)) => end == other,
            _ => std::mem::discriminant(self) == std::mem::discriminant(other),
        }
    }

    /// Finding it takes a wait for a time limit.
    pub fn is_slow_to_see(&self) -> bool {
        matches!(self, Self::Ended(End::CpuLimit | End::WallLimit, _))
    }

    /// What the program or the sanitizer said, on lines of its own.
    pub fn details(&self) -> String {
        match self {
            Self::Ended(_, said) | Self::Unsafe(said) | Self::Rejected(said) => {
                teacher::quoted(said)
            }
            Self::Varies => String::new(),
        }
    }
}

/// Words the flaw to follow "the reference", as in "the reference trips a sanitizer".
impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Ended(end, _) => end.fmt(f),
            Self::Varies => f.write_str("varies from one run to another"),
            Self::Rejected(_) => f.write_str("is rejected by the checker or the interactor"),
            Self::Unsafe(_) => f.write_str("trips a sanitizer"),
        }
    }
}
