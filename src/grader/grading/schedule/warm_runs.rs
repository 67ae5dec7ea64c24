//! Checks a program's warm runs against a cold one before they cost it points.
//!
//! A server takes only programs that cannot tell a warm start from a cold one. This guards against a gap in that screening.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Mutex;

use crate::grader::model::{Case, Limits, Outcome, Result, until_deadline};
use crate::grader::runner::{Executor, Observed};
use crate::grader::workers::locked;

/// A hash of each warm run, by the name of its case.
#[derive(Default)]
pub struct WarmRuns(Mutex<HashMap<String, u64>>);

/// A program whose warm runs are noted. With nowhere to note them, it has none.
pub struct Noted<'a, E>(E, Option<&'a WarmRuns>);

impl WarmRuns {
    pub fn noting<E>(&self, program: E) -> Noted<'_, E> {
        Noted(program, Some(self))
    }

    pub fn forbidding<E>(program: E) -> Noted<'static, E> {
        Noted(program, None)
    }

    /// Runs the first of the `cases` that failed warm again, cold, and returns whether it went the same way.
    pub fn are_confirmed<'a, E: Executor>(
        &self,
        cases: impl Iterator<Item = (&'a Case, Outcome)>,
        start: impl FnOnce() -> Result<E>,
    ) -> Result<bool> {
        let hashes = locked(&self.0);
        let mut failed = cases.filter(|(_, outcome)| outcome.is_fault());
        let Some((case, &warm)) =
            failed.find_map(|(case, _)| Some((case, hashes.get(&case.name)?)))
        else {
            return Ok(true);
        };
        let cold = until_deadline(start().and_then(|mut own| own.run(case, case.limits())))?;
        Ok(cold.is_none_or(|cold| hash(&cold) == warm))
    }
}

fn hash(Observed { run, files, .. }: &Observed) -> u64 {
    let mut hasher = DefaultHasher::new();
    (run.end, &run.stdout, &run.stderr, files).hash(&mut hasher);
    hasher.finish()
}

impl<E: Executor> Executor for Noted<'_, E> {
    fn run(&mut self, case: &Case, limits: Limits) -> Result<Observed> {
        self.0.run(case, limits)
    }

    fn run_warm(&mut self, case: &Case, limits: Limits) -> Result<Option<Observed>> {
        let Some(WarmRuns(hashes)) = self.1 else {
            return Ok(None);
        };
        let observed = self.0.run_warm(case, limits)?;
        if let Some(observed) = &observed {
            // A later run under the same name is of the script as it was saved.
            let mut hashes = locked(hashes);
            hashes.entry(case.name.clone()).or_insert(hash(observed));
        }
        Ok(observed)
    }
}
