//! `adjustments.csv`, in which the teacher has the last word.
//!
//! The [`file`] has rows, and each row a [`Mark`]. [`Adjustments`] says whose they are: all the rows on one piece of work
//! add up to the mark of one [`Slot`].

mod file;
mod mark;

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};
#[cfg(any(test, fuzzing))]
pub use file::fuzz;
use file::{Edit, Entry, File};
pub use mark::{Mark, Marks, Score};
use serde::{Deserialize, Serialize};

use super::roster::{Student, folded};
use crate::grader::digest::Digest;
use crate::grader::disk;
use crate::grader::text::plain;

pub const FILE_NAME: &str = "adjustments.csv";

/// What a mark is on. The student and the exercise are given by their places in the gradebook.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Slot {
    pub student: usize,
    /// `None` for the whole delivery of a sheet.
    pub exercise: Option<usize>,
    /// The mark is on the student's mistake, and not on them alone.
    pub is_shared: bool,
}

/// The names by which the file knows the students and the exercises.
#[derive(Clone, Copy)]
pub struct Names<'a> {
    pub students: &'a [Student],
    pub exercises: &'a [String],
}

pub struct Adjustments<'a> {
    pub names: Names<'a>,
    file: File,
    /// The slot of each of the file's entries.
    slots: Vec<Slot>,
    /// None of these is empty.
    pub marks: BTreeMap<Slot, Mark>,
}

impl Slot {
    pub fn own(student: usize, exercise: Option<usize>) -> Self {
        Self {
            student,
            exercise,
            is_shared: false,
        }
    }

    pub fn shared(student: usize, exercise: usize) -> Self {
        Self {
            student,
            exercise: Some(exercise),
            is_shared: true,
        }
    }
}

impl<'a> Adjustments<'a> {
    /// Reads the file in the folder `out`. Without one, there are no adjustments.
    pub fn read(out: &Path, names: Names<'a>) -> Result<Self> {
        let path = out.join(FILE_NAME);
        let bytes = disk::read(&path)?.unwrap_or_default();
        Self::parse(&bytes, names).with_context(|| path.display().to_string())
    }

    pub fn parse(bytes: &[u8], names: Names<'a>) -> Result<Self> {
        let file = File::parse(bytes)?;
        let students = names.students.iter().map(|own| plain::text(&own.name));
        let (students, exercises) = (index(students), index(names.exercises.iter().cloned()));
        let (mut slots, mut marks) = (Vec::new(), BTreeMap::<_, Mark>::new());
        for entry in &file.entries {
            let slot = slot_of(entry, &students, &exercises);
            let slot = slot.with_context(|| format!("line {}", entry.row.line))?;
            slots.push(slot);
            if !entry.mark.is_empty() {
                marks.entry(slot).or_default().add(&entry.mark);
            }
        }
        Ok(Self {
            names,
            file,
            slots,
            marks,
        })
    }

    /// The mark in `slot`, which may be empty.
    pub fn of(&self, slot: Slot) -> Mark {
        self.marks.get(&slot).cloned().unwrap_or_default()
    }

    /// A digest of the marks in `slots`. A form sends back that of the marks which it showed, so that it replaces no others.
    pub fn version(&self, slots: &[Slot]) -> String {
        let mut digest = Digest::default();
        for mark in slots.iter().filter_map(|slot| self.marks.get(slot)) {
            digest
                .add(mark.score_text())
                .add(&mark.comment)
                .add(&mark.file);
        }
        digest.finish()[..16].into()
    }

    /// The line of the last row on `slot`.
    pub fn line(&self, slot: Slot) -> Option<usize> {
        let place = self.slots.iter().rposition(|&own| own == slot)?;
        Some(self.file.entries[place].row.line)
    }

    /// The warning on columns that are not read, since one may be a misspelt `score`.
    pub fn unread_columns(&self) -> Option<String> {
        let titles = self.file.unread_titles();
        (!titles.is_empty()).then(|| format!("{FILE_NAME}: these columns are not read: {titles:?}"))
    }

    /// The bytes of the file with these marks in these slots. An empty mark clears its slot.
    pub fn with(&self, changes: &[(Slot, Mark)]) -> Vec<u8> {
        let mut edits = Vec::new();
        for (slot, mark) in changes {
            let entries = (0..self.slots.len()).filter(|&entry| self.slots[entry] == *slot);

            edits.push(Edit {
                entries: entries.collect(),
                student: plain::text(&self.names.students[slot.student].name),
                exercise: slot
                    .exercise
                    .map_or("", |exercise| &self.names.exercises[exercise]),
                mark,
            });
        }
        self.file.edited(&edits)
    }
}

fn slot_of(entry: &Entry, students: &Index, exercises: &Index) -> Result<Slot> {
    let student = find(students, &entry.student, "student", "grades.csv")?;
    let exercise = match &*entry.exercise {
        "" => (exercises.len() == 1).then_some(0),
        name => Some(find(exercises, name, "exercise", "the command")?),
    };
    let is_shared = !entry.mark.mistake.is_empty();
    ensure!(
        exercise.is_some() || (entry.mark.file.is_empty() && !is_shared),
        "a file or a mistake is of one exercise; name it in the column \"exercise\""
    );
    ensure!(
        !is_shared || entry.mark.file.is_empty(),
        "a file is one student's and a mistake is not; give each a row of its own"
    );
    Ok(Slot {
        student,
        exercise,
        is_shared,
    })
}

/// Each name, after its [`loose`] form.
type Index = Vec<(String, String)>;

fn index(names: impl Iterator<Item = String>) -> Index {
    names.map(|name| (loose(&name), name)).collect()
}

/// Finds a name as it is spelt, or else whatever its capitals, accents and spaces. `what` is the kind of thing that is
/// named, and `source` the place that has its right name.
fn find(names: &Index, name: &str, what: &str, source: &str) -> Result<usize> {
    ensure!(!name.is_empty(), "it names no {what}");
    let wanted = loose(name);
    let alike: Vec<_> = (0..names.len())
        .filter(|&at| names[at].0 == wanted)
        .collect();
    let is_meant = |&&at: &&usize| alike.len() == 1 || names[at].1.trim() == name;
    alike.iter().find(is_meant).copied().with_context(|| {
        let nearness = |own: &str| strsim::jaro_winkler(own, &wanted);
        let nearest = names
            .iter()
            .max_by(|a, b| nearness(&a.0).total_cmp(&nearness(&b.0)));
        let nearest = nearest.map_or("", |(_, name)| name);
        format!("no {what} is called {name:?}; write the name as in {source}, such as {nearest:?}")
    })
}

fn loose(name: &str) -> String {
    let name = folded(name).replace('’', "'");
    name.split_whitespace().collect::<Vec<_>>().join(" ")
}
