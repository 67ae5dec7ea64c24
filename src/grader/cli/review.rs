//! `cotejo review`.

use std::collections::BTreeSet;
use std::process::ExitCode;

use super::keyboard::Keyboard;
use super::suite::{self, OwnRun, Suite};
use crate::grader::cli::terminal::{print, verdict};
use crate::grader::disk::Batch;
use crate::grader::exercise::Manifest;
use crate::grader::model::Result;
use crate::grader::regression::{Changes, show};
use crate::grader::runner::reference::questions;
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
        let cases = self.suite.load_exact(&self.run, stop.clone(), warnings)?;
        let changes = cases.test()?;
        if changes.all.is_empty() {
            print(&show::all(&changes, suite::paint()))?;
            return Ok(ExitCode::SUCCESS);
        }
        // However the questions end, the answers that were given count.
        let mut accepted = BTreeSet::new();
        let asked = ask(&changes, &mut Keyboard::new(&stop), &mut accepted);
        let mut batch = Batch::new(&cases.folder);
        changes.stage(|number| accepted.contains(&number), &mut batch)?;
        let scripts = cases.scripts.as_ref().filter(|_| !accepted.is_empty());
        let questions = scripts.map(|context| questions::stage(context, &mut batch));
        let (_, totals) = suite::describe(&batch);
        Manifest::follow(&mut batch)?;
        batch.commit()?;
        questions.transpose()?;
        let all = counted(changes.all.len(), "change");
        print(&format!(
            "Accepted {} of {all}. Files: {totals}.\n",
            accepted.len()
        ))?;
        asked?;
        Ok(verdict(accepted.len() == changes.all.len()))
    }
}

fn ask(changes: &Changes, keyboard: &mut Keyboard, accepted: &mut BTreeSet<usize>) -> Result<()> {
    for (number, change) in changes.all.iter().enumerate() {
        print(&show::one(changes, number, suite::paint()))?;
        if !change.can_be_accepted() {
            print("No golden can ask for that.\n\n")?;
            continue;
        }
        let Some(is_accepted) = keyboard.yes_or_no("Accept?")? else {
            break;
        };
        accepted.extend(is_accepted.then_some(number));
        print("\n")?;
    }
    Ok(())
}
