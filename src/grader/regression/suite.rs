//! Runs both kinds of case, and gathers what differs into one list of changes.

use std::path::Path;

use super::changes::Changes;
use super::{revise, transcript};
use crate::grader::exercise::Exercise;
use crate::grader::model::Result;
use crate::grader::runner::reference::AuthoringContext;
use crate::grader::sandbox::Launcher;

/// Runs each case of `folder` once: those with `scripts` against their program, and then the `transcripts`.
pub fn test<'a>(
    folder: &'a Path,
    scripts: Option<AuthoringContext<'a>>,
    transcripts: Option<(&'a Exercise, &Launcher)>,
    jobs: usize,
) -> Result<Changes<'a>> {
    let (mut cases, mut findings) = (Vec::new(), Vec::new());
    if let Some(context) = &scripts {
        cases.extend(context.exercise.cases());
        findings.extend(revise::test(context, folder)?);
    }
    if let Some((exercise, launcher)) = transcripts {
        cases.extend(exercise.cases());
        findings.extend(transcript::test(exercise, launcher, jobs)?);
    }
    let mut changes = Changes::new(folder, cases, findings);
    if let Some(context) = &scripts {
        changes.place_answers(context)?;
    }
    Ok(changes)
}
