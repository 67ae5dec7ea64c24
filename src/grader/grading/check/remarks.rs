//! What there is to say of a submission's source, beside the result of its cases.

use std::collections::BTreeMap;

use super::examination::Examination;
use crate::grader::grading::evidence::Obstacle;
use crate::grader::language::Habit;
use crate::grader::submission::Choice;
use crate::grader::text::{Locale, plain};

pub(super) fn on_source(choice: &Choice, found: &Examination, lang: Locale) -> Vec<String> {
    let mut remarks = Vec::new();
    if !choice.rivals.is_empty() {
        let rivals = plain::text(&choice.rivals.join(", "));
        remarks.push(lang.rivals(&plain::text(&choice.main.shown()), &rivals));
    }
    let (Some(language), Ok(main)) = (choice.main.language(), choice.main.read_text()) else {
        return remarks;
    };
    if found.obstacle.is_none() && (language.exit_code_mend)(&main).is_some() {
        remarks.push(lang.no_exit_code().into());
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
                habits
                    .entry(habit)
                    .or_insert_with(|| lang.habit(habit, &plain::text(name)));
            }
        }
    }
    remarks.extend(habits.into_values());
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
