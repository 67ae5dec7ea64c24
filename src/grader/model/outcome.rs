//! How a case, a rule or a whole submission came out. The names are stable.

use serde::{Deserialize, Serialize};

/// From worst to best, so that the worst of several is their minimum.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome {
    BadSubmission,
    BuildFailed,
    WrongAnswer,
    Crashed,
    OutputLimit,
    MemoryLimit,
    TimeLimit,
    Wording,
    /// Not run. It is never a submission's outcome: with no fault to report, there is no grade.
    Skipped,
    Passed,
}

impl Outcome {
    /// The name in reports.
    pub fn code(self) -> &'static str {
        match self {
            Self::BadSubmission => "bad-submission",
            Self::BuildFailed => "build-failed",
            Self::WrongAnswer => "wrong-answer",
            Self::Crashed => "crashed",
            Self::OutputLimit => "output-limit",
            Self::MemoryLimit => "memory-limit",
            Self::TimeLimit => "time-limit",
            Self::Wording => "wording",
            Self::Skipped => "skipped",
            Self::Passed => "passed",
        }
    }

    /// The program had to be stopped.
    pub fn is_limit(self) -> bool {
        matches!(
            self,
            Self::OutputLimit | Self::MemoryLimit | Self::TimeLimit
        )
    }

    /// The result is right, though its wording may not be.
    pub fn is_right(self) -> bool {
        matches!(self, Self::Passed | Self::Wording)
    }

    /// The program was seen to do something wrong.
    pub fn is_fault(self) -> bool {
        self <= Self::Wording
    }
}
