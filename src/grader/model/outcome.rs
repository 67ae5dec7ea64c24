//! How a case, a rule or a whole submission came out. The names are stable.

use serde::{Deserialize, Serialize};

/// How a case, a rule or a submission came out. The order is from worst to best, so the worst is the minimum.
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
    /// The case was not run. A submission never has this outcome: with no fault to report, there is no grade.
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
