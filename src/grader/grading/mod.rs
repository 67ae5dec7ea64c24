//! Grades a submission. [`check::Grader`] leads the work, in this order:
//!
//! 1. [`schedule`] hands out the cases, and the [`Judge`] gives each run an [`Outcome`].
//! 2. [`score`] turns the outcomes into each rule's points.
//! 3. [`explain`] and [`memory`] run failing cases again, to find the clearest [`evidence`].
//! 4. [`feedback`] puts that into words, in a report.

pub mod advice;
mod call;
pub mod check;
mod ending;
pub mod evidence;
pub mod explain;
mod faults;
pub mod feedback;
mod judge;
mod memory;
mod rebuilder;
pub mod schedule;
pub mod score;
pub mod settle;
mod subject;

pub use judge::{Failure, Judge, Trial};
