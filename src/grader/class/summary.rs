//! What `cotejo class` says when it ends.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::adjustments::FILE_NAME;
use super::doubts::Listed;
use super::gradebook::{Column, Gradebook};
use super::key::Cause;
use super::marking::Concern;
use super::mistakes::Dispute;
use super::student_result::StudentResult;
use super::view::View;
use super::warnings::concerns;
use crate::grader::model::Outcome;
use crate::grader::text::plain;
use crate::grader::text::teacher::{self, counted};

/// So many of the other cases in a dispute are named.
const CASES_NAMED: usize = 5;

/// Words what `class` prints at its end. `advice` has an entry for each exercise, which may be empty.
pub fn text(view: &View, advice: &[String], written: &[PathBuf]) -> Result<String> {
    let book = &view.book;
    let graded = || standings(book).filter(|(_, own)| own.grade.is_ok());
    let fresh = graded().filter(|(_, own)| own.made.is_some()).count();
    let mut text = students(book.totals.len());
    if book.only().is_none() {
        write!(text, ", {} exercises", book.columns.len())?;
    }
    let reused = graded().count() - fresh;
    writeln!(text, ": {fresh} graded, {reused} unchanged")?;
    for (exercise, (column, advice)) in book.columns.iter().zip(advice).enumerate() {
        let counts = outcomes(column);
        if book.only().is_some() {
            text.extend(counts.map(|(count, what)| format!("{count:>6} {what}\n")));
        } else {
            let mean = column.mean().map(|mean| format!("mean {mean}"));
            let counts = counts.map(|(count, what)| format!("{count} {what}"));
            let parts = Vec::from_iter(mean.into_iter().chain(counts));
            writeln!(text, "{}: {}", column.name, parts.join(", "))?;
        }
        let disputes = view.disputes.iter().filter(|own| own.exercise == exercise);
        text.extend(disputes.map(dispute));
        let doubts = view.doubts.iter().filter(|own| own.exercise == exercise);
        write!(text, "{advice}{}", doubtful_texts(doubts))?;
    }
    text += &causes(book);
    let adjusted = (0..book.totals.len())
        .filter(|&student| book.is_adjusted(student))
        .count();
    if adjusted > 0 {
        writeln!(text, "{FILE_NAME} applies to {}", students(adjusted))?;
    }
    let paths = Vec::from_iter(written.iter().map(|path| path.to_string_lossy()));
    writeln!(text, "See {}", plain::text(&paths.join(", ")))?;
    Ok(text)
}

/// Fails if someone has no grade, or has not been graded on the file that the teacher named.
pub fn ensure_complete(view: &View) -> Result<()> {
    let mut failures: Vec<_> = failure(&view.book).into_iter().collect();
    let misnamed = concerns(view, |concern| concern == Concern::NoSuchFile);
    if !misnamed.is_empty() {
        failures.push(format!(
            "{FILE_NAME} names files that are not there:{misnamed}"
        ));
    }
    ensure!(failures.is_empty(), failures.join("\n"));
    Ok(())
}

fn dispute(dispute: &Dispute) -> String {
    let Dispute {
        case,
        says,
        out_of,
        others,
        ..
    } = dispute;
    let golden = case.expected.first().map_or(&[][..], |own| &own.golden);
    let mut text = format!(
        "{} of {out_of} students give one same other answer to {}; check its golden, and the statement\n  \
         The script:{}\n  The golden:{}\n  They print:\n    {}\n",
        dispute.students.len(),
        plain::text(&case.name),
        case.input.shown(),
        teacher::quoted(golden),
        if says.is_empty() {
            "(nothing there)"
        } else {
            says
        },
    );
    if !others.is_empty() {
        let named = plain::text(&others[..others.len().min(CASES_NAMED)].join(", "));
        let more = if others.len() > CASES_NAMED {
            ", …"
        } else {
            ""
        };
        text += &format!(
            "  Most also agree against {}: {named}{more}\n",
            counted(others.len(), "other case")
        );
    }
    text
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

/// Each open doubt of an exercise, as `wordings.toml` would settle it.
fn doubtful_texts<'a>(doubts: impl Iterator<Item = &'a Listed>) -> String {
    let quoted = |text: &str| serde_json::Value::from(plain::text(text));
    let mut text = String::new();
    for listed in doubts.filter(|own| own.ruling.is_none()) {
        if text.is_empty() {
            text += "Doubts, which earn part of their points (`wording_credit`) until you settle them. Copy each into wordings.toml,\n\
                     beside exercise.toml. If it is false, put `wrong = true` in place of `means`. An empty `means` is harmless text.\n";
        }
        let (doubt, who) = (&listed.doubt, students(listed.students.len()));
        let (says, means) = (quoted(&doubt.says), quoted(&doubt.means));
        text += &if !doubt.is_nearly {
            format!("[[wording]] # {who}\nsays = {says}\nmeans = {means}\n")
        } else if doubt.is_of_chance() {
            format!(
                "# {who}: other random numbers than the reference's; read the code, and adjust the score\n"
            )
        } else {
            format!(
                "# {who}: nearly the right number in {means}; a `tolerance` in exercise.toml settles it\n"
            )
        };
    }
    text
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
        if let (Err(cause), None) = (&standing.grade, standing.score()) {
            causes.entry(cause).or_default().push(match book.only() {
                Some(_) => standing.name(),
                None => format!("{} ({exercise})", standing.name()),
            });
        }
    }
    let ungraded = book.totals.iter().filter(|total| total.grade.is_none());
    let line = |(cause, names): (_, &Vec<_>)| format!("\n{}: {cause}", names.join(", "));
    let lines = String::from_iter(causes.iter().map(line));
    let count = ungraded.count();
    (count > 0).then(|| {
        format!(
            "no grade for {}; mend the cause and run again{lines}",
            students(count)
        )
    })
}

fn students(count: usize) -> String {
    counted(count, "student")
}
