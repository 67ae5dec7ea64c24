//! A person uses the program, and what they type is kept as a script.

use std::path::Path;
use std::time::Duration;

use super::revise::{Scope, Stdout, revise, seeded};
use super::{Changes, seen};
use crate::grader::model::{Case, Context, End, Limits, Result, bail, ensure};
use crate::grader::runner::Runner;
use crate::grader::runner::reference::AuthoringContext;
use crate::grader::sandbox::{Event, Until};
use crate::grader::text::teacher;

/// A program that asks again so often once its input has ended will never stop.
pub(super) const MOST_ENDS: usize = 20;
const CPU_OF_A_SITTING: Duration = Duration::from_secs(600);

/// What the person has done since they were last asked.
pub enum Typed {
    Nothing,
    Line(Vec<u8>),
    End,
}

/// What happened on the terminal.
pub struct Sitting {
    /// The lines that the person typed.
    pub script: Vec<u8>,
    /// All that the program printed, on stdout and on stderr.
    pub shown: Vec<u8>,
}

/// A person may use a program for far longer than a case takes.
pub(super) fn limits_of_a_sitting(case: &Case) -> Limits {
    let limits = case.limits();
    Limits {
        cpu: limits.cpu.max(CPU_OF_A_SITTING),
        ..limits
    }
}

/// Runs the program on a terminal. `person` is shown what it prints, and is told whether it waits.
pub fn sit(
    runner: &mut Runner,
    case: &Case,
    mut person: impl FnMut(&[u8], bool) -> Result<Typed>,
) -> Result<Sitting> {
    let (mut script, mut shown, mut ends) = (Vec::new(), Vec::new(), 0);
    let mut session = runner.session(case, limits_of_a_sitting(case))?;
    while ends <= MOST_ENDS {
        let (printed, is_running) = match session.next_event(Until::Prompt)? {
            Event::Paused(_, printed) => (printed, true),
            Event::Ended(run) => (run.stdout, false),
        };
        shown.extend(&printed);
        match person(&printed, is_running && ends == 0)? {
            _ if !is_running => break,
            Typed::Nothing if ends == 0 => {}
            Typed::Line(line) => {
                session.send(&line);
                script.extend(line);
            }
            // A pipe that has ended says so to every read, and a terminal only to one.
            Typed::Nothing | Typed::End => {
                session.close();
                ends += 1;
            }
        }
    }
    drop(session);
    runner.redact_paths(&mut shown, case);
    Ok(Sitting { script, shown })
}

/// Pipes in the script of the sitting, and returns the changes that make that run the case's only golden.
/// It fails unless the run ends by itself and prints what the person saw.
pub fn replay<'a>(
    context: &'a AuthoringContext,
    folder: &'a Path,
    sitting: &Sitting,
) -> Result<Changes<'a>> {
    let case = context
        .exercise
        .cases()
        .next()
        .context("the case is missing")?;
    let observed = context.oracle()?.observe_everything(&seeded(case))?;
    let run = &observed.run;
    let End::Exited(_) = run.end else {
        bail!("with that script piped in, the program {}", run.end);
    };
    ensure!(
        seen::is_the_same(&sitting.script, &sitting.shown, run, &case.comparison.masks),
        "with that script piped in, the program does not print what it just did on the terminal. It may draw \
         random numbers from a seed that cannot be fixed, print the time (list that under `masks`), or lose piped \
         lines, as Node's readline does (capture it as NAME.console). Piped, it prints:{}",
        teacher::quoted(&[&run.stdout[..], &run.stderr].concat())
    );
    let stdout = Stdout::All(vec![run.stdout.clone()]);
    let finding = revise(folder, case, observed, stdout, Scope::Everything)?;
    Ok(Changes::new(folder, vec![case], vec![finding]))
}
