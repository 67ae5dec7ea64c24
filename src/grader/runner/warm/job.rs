//! What a server is asked, and what comes of it, in any language.

use crate::grader::model::{Case, CheckerKind, Limits, Run};
use crate::grader::sandbox::{Program, WarmJob, WarmReply};

/// A longer script would not lie whole in its pipe when the program starts.
pub const SCRIPT_LIMIT: usize = 60 << 10;

/// All that a warm run is given.
#[derive(Clone)]
pub struct Plain {
    pub script: Vec<u8>,
    /// The case's random seed, in decimal.
    pub orders: String,
}

impl Plain {
    /// Returns `None` if `case` needs more than a script, stdout and an exit code.
    pub fn of(case: &Case, program: &Program) -> Option<Self> {
        // Only the server of a graded program takes a seed.
        let is_plain = case.input.is_only_a_script()
            && case.input.stdin.len() <= SCRIPT_LIMIT
            && (program.is_graded || case.input.stored_seed.is_none())
            && case.after.is_empty()
            && case.stderr.is_none()
            && case.checker_with(CheckerKind::Interactor).is_none();
        is_plain.then(|| Self {
            script: case.input.stdin.clone(),
            orders: case.input.seed().to_string(),
        })
    }
}

/// What came of offering a case to a server.
pub enum Answer {
    Ran(Run),
    /// This case must run cold.
    Cold,
    /// The server has ended, for this reason. Another may be started.
    Lost(String),
    /// Every case of this program must run cold, for this reason.
    Never(String),
}

impl From<WarmReply> for Answer {
    fn from(reply: WarmReply) -> Self {
        match reply {
            WarmReply::Ready(run) => run.map_or(Self::Cold, Self::Ran),
            WarmReply::Lost(reason) => Self::Lost(reason),
        }
    }
}

/// A job may use half the memory, its server's included, and make the server grow by `growth` bytes.
pub fn job(orders: String, input: Vec<u8>, limits: Limits, growth: u64) -> WarmJob {
    let memory = limits.memory / 2;
    WarmJob {
        input,
        orders,
        limits: Limits { memory, ..limits },
        growth,
    }
}

/// Whether a server has repeated a `cold` run, byte for byte.
pub fn is_alike(reply: &WarmReply, cold: &Run) -> bool {
    let WarmReply::Ready(Some(warm)) = reply else {
        return false;
    };
    (warm.end, &warm.stdout, &warm.stderr) == (cold.end, &cold.stdout, &cold.stderr)
}
