//! `cotejo review`.

use std::collections::BTreeSet;
use std::process::ExitCode;

use super::keyboard::Keyboard;
use super::suite::{self, OwnRun, Suite};
use crate::grader::compare::Mode;
use crate::grader::disk::Batch;
use crate::grader::model::Result;
use crate::grader::regression::{self, Changes, show};
use crate::grader::runner::reference::{Manifest, questions};
use crate::grader::sandbox::Stop;
use crate::grader::text::teacher::counted;
use crate::grader::warnings::Warnings;

/// Accept or refuse each change that `test` shows, and write those accepted
#[derive(clap::Args)]
pub struct Review {
    #[command(flatten)]
    suite: Suite,
    #[command(flatten)]
    run: OwnRun,
}

impl Review {
    pub fn run(self, stop: Stop, warnings: &Warnings) -> Result<ExitCode> {
        let (options, jobs) = (self.run.options(), self.run.jobs());
        self.suite.with_context(
            &options,
            Some(Mode::Exact),
            jobs,
            stop.clone(),
            warnings,
            |context| {
                let changes = regression::test(context, &self.suite.folder)?;
                if changes.all.is_empty() {
                    super::print(&show::all(&changes, suite::paint()))?;
                    return Ok(ExitCode::SUCCESS);
                }
                // However the questions end, the answers that were given count.
                let mut accepted = BTreeSet::new();
                let asked = ask(&changes, &mut Keyboard::new(&stop), &mut accepted);
                let mut batch = Batch::new(&self.suite.folder);
                let goldens = changes.stage(|number| accepted.contains(&number), &mut batch)?;
                let questions = if goldens.is_empty() {
                    Ok(Default::default())
                } else {
                    questions::stage(context, &mut batch, None)
                };
                Manifest::follow(&mut batch)?;
                batch.commit()?;
                let questions = questions?;
                let (_, totals) = suite::written(&[goldens, suite::effects(&questions)].concat());
                let all = counted(changes.all.len(), "change");
                super::print(&format!(
                    "Accepted {} of {all}. Files: {totals}.\n",
                    accepted.len()
                ))?;
                asked?;
                Ok(match accepted.len() == changes.all.len() {
                    true => ExitCode::SUCCESS,
                    false => ExitCode::from(super::SUBMISSION_AT_FAULT),
                })
            },
        )
    }
}

fn ask(changes: &Changes, keyboard: &mut Keyboard, accepted: &mut BTreeSet<usize>) -> Result<()> {
    for (number, change) in changes.all.iter().enumerate() {
        super::print(&show::one(changes, number, suite::paint()))?;
        if !change.can_be_accepted() {
            super::print("No golden can ask for that.\n\n")?;
            continue;
        }
        let Some(is_accepted) = keyboard.yes_or_no("Accept?")? else {
            break;
        };
        accepted.extend(is_accepted.then_some(number));
        super::print("\n")?;
    }
    Ok(())
}
