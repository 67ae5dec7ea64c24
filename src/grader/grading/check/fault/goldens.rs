//! Tries the reference on the exercise's own cases, so that nobody loses points to a golden that is out of date
//! or to a package that the machine lacks. An error here means that there is no grade.

use crate::grader::exercise::Exercise;
use crate::grader::grading::Trial;
use crate::grader::grading::advice::KeysToTry;
use crate::grader::grading::check::reference_cache::{ReferenceCache, headline};
use crate::grader::grading::check::second_try::{self, SecondTry};
use crate::grader::grading::evidence::Fault;
use crate::grader::grading::rebuilder::Rebuilder;
use crate::grader::grading::schedule::Results;
use crate::grader::grading::subject::{Attempt, Subject};
use crate::grader::language::uncaught::Uncaught;
use crate::grader::model::{
    Case, Credit, Error, Outcome, Result, Rule, RuleKind, Stopped, bail, until_deadline,
};
use crate::grader::runner::reference;
use crate::grader::runner::reference::Reference;
use crate::grader::text::{plain, teacher};

/// Who reads the error. In a bundle it is the student, who must not see the reference's code or output.
#[derive(Clone, Copy, PartialEq)]
pub enum Audience {
    Teacher,
    Anyone,
}

/// Tries the reference on the worst failing case of each rule. One failure decides a rule's score, so if the
/// reference passes that case, the score stands whatever the other goldens say. Under `credit = "cases"`
/// each failure costs points, so each is tried.
pub fn check_failing(
    subject: &Subject,
    reference: &ReferenceCache,
    results: &Results,
) -> Result<()> {
    let (mut outcomes, mut doubtful) = (results.outcomes.iter(), Vec::new());
    for rule in subject.rules {
        let cases = rule.cases().iter().zip(outcomes.by_ref());
        let failing = cases.filter(|(_, outcome)| outcome.is_fault());
        match rule.credit {
            Credit::All => doubtful.extend(
                failing
                    .min_by_key(|&(case, outcome)| (outcome, case.input.by_size()))
                    .map(|(case, _)| case.clone()),
            ),
            Credit::Cases => doubtful.extend(failing.map(|(case, _)| case.clone())),
        }
    }
    // As one rule, they cost a slow reference one time limit, and not one each.
    let doubtful =
        Vec::from_iter((!doubtful.is_empty()).then(|| Rule::new("", RuleKind::Cases(doubtful))));
    if until_deadline(check(subject, reference, &doubtful, Audience::Anyone))?.is_none() {
        // A program that has itself used up the time must still get its grade.
        if !results.has_reached_a_limit() {
            return Err(Stopped::Deadline.into());
        }
        let warning = "the deadline came before the goldens were checked against the reference";
        subject.launcher.host.warnings.add(warning);
    }
    Ok(())
}

/// Grades the reference on the cases of `rules` as a copy of it would be graded, and fails on the first that it gets wrong.
/// A built-in reference cannot have changed, and is not tried. Returns false if a case was skipped after a time limit.
pub fn check(
    subject: &Subject,
    reference: &ReferenceCache,
    rules: &[Rule],
    audience: Audience,
) -> Result<bool> {
    let (exercise, warnings) = (subject.exercise, &subject.launcher.host.warnings);
    if rules.is_empty() || exercise.reference.is_empty() {
        return Ok(true);
    }
    let (program, source) = match reference.get(subject)? {
        Ok(Reference::Program(program, Some(source))) => (program.as_ref().clone(), source),
        Ok(_) => return Ok(true),
        Err(cause) => {
            warnings.add(format!(
                "the goldens are not checked against the {}",
                headline(cause)
            ));
            return Ok(true);
        }
    };
    let subject = Subject {
        rules,
        is_reference: true,
        source: Some(Rebuilder::new(
            reference::builder(exercise, &source.launcher),
            &source.choice,
        )),
        keys_to_try: &KeysToTry::default(),
        ..*subject
    };
    let results = subject.try_all(&program).map_err(Error::for_teacher)?;
    if results.ran_out_of_time {
        return Err(Stopped::Deadline.into());
    }
    let is_wrong = |outcome: &Outcome| outcome.is_fault() && !outcome.is_limit();
    let has_a_wrong_one = results.outcomes.iter().any(is_wrong);
    let ways = if has_a_wrong_one {
        SecondTry::FORGIVING
    } else {
        &[]
    };
    let first = Attempt {
        program,
        results,
        ..Attempt::default()
    };
    let attempt = second_try::settle(&subject, first, ways)?;
    for (case, outcome) in attempt.results.cases(rules) {
        // The limits are set for the students' language and method, and the reference may use slower ones.
        if outcome.is_limit() {
            warnings.add(
                "the reference itself reaches a limit, so some goldens are not checked against it",
            );
        } else if outcome.is_fault() {
            let trial = Trial {
                outcome,
                ..subject.try_one(subject.judge, &attempt.program, case, 1)?
            };
            bail!("{}", complaint(exercise, case, &trial, audience));
        }
    }
    Ok(!attempt.results.outcomes.contains(&Outcome::Skipped))
}

fn complaint(exercise: &Exercise, case: &Case, trial: &Trial, audience: Audience) -> String {
    let name = plain::text(&case.name);
    let folder = exercise.origin.folder().unwrap_or("".as_ref());
    let folder = match audience {
        Audience::Anyone if folder.is_absolute() => exercise.name.clone(),
        _ => folder.display().to_string(),
    };
    let record = format!(
        "cotejo record {}",
        shlex::try_quote(&folder).unwrap_or_default()
    );
    if let Some(evidence) = trial
        .fault
        .as_ref()
        .filter(|_| trial.outcome == Outcome::Crashed)
        && let Fault::Ended(end) = evidence.fault
    {
        let details = match (audience, Uncaught::of(&evidence.stderr.text)) {
            (Audience::Teacher, _) => teacher::quoted(&evidence.stderr.text),
            (Audience::Anyone, Some((error, _))) => teacher::quoted(&error.summary()),
            (Audience::Anyone, None) => String::new(),
        };
        return format!(
            "the reference itself {end} in case {name}, so there is no grade. Install what it needs on this \
                 machine, or mend it and run `{record}`{details}"
        );
    }
    let cure = match case.partial_golden() {
        Some(file) => format!(
            "correct {}, or delete it and run `{record}`",
            plain::text(file)
        ),
        None => format!("`{record}` brings the goldens up to date"),
    };
    format!(
        "the reference itself fails case {name} ({}), so there is no grade. If the reference is right, {cure}; \
             text that changes by itself, such as the date, goes under `masks` in exercise.toml",
        trial.outcome.code()
    )
}
