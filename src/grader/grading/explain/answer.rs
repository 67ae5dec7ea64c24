//! Boils a failing run down to its answer, so that the runs of different students can be compared.

use crate::grader::call::{CallFault, CallResult};
use crate::grader::digest::Digest;
use crate::grader::grading::Trial;
use crate::grader::grading::evidence::CallTrouble;
use crate::grader::grading::evidence::{Fault, Stream};
use crate::grader::model::WrongAnswer;
use crate::grader::text::plain;

/// So many characters of what a program says are kept.
const LONGEST: usize = 120;
/// Hexadecimal digits in a key.
const KEY: usize = 12;

/// What the program did wrong in `trial`, or `None` if it passed.
pub fn wrong_answer(trial: &Trial) -> Option<WrongAnswer> {
    let evidence = trial.fault.as_ref()?;
    let (mut key, mut says, mut doubts) = (Digest::default(), Vec::new(), Vec::new());
    key.add(trial.outcome.code());
    match &evidence.fault {
        Fault::Differs(stream, difference) => {
            key.add(match stream {
                Stream::Stdout => "stdout",
                Stream::Stderr => "stderr",
                Stream::File(name) => name,
            });
            key.add(difference.expected.offset.to_string());
            says = difference.actual.line_text();
            if let Some(told) = &difference.told {
                doubts.clone_from(&told.doubts);
                key.add(&told.gist);
            } else {
                key.add(difference.actual.after.trim_ascii().to_ascii_lowercase());
            }
            // Each wording that is in doubt needs a ruling of its own.
            for doubt in doubts.iter().filter(|doubt| !doubt.is_nearly) {
                key.add(&doubt.says);
            }
        }
        Fault::Ended(_) if trial.outcome.is_limit() => {}
        Fault::Ended(end) => {
            let error = evidence.crash.as_ref().map_or("", |crash| &crash.error);
            // The rest of `NameError: name 'total' is not defined` has the student's own names.
            key.add(format!("{end:?}"))
                .add(error.split(':').next().unwrap_or(error));
            says = error.into();
        }
        Fault::MissingFile(name) => {
            key.add(name);
        }
        Fault::Rejected => {
            says.clone_from(&evidence.stdout.text);
            key.add(says.trim_ascii());
        }
        Fault::Call(trouble) => {
            let (kind, said) = match &**trouble {
                CallTrouble::Result(CallFault::Ends(_, ending)) => {
                    ("ends", CallResult::from(ending.clone()).to_string())
                }
                CallTrouble::Result(CallFault::Brackets(_, own) | CallFault::Leaves(_, _, own))
                | CallTrouble::ReturnsInstead(own) => ("value", format!("{own:#}")),
                CallTrouble::PrintsInstead(_) | CallTrouble::AlsoPrints => {
                    ("prints", String::new())
                }
                CallTrouble::Exits => ("exits", String::new()),
            };
            // A header has the student's own names for its parameters.
            key.add(kind).add(if said.starts_with("takes") {
                "takes"
            } else {
                &said
            });
            says = if said.is_empty() {
                evidence.stdout.text.clone()
            } else {
                said.into()
            };
        }
        Fault::AsksNothing => {}
    }
    let says = String::from_utf8_lossy(says.trim_ascii());
    Some(WrongAnswer {
        key: key.finish()[..KEY].into(),
        says: plain::text(&says.chars().take(LONGEST).collect::<String>()),
        doubts,
    })
}
