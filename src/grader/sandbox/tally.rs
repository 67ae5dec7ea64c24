//! How much work a command has had programs do.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::grader::text::teacher::counted;

#[derive(Clone, Copy)]
pub enum Work {
    Build,
    Run,
    Dialogue,
}

/// Clones share the counts.
#[derive(Clone, Default)]
pub struct Tally(Arc<[AtomicUsize; 3]>);

impl Tally {
    pub(super) fn add(&self, work: Work) {
        self.0[work as usize].fetch_add(1, Ordering::Relaxed);
    }

    pub fn of(&self, work: Work) -> usize {
        self.0[work as usize].load(Ordering::Relaxed)
    }
}

/// Tells a teacher where a command's time went.
impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let builds = counted(self.of(Work::Build), "build");
        let runs = counted(self.of(Work::Run), "run");
        match self.of(Work::Dialogue) {
            0 => write!(f, "It took {builds} and {runs}."),
            count => write!(
                f,
                "It took {builds}, {} and {runs}.",
                counted(count, "dialogue")
            ),
        }
    }
}
