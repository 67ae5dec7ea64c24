//! What grading finds against a submission, from which its feedback is written.

use std::sync::Arc;

use crate::grader::call::{CallFault, Value};
use crate::grader::compare::Difference;
use crate::grader::language::MemoryFault;
use crate::grader::language::uncaught::Crash;
use crate::grader::model::{End, Rejection, Run};
use crate::grader::runner::{Ruling, Screen};
use crate::grader::text::{Excerpt, Locale};

/// Why a submission earns nothing, whatever its cases say.
pub enum Obstacle {
    Rejected(Rejection),
    /// The compiler's run, and whether only `-Werror` made it fail.
    BuildFailed(Run, bool),
}

/// How the example of a mistake went when it was run again.
#[derive(Default)]
pub struct Replayed {
    pub screen: Option<Screen>,
    /// The reference's run of the same case, where the wording is free.
    pub expected_screen: Option<Screen>,
    /// What to say if the program's answer to this script is not always the same.
    pub variation: Option<Remark>,
}

/// A fixed sentence for the student, such as [`Locale::optimised`].
pub type Remark = fn(Locale) -> &'static str;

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
