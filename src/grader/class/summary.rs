//! What `cotejo class` says when it ends.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::advice::Advice;
use super::gradebook::{Column, Gradebook};
use super::key::Cause;
use super::student_result::StudentResult;
use crate::grader::compare;
use crate::grader::model::Outcome;
use crate::grader::sheet::Doubt;
use crate::grader::text::plain;

pub struct Summary {
    pub text: String,
    /// Who has no grade and why, if anyone.
    failure: Option<String>,
}

impl Summary {
    /// Words what `class` prints at its end. `advice` has an entry for each exercise, which may be empty.
    pub(super) fn new(book: &Gradebook, advice: &[Advice], written: &[PathBuf]) -> Result<Self> {
        let graded = || standings(book).filter(|(_, own)| own.grade.is_ok());
        let fresh = graded().filter(|(_, own)| own.made.is_some()).count();
        let mut text = students(book.totals.len());
        if book.only().is_none() {
            write!(text, ", {} exercises", book.columns.len())?;
        }
        let reused = graded().count() - fresh;
        writeln!(text, ": {fresh} graded, {reused} unchanged")?;
        for (column, advice) in book.columns.iter().zip(advice) {
            let counts = outcomes(column);
            if book.only().is_some() {
                text.extend(counts.map(|(count, what)| format!("{count:>6} {what}\n")));
            } else {
                let mean = column.mean().map(|mean| format!("mean {mean}"));
                let counts = counts.map(|(count, what)| format!("{count} {what}"));
                let parts = Vec::from_iter(mean.into_iter().chain(counts));
                writeln!(text, "{}: {}", column.name, parts.join(", "))?;
            }
            write!(text, "{advice}{}", doubtful_texts(column))?;
        }
        text += &causes(book);
        let paths = Vec::from_iter(written.iter().map(|path| path.to_string_lossy()));
        writeln!(text, "See {}", plain::text(&paths.join(", ")))?;
        let failure = failure(book);
        Ok(Self { text, failure })
    }

    pub fn into_result(self) -> Result<()> {
        ensure!(self.failure.is_none(), self.failure.unwrap_or_default());
        Ok(())
    }
}

fn standings<'a>(book: &'a Gradebook) -> impl Iterator<Item = (&'a str, &'a StudentResult<'a>)> {
    let named = |column: &'a Column| column.standings.iter().map(|own| (&*column.name, own));
    book.columns.iter().flat_map(named)
}

/// The best first.
fn outcomes(column: &Column) -> impl Iterator<Item = (usize, &'static str)> + use<> {
    let mut counts = BTreeMap::<Option<Outcome>, usize>::new();
    for standing in &column.standings {
        let outcome = standing.grade().map(|grade| grade.outcome);
        *counts.entry(outcome).or_default() += 1;
    }
    let counts = counts.into_iter().rev();
    counts.map(|(outcome, count)| (count, outcome.map_or("with no grade", Outcome::code)))
}

/// Each distinct doubt of an exercise once, the commonest first, as `wordings.toml` would settle it.
fn doubtful_texts(column: &Column) -> String {
    // A nearly right number is one doubt, in whatever words it is said.
    let listed = |doubt: &compare::Doubt| compare::Doubt {
        says: if doubt.is_nearly {
            String::new()
        } else {
            doubt.says.clone()
        },
        ..doubt.clone()
    };
    let mut counts = BTreeMap::<_, usize>::new();
    for grade in column.standings.iter().filter_map(StudentResult::grade) {
        for doubt in
            BTreeSet::from_iter(grade.rules.iter().flat_map(|rule| &rule.doubt).map(listed))
        {
            *counts.entry(doubt).or_default() += 1;
        }
    }
    let mut counts = Vec::from_iter(counts);
    counts.sort_by_key(|&(_, count)| Reverse(count));
    let quoted = |text: &str| serde_json::Value::from(plain::text(text));
    let heading = (!counts.is_empty()).then(|| {
        "Doubts, which earn `wording` for now. Copy into wordings.toml those that are true:\n"
            .into()
    });
    let lines = counts.iter().map(|(doubt, count)| match doubt.is_nearly {
        true => format!(
            "# {}: nearly the right number in {}; a `tolerance` in exercise.toml settles it\n",
            students(*count),
            quoted(&doubt.means)
        ),
        false => format!(
            "[[wording]] # {}\nsays = {}\nmeans = {}\n",
            students(*count),
            quoted(&doubt.says),
            quoted(&doubt.means)
        ),
    });
    heading.into_iter().chain(lines).collect()
}

/// How many results were made for each cause. A first run has nothing to explain.
fn causes(book: &Gradebook) -> String {
    if standings(book).all(|(_, own)| own.made == Some(Cause::Absent)) {
        return String::new();
    }
    let mut causes = BTreeMap::<_, Vec<_>>::new();
    for (exercise, standing) in standings(book).filter(|(_, own)| own.grade.is_ok()) {
        if let Some(cause) = standing.made {
            causes.entry(cause).or_default().push(exercise);
        }
    }
    let line = |(cause, mut exercises): (Cause, Vec<_>)| {
        let (count, words) = (exercises.len(), cause.words());
        exercises.dedup();
        match exercises.len() < book.columns.len() {
            true => format!(
                "Graded {count} ({}) because {words}\n",
                exercises.join(", ")
            ),
            false => format!("Graded {count} because {words}\n"),
        }
    };
    causes.into_iter().map(line).collect()
}

fn failure(book: &Gradebook) -> Option<String> {
    let mut causes = BTreeMap::<_, Vec<_>>::new();
    for (exercise, standing) in standings(book) {
        if let Err(cause) = &standing.grade {
            causes.entry(cause).or_default().push(match book.only() {
                Some(_) => standing.name(),
                None => format!("{} ({exercise})", standing.name()),
            });
        }
    }
    let ungraded = book.totals.iter().filter(|total| total.grade.is_none());
    let line = |(cause, names): (_, &Vec<_>)| format!("\n{}: {cause}", names.join(", "));
    let lines = String::from_iter(causes.iter().map(line));
    let who = students(ungraded.count());
    (!causes.is_empty()).then(|| format!("no grade for {who}; mend the cause and run again{lines}"))
}

/// The warnings on the files of one exercise that are missing or in doubt.
pub(super) fn doubts(column: &Column) -> Vec<String> {
    let (mut missing, mut doubtful) = (Vec::new(), Vec::new());
    for (student, doubt) in column.doubts() {
        let name = column.standings[student].name();
        let listed = |files: &[String]| plain::text(&files.join(", "));
        match doubt {
            Doubt::Missing(strays) if strays.is_empty() => missing.push(name),
            Doubt::Missing(strays) => missing.push(format!("{name} (has {})", listed(strays))),
            Doubt::Several(files) => doubtful.push(format!("{name} ({})", listed(files))),
            Doubt::Guessed(file) => doubtful.push(format!(
                "{name} ({}, chosen by what it does)",
                plain::text(file)
            )),
            Doubt::CommentedOut(file) => {
                missing.push(format!("{name} (commented out in {})", plain::text(file)))
            }
            Doubt::Shared(file) => {
                let file = plain::text(file);
                doubtful.push(format!("{name} ({file} is another exercise's too)"));
            }
        }
    }
    let lists = [("no file", missing), ("the file is in doubt", doubtful)];
    let lists = lists.into_iter().filter(|(_, names)| !names.is_empty());
    let warning = |(what, names): (_, Vec<_>)| {
        let (exercise, who) = (&column.name, students(names.len()));
        format!("{exercise}: {what} for {who}: {}", names.join("; "))
    };
    lists.map(warning).collect()
}

/// The warning on the programs that are graded for no exercise, given those of each student.
pub(super) fn unmatched(programs: &BTreeMap<String, Vec<String>>) -> Option<String> {
    let listed = Vec::from_iter(
        programs
            .iter()
            .map(|(student, files)| format!("{student} ({})", files.join(", "))),
    );
    (!listed.is_empty()).then(|| {
        format!(
            "programs that were matched to no exercise: {}",
            plain::text(&listed.join("; "))
        )
    })
}

/// The warning on students who may have exchanged two exercises' numbers. To try every program for every exercise would
/// find that out, at a cost to all who have not.
pub(super) fn misnumbered(book: &Gradebook) -> Option<String> {
    let listed = book
        .totals
        .iter()
        .enumerate()
        .filter_map(|(student, total)| {
            let passes_nothing = |column: &&Column| {
                column.standings[student]
                    .grade()
                    .is_some_and(|grade| grade.passes_nothing)
            };
            let exercises = Vec::from_iter(
                book.columns
                    .iter()
                    .filter(passes_nothing)
                    .map(|column| &*column.name),
            );
            (exercises.len() > 1).then(|| format!("{} ({})", total.name(), exercises.join(", ")))
        });
    let listed = Vec::from_iter(listed);
    (!listed.is_empty()).then(|| {
        format!(
            "programs that pass no case, and may be under one another's numbers: {}",
            listed.join("; ")
        )
    })
}

fn students(count: usize) -> String {
    format!("{count} student{}", if count == 1 { "" } else { "s" })
}
