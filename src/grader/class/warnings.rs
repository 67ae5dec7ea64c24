//! What the teacher is warned of once a class is graded: files in doubt, and adjustments that need another look.

use std::collections::BTreeMap;

use super::adjustments::FILE_NAME;
use super::gradebook::{Column, Gradebook};
use super::marking::Concern;
use super::view::View;
use crate::grader::sheet::Doubt;
use crate::grader::text::teacher::counted;
use crate::grader::text::{Locale, plain};

/// `programs` has, by a student's name, their programs that are graded for no exercise.
pub fn of_class(view: &View, programs: &BTreeMap<String, Vec<String>>) -> Vec<String> {
    let mut warnings: Vec<_> = view.book.columns.iter().flat_map(files_in_doubt).collect();
    warnings.extend(unmatched(programs));
    warnings.extend(misnumbered(&view.book));
    warnings.extend(view.adjustments.unread_columns());
    // A file that is not there is an error, which ends the command.
    let concerns = concerns(view, |concern| concern != Concern::NoSuchFile);
    if !concerns.is_empty() {
        warnings.push(format!(
            "these rows of {FILE_NAME} need another look:{concerns}"
        ));
    }
    warnings
}

/// Each of the concerns that `is_wanted`, after a newline and with its line in the file.
pub fn concerns(view: &View, is_wanted: impl Fn(Concern) -> bool) -> String {
    let mut text = String::new();
    for (&slot, &concern) in view.concerns.iter().filter(|(_, own)| is_wanted(**own)) {
        let line = view.adjustments.line(slot).unwrap_or_default();
        let mut name = view.book.totals[slot.student].name();
        if let Some(exercise) = slot.exercise.filter(|_| view.book.only().is_none()) {
            name += &format!(" ({})", view.book.columns[exercise].name);
        }
        let words = concern.words(&view.adjustments.of(slot), Locale::En);
        text += &format!("\nline {line}: {name}: {words}");
    }
    text
}

/// The warnings on the files of one exercise that are missing or in doubt.
fn files_in_doubt(column: &Column) -> Vec<String> {
    let (mut missing, mut doubtful) = (Vec::new(), Vec::new());
    for (student, grade) in column.grades() {
        let result = &column.standings[student];
        let Some(doubt) = grade
            .delivery
            .doubt
            .as_ref()
            .filter(|_| result.marks.is_empty())
        else {
            continue;
        };
        let name = result.name();
        let listed = |files: &[String]| plain::text(&files.join(", "));
        match doubt {
            Doubt::Missing(strays) if strays.is_empty() => missing.push(name),
            Doubt::Missing(strays) => missing.push(format!("{name} (has {})", listed(strays))),
            Doubt::Several(files) => doubtful.push(format!("{name} ({})", listed(files))),
            Doubt::Guessed(file) => doubtful.push(format!(
                "{name} ({}, chosen by what it does)",
                plain::text(file)
            )),
            Doubt::Joined(piece) => doubtful.push(format!(
                "{name} ({} may hold the next exercise, which has no heading)",
                plain::text(piece)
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
        let (exercise, who) = (&column.name, counted(names.len(), "student"));
        format!("{exercise}: {what} for {who}: {}", names.join("; "))
    };
    lists.map(warning).collect()
}

/// The warning on the programs that are graded for no exercise, given those of each student.
fn unmatched(programs: &BTreeMap<String, Vec<String>>) -> Option<String> {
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
fn misnumbered(book: &Gradebook) -> Option<String> {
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
