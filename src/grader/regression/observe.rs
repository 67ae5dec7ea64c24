//! Runs each case once, and sets what the program did against its goldens.

use std::path::Path;

use super::Changes;
use super::revise::{Behaviour, Revisions};
use super::revision::Finding;
use crate::grader::model::{Case, Context, End, Result};
use crate::grader::runner::reference::{AuthoringContext, Flaw, Oracle};

/// What is set against the case's files.
#[derive(Clone, Copy, PartialEq)]
pub enum Scope {
    /// Stdout, the exit code, and the stderr and files that already have a golden.
    Listed,
    Everything,
}

/// All that differs in one run of each case.
pub fn test<'a>(context: &AuthoringContext<'a>, folder: &'a Path) -> Result<Changes<'a>> {
    let cases = Vec::from_iter(context.exercise.cases());
    let findings = context.each(&cases, |oracle, &case| {
        let mut try_with = |script: &Case| try_once(oracle, script, folder);
        let mut finding = || {
            let finding = try_with(case)?;
            let Some(as_saved) = case.as_saved().filter(|_| finding.size() > 0) else {
                return Ok(finding);
            };
            let other = try_with(&as_saved)?;
            Result::<_>::Ok(std::cmp::min_by_key(finding, other, Finding::size))
        };
        finding().with_context(|| format!("case {}", case.name))
    })?;
    Ok(Changes::new(folder, cases, findings))
}

fn try_once(oracle: &mut Oracle, case: &Case, folder: &Path) -> Result<Finding> {
    let run = oracle.observe(case)?.run;
    let End::Exited(status) = run.end else {
        return Ok(Finding::Broken(Flaw::Ended(run.end, run.stderr)));
    };
    let behaviour = Behaviour {
        status,
        stderr: run.stderr,
        files: oracle.left(case)?,
    };
    let mut revisions = Revisions::new(folder, case);
    revisions.add_nearest_golden(run.stdout);
    revisions.add(behaviour, Scope::Everything)?;
    Ok(revisions.finish())
}
