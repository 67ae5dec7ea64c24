//! The types that every part of the grader shares. Nothing here touches a file or a process.
//!
//! A [`Case`] gives a program an [`Input`] under [`Limits`], and the program answers with a [`Run`]. Judging that
//! run gives an [`Outcome`]. Cases are scored in [`Rule`]s, and the result of a submission is a [`Report`].

mod case;
mod checker;
mod error;
mod files;
mod input;
mod limits;
mod outcome;
mod rejection;
pub mod report;
mod rule;
mod run;
mod status;

pub use case::{CALL_RESULT, Case, EntryPoint};
pub use checker::{Checker, CheckerKind};
pub use error::{Context, Error, Result, Stopped, until_deadline};
pub(super) use error::{bail, ensure};
pub use files::Files;
pub use input::Input;
pub use limits::LimitSettings;
pub use outcome::Outcome;
pub(super) use rejection::rejection;
pub use rejection::{Rejection, require};
pub use report::{CaseResult, Report, RuleResult, WrongAnswer};
pub use rule::{Credit, Rule, RuleKind};
pub use run::{End, Limits, Run, Time};
pub use status::Status;
