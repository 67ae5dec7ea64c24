//! What grading finds against a submission, before any of it is put into words.

use std::sync::Arc;

use crate::grader::call::{CallFault, Value};
use crate::grader::compare::Difference;
use crate::grader::language::MemoryFault;
use crate::grader::language::uncaught::Crash;
use crate::grader::model::{Case, End, Outcome, Rejection, Run};
use crate::grader::runner::{Ruling, Screen};
use crate::grader::text::Excerpt;

/// Why a submission earns nothing, whatever its cases say.
pub enum Obstacle {
    Rejected(Rejection),
    /// The compiler's run, and whether only `-Werror` made it fail.
    BuildFailed(Run, bool),
}

/// What shows that a rule is broken.
pub enum Example {
    Own {
        case: Box<Case>,
        evidence: Box<Evidence>,
        screen: Option<Screen>,
        /// The reference's run of the same case, where the wording is free.
        expected_screen: Option<Screen>,
        variation: Option<Variation>,
    },
    /// The example of this earlier rule shows the same mistake.
    SameAs(usize),
}

/// How a program's answer to one script is not always the same.
#[derive(Clone, Copy)]
pub enum Variation {
    BetweenRuns,
    OnATerminal,
}

/// What `--probes` found.
pub enum Advice {
    /// The program fails a probe, which is given by its index in `exercise.toml`.
    Probe {
        number: usize,
        script: Vec<u8>,
        outcome: Outcome,
    },
    /// The first case that comes out differently at `-O2`.
    ChangesWhenOptimised(String),
}

/// What a search for faults in the use of memory found.
pub struct MemoryFaults {
    pub faults: Vec<MemoryFault>,
    /// The script of the case that shows them, unless that is hidden or an interactor's.
    pub script: Option<Vec<u8>>,
}

/// One failed run, cut down to what explains it.
#[derive(Clone)]
pub struct Evidence {
    pub fault: Fault,
    pub expected: Excerpt,
    /// `expected` is the golden itself, and not only its phrases.
    pub expects_all_text: bool,
    /// The golden is a regular expression, and `expected` is its fixed text.
    pub is_outline: bool,
    pub stdout: Excerpt,
    pub stderr: Excerpt,
    /// The uncaught error that the whole of stderr reports.
    pub crash: Option<Crash>,
    pub ruling: Option<Arc<Ruling>>,
}

#[derive(Clone)]
pub enum Fault {
    Ended(End),
    Differs(Stream, Difference),
    MissingFile(String),
    AsksNothing,
    Call(Box<CallTrouble>),
    /// The case's checker rejected the output.
    Rejected,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Stream {
    Stdout,
    Stderr,
    File(String),
}

/// What is wrong with a call, beside the text that it prints.
#[derive(Clone)]
pub enum CallTrouble {
    Result(CallFault),
    /// The function prints, and returns nothing where it should return this.
    PrintsInstead(Value),
    /// The function returns this, and prints nothing where it should print.
    ReturnsInstead(Value),
    /// The result is right, and the function also prints, which the reference's does not.
    AlsoPrints,
    /// The function ends the whole program.
    Exits,
}
