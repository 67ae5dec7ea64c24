//! What makes a run of the reference unfit to be the standard that students are held to.

use std::fmt;

use crate::grader::call::{CallResult, Ending};
use crate::grader::language::reports_uncaught_error;
use crate::grader::model::{End, Run, Status};
use crate::grader::model::{Files, Input};
use crate::grader::runner::Ruling;
use crate::grader::text::plain;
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
    /// A call did not end in a way that students can be held to. This has how it did, and its stderr.
    Call(String, Vec<u8>),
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

    /// What is wrong with the `result` of a call, if `input` is one. An error is a result only if the reference's `source`
    /// raises it by name: any other is an accident, such as dividing by the length of an empty list.
    pub fn of_call(
        input: &Input,
        result: Option<&Vec<u8>>,
        run: &Run,
        source: &Files,
    ) -> Option<Self> {
        let function = input.call()?.function;
        let names = |word: &str| {
            source
                .contents
                .values()
                .any(|text| memchr::memmem::find(text, word.as_bytes()).is_some())
        };
        let result = result.and_then(|text| CallResult::parse(&String::from_utf8_lossy(text)).ok());
        let trouble = match result.map(|result| result.ending) {
            Some(Ending::Returns(_) | Ending::Nothing) => return None,
            Some(Ending::Raises(class))
                if names(&class) || (class == "exception" && names("throw")) =>
            {
                return None;
            }
            Some(Ending::Raises(class)) => {
                format!("raises {class}, which its source does not name,")
            }
            Some(Ending::AsksForInput) => "asks for input, of which a call has none,".into(),
            Some(Ending::Missing(_)) => format!("has no function {function}"),
            Some(Ending::Takes(header)) => format!(
                "cannot be called, as `{header}` takes other arguments or has a type that is no number, boolean, character, text or list \
    (for such a type, write a driver of your own: see docs/guide/functions.md),"
            ),
            None => "exits inside the function".into(),
        };
        Some(Self::Call(plain::text(&trouble), run.stderr.clone()))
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
            Self::Ended(_, said)
            | Self::Unsafe(said)
            | Self::Rejected(said)
            | Self::Call(_, said) => teacher::quoted(said),
            Self::Varies => String::new(),
        }
    }
}

/// Words the flaw to follow "the reference", as in "the reference trips a sanitizer".
impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Ended(end, _) => end.fmt(f),
            Self::Call(trouble, _) => f.write_str(trouble),
            Self::Varies => f.write_str("varies from one run to another"),
            Self::Rejected(_) => f.write_str("is rejected by the checker or the interactor"),
            Self::Unsafe(_) => f.write_str("trips a sanitizer"),
        }
    }
}
