//! What there is to say of a submission's source, beside the result of its cases.

use std::collections::BTreeMap;

use super::examination::Examination;
use crate::grader::grading::evidence::{Obstacle, Remark};
use crate::grader::language::Habit;
use crate::grader::submission::Choice;

pub(super) fn on_source(choice: &Choice, found: &Examination) -> Vec<Remark> {
    let mut remarks = Vec::new();
    if !choice.rivals.is_empty() {
        remarks.push(Remark::Rivals(choice.main.shown(), choice.rivals.clone()));
    }
    let (Some(language), Ok(main)) = (choice.main.language(), choice.main.read_text()) else {
        return remarks;
    };
    if found.obstacle.is_none() && (language.exit_code_mend)(&main).is_some() {
        remarks.push(Remark::NoExitCode);
    }
    let has_failed = found.attempt.results.has_fault();
    if found.obstacle.is_none() && !has_failed {
        return remarks;
    }
    // A missing header or function is named in an error. A dropped input leaves no such trace.
    let errors = errors(found);
    let shows = |habit, name: &str| match habit {
        Habit::DiscardsInput if has_failed => true,
        Habit::DiscardsInput => name
            .split('(')
            .next()
            .is_some_and(|call| errors.contains(call)),
        Habit::UsesConsole | Habit::UsesWindows => errors.contains(name),
    };
    let mut habits = BTreeMap::new();
    for text in choice.code().flat_map(|entry| entry.read_text()) {
        for (habit, name) in (language.habits)(&text) {
            if shows(habit, name) {
                habits.entry(habit).or_insert_with(|| name.to_owned());
            }
        }
    }
    remarks.extend(
        habits
            .into_iter()
            .map(|(habit, name)| Remark::Habit(habit, name)),
    );
    remarks
}

/// What the compiler said, and what the program said on standard error.
fn errors(found: &Examination) -> String {
    let mut errors = match &found.obstacle {
        Some(Obstacle::BuildFailed(run, _)) => run.log(),
        _ => String::new(),
    };
    let trials = found
        .attempt
        .results
        .failures
        .values()
        .map(|failure| &failure.trial);
    for evidence in trials.flat_map(|trial| &trial.fault) {
        errors += &String::from_utf8_lossy(&evidence.stderr.text);
    }
    errors
}
