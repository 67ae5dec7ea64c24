//! The exit code that a case asks for, as its `NAME.status` says it.

use std::fmt;

use anyhow::{Context, Result};

use crate::grader::model::End;
use crate::grader::text;

const NONZERO: &str = "nonzero";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Status {
    Code(i32),
    /// Any failing exit code is right, as after a usage error.
    NonZero,
}

impl Status {
    pub const SUCCESS: Self = Self::Code(0);

    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let text = text::read(bytes);
        if text.trim().eq_ignore_ascii_case(NONZERO) {
            return Ok(Self::NonZero);
        }
        let code = text.trim().parse::<u8>().ok();
        code.map(|code| Self::Code(code.into()))
            .context("it must hold an exit code from 0 to 255, or the word nonzero")
    }

    /// Whether a run that ended in this way has the exit code that is asked for.
    pub fn accepts(self, end: End) -> bool {
        match self {
            Self::Code(code) => end == End::Exited(code),
            Self::NonZero => matches!(end, End::Exited(1..)),
        }
    }

    /// An example of an end that has this status.
    pub fn example(self) -> End {
        match self {
            Self::Code(code) => End::Exited(code),
            Self::NonZero => End::Exited(1),
        }
    }

    /// The contents of `NAME.status`. Success needs no such file.
    pub fn to_file(self) -> Option<Vec<u8>> {
        self.is_failure().then(|| format!("{self}\n").into())
    }

    pub fn is_failure(self) -> bool {
        self != Self::SUCCESS
    }
}

impl Default for Status {
    fn default() -> Self {
        Self::SUCCESS
    }
}

/// Writes it as `NAME.status` does.
impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Code(code) => code.fmt(f),
            Self::NonZero => f.write_str(NONZERO),
        }
    }
}
