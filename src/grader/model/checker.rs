//! A program of the teacher's that decides a case, in place of a comparison with its golden.

use std::fmt;

#[derive(Clone, Copy, PartialEq)]
pub enum CheckerKind {
    /// A checker, which reads the program's whole output.
    Output,
    /// An interactor, which talks to the program. The program never sees the script.
    Interactor,
}

pub struct Checker {
    pub kind: CheckerKind,
    /// A file or a folder of the exercise.
    pub path: String,
    /// The case's `checker_args`, which follow the three arguments of the protocol.
    pub arguments: Vec<String>,
}

impl fmt::Display for Checker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kind {
            CheckerKind::Output => write!(f, "checker {}", self.path),
            CheckerKind::Interactor => write!(f, "interactor {}", self.path),
        }
    }
}
