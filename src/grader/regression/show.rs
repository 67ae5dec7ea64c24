//! Changes in words, for the program's author.

use indexmap::IndexMap;

use super::changes::{Change, Example};
pub use super::excerpt::Paint;
use super::revision::Topic;
use super::{Changes, excerpt};
use crate::grader::text::plain;
use crate::grader::text::teacher::{counted, first_few};

const CONTEXT_LINES: usize = 2;
/// The room for the names of a change's cases.
const NAME_COLUMNS: usize = 110;
const NAME_LINES: usize = 8;

/// Every change, and how many cases pass.
pub fn all(changes: &Changes, paint: Paint) -> String {
    let each = (0..changes.all.len()).map(|number| one(changes, number, paint) + "\n");
    let failed = changes
        .by_case()
        .iter()
        .filter(|own| !own.is_empty())
        .count();
    let cases = counted(changes.cases.len(), "case");
    let total = match changes.all.len() {
        0 => format!("No change in {cases}.\n"),
        count => format!("{} in {failed} of {cases}.\n", counted(count, "change")),
    };
    each.chain([total]).collect()
}

/// One change, with the cases that have it.
pub fn one(changes: &Changes, number: usize, paint: Paint) -> String {
    let change = &changes.all[number];
    let heading = format!(
        "Change {} of {}: {}",
        number + 1,
        changes.all.len(),
        title(change)
    );
    let mut rows = vec![paint.with("1", &heading)];
    let names = Vec::from_iter(change.cases.iter().map(|&case| &*changes.cases[case].name));
    let mut cases = counted(names.len(), "case");
    if change.topic.is_on_text() && change.places > names.len() {
        cases = format!("{} places of {cases}", change.places);
    }
    rows.extend(listed(format!("In {cases}:"), &names));
    rows.extend(details(changes, change, paint));
    rows.join("\n") + "\n"
}

pub fn title(change: &Change) -> String {
    plain::text(&match &change.topic {
        Topic::NewCase(_) => "a new case".into(),
        Topic::Broken(how) => format!("the program {how}"),
        Topic::Stdout => "stdout differs".into(),
        Topic::Stderr => "stderr differs".into(),
        Topic::Contents => "a file differs".into(),
        Topic::Value => "the function's result differs".into(),
        Topic::Status { was, is } => format!("the exit code is {is} instead of {was}"),
        Topic::Made(name) => format!("the program makes {name}"),
        Topic::NotMade(name) => format!("the program does not make {name}"),
        Topic::Deleted(name) => format!("the program deletes {name}"),
        Topic::NotDeleted(name) => format!("the program does not delete {name}"),
        Topic::MoreGoldens => "one more output is right".into(),
        Topic::FewerGoldens => "an output is not given any more".into(),
        Topic::Unread => "the program ends without printing or reading these lines".into(),
        Topic::Unanswered => {
            "the program waits here, and the transcript has no answer for it".into()
        }
        Topic::Stopped(end) => format!("the program {end}"),
    })
}

pub(super) fn details(changes: &Changes, change: &Change, paint: Paint) -> Vec<String> {
    if matches!(change.topic, Topic::Deleted(_) | Topic::NotDeleted(_)) {
        return Vec::new();
    }
    let is_new = matches!(change.topic, Topic::NewCase(_));
    let mut rows: Vec<String> = change.last_words.lines().skip(1).map(Into::into).collect();
    for (index, &Example { file, edit, line }) in change.examples.iter().enumerate() {
        let file = &changes.files[file];
        let revision = file.with_answers.as_ref().unwrap_or(&file.revision);
        let place = paint.with("36", &format!("@@ {}:{line}", plain::text(&revision.name)));
        if matches!(change.topic, Topic::Status { .. }) {
            // Only a transcript has several exit codes to tell apart.
            rows.extend(revision.step.map(|_| place));
            continue;
        }
        rows.push(place);
        let (old, new) = (revision.old.text(), revision.new.text());
        let context = if index == 0 && !is_new {
            CONTEXT_LINES
        } else {
            0
        };
        let (is_alone, edit) = (revision.is_alone(edit), &revision.edits[edit].1);
        // What follows the place where a program was stopped is no context.
        let old = if change.can_be_accepted() {
            old
        } else {
            &old[..edit.old.end]
        };
        let lines = excerpt::lines(old, new, edit, is_alone, context, paint);
        rows.extend(lines.is_empty().then(|| "  (empty)".into()));
        rows.extend(lines);
    }
    if change.has_more {
        rows.push("… and likewise in other texts".into());
    }
    rows
}

/// Lists the `names` of cases under a heading. If they do not fit, each folder stands for its cases.
fn listed(heading: String, names: &[&str]) -> Vec<String> {
    let rows = wrapped(&heading, names.iter().map(|name| plain::text(name)));
    if rows.len() <= NAME_LINES {
        return rows;
    }
    let mut folders = IndexMap::<_, Vec<_>>::new();
    for name in names {
        let folder = name.rsplit_once('/').map_or(*name, |(folder, _)| folder);
        folders.entry(folder).or_default().push(name);
    }
    let words = folders.iter().map(|(folder, names)| match names[..] {
        [name] => plain::text(name),
        _ => format!("{}/ ({})", plain::text(folder), names.len()),
    });
    let mut rows = wrapped(&heading, words);
    if rows.len() > NAME_LINES {
        rows.truncate(NAME_LINES);
        rows.push("  … and more, which `test --format junit` lists".into());
    }
    rows
}

fn wrapped(heading: &str, words: impl Iterator<Item = String>) -> Vec<String> {
    let (mut rows, mut row) = (Vec::new(), heading.to_owned());
    for (index, word) in words.enumerate() {
        if index > 0 {
            row.push(',');
            if row.len() + word.len() >= NAME_COLUMNS {
                rows.push(std::mem::replace(&mut row, " ".into()));
            }
        }
        row = row + " " + &word;
    }
    rows.push(row);
    rows
}

/// What a recording left out, if anything.
pub fn unguarded(changes: &Changes) -> Option<String> {
    const MOST: usize = 10;
    let row = |(what, cases): (_, &Vec<_>)| match cases[..] {
        [case] => format!("{what}, in case {case}"),
        _ => format!("{what}, in {} and {} more", cases[0], cases.len() - 1),
    };
    let rows = first_few(changes.unguarded.iter().map(row).collect(), MOST);
    let heading = "this was left unguarded; `record --all` writes it too";
    (!rows.is_empty()).then(|| format!("{heading}\n{}", rows.join("\n")))
}
