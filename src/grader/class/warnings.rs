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
    let unmatched = programs.iter().map(|(name, files)| (name, files.clone()));
    warnings.extend(by_student(
        "programs that were matched to no exercise",
        unmatched,
    ));
    warnings.extend(by_student(
        "programs that pass no case, and may be under one another's numbers",
        misnumbered(&view.book),
    ));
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
        let doubt = grade.delivery.doubt.as_ref();
        let Some(doubt) = doubt.filter(|_| result.marks.is_empty()) else {
            continue;
        };
        let name = &result.student.name;
        match doubt {
            Doubt::Missing(strays) if strays.is_empty() => missing.push(name.clone()),
            Doubt::Missing(strays) => missing.push(format!("{name} (has {})", strays.join(", "))),
            Doubt::CommentedOut(file) => missing.push(format!("{name} (commented out in {file})")),
            Doubt::Several(files) => doubtful.push(format!("{name} ({})", files.join(", "))),
            Doubt::Guessed(file) => {
                doubtful.push(format!("{name} ({file}, chosen by what it does)"))
            }
            Doubt::Shared(file) => {
                doubtful.push(format!("{name} ({file} is another exercise's too)"))
            }
            Doubt::Joined(piece) => doubtful.push(format!(
                "{name} ({piece} may hold the next exercise, which has no heading)"
            )),
        }
    }
    let lists = [("no file", missing), ("the file is in doubt", doubtful)];
    let lists = lists.into_iter().filter(|(_, names)| !names.is_empty());
    let warning = |(what, names): (_, Vec<_>)| {
        let (exercise, who) = (&column.name, counted(names.len(), "student"));
        let names = plain::text(&names.join("; "));
        format!("{exercise}: {what} for {who}: {names}")
    };
    lists.map(warning).collect()
}

/// The students who may have exchanged two exercises' numbers. To try every program for every exercise would
/// find that out, at a cost to all who have not.
fn misnumbered<'a>(book: &'a Gradebook) -> Vec<(&'a String, Vec<String>)> {
    let mut listed = Vec::new();
    for (student, total) in book.totals.iter().enumerate() {
        let passes_nothing = |column: &&Column| {
            let grade = column.standings[student].grade();
            grade.is_some_and(|grade| grade.passes_nothing)
        };
        let failed = book.columns.iter().filter(passes_nothing);
        let names: Vec<_> = failed.map(|own| own.exercise.name.clone()).collect();
        if names.len() > 1 {
            listed.push((&total.student.name, names));
        }
    }
    listed
}

/// A warning that names each student with their programs or exercises, if there is anyone to name.
fn by_student<'a>(
    title: &str,
    students: impl IntoIterator<Item = (&'a String, Vec<String>)>,
) -> Option<String> {
    let listed = |(name, own): (_, Vec<_>)| format!("{name} ({})", own.join(", "));
    let listed: Vec<_> = students.into_iter().map(listed).collect();
    (!listed.is_empty()).then(|| format!("{title}: {}", plain::text(&listed.join("; "))))
}
