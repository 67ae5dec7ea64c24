//! Whose each entry is, and a name for each student that no classmate shares.

use std::collections::{BTreeMap, HashMap};
use std::ffi::OsString;

use chrono::NaiveDateTime;
use unicode_normalization::UnicodeNormalization;

use super::inbox::{Entry, Part};
use super::{attempts, canvas, moodle};
use crate::console::text;
use crate::grader::digest::Digest;
use crate::grader::text::is_accent;

/// Bytes of a name that go into a file's. It leaves room for suffixes on any file system.
const LONGEST_STEM: usize = 100;
/// `ana.c` and `ana.java` are Ana's, but `ana.lopez` is all name.
const LONGEST_EXTENSION: usize = 4;

pub struct Student {
    /// The student's name as the download has it. It must be escaped before it is shown.
    pub name: String,
    /// The number and the bare name that Moodle knows the student by. Its default group has no number.
    pub moodle: Option<(Option<u64>, String)>,
    /// The number that Canvas knows the student by, if the delivery is from Canvas.
    pub canvas: Option<String>,
    pub is_late: bool,
    /// How the student's files in `results/` and `feedback/` are called.
    pub stem: String,
    pub parts: Vec<Part>,
}

/// What tells one student from another.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Owner {
    Moodle(Option<u64>, String),
    Canvas {
        id: String,
        name: String,
    },
    /// A student of a site that names each entry after its attempt.
    Attempts {
        id: Option<String>,
        name: String,
    },
    Entry {
        name: OsString,
        is_folder: bool,
    },
}

/// What one student handed in.
#[derive(Default)]
struct Attempt {
    parts: Vec<Part>,
    /// The time at which they did, if the entries' names say so.
    time: Option<NaiveDateTime>,
    is_late: bool,
}

/// Gathers `entries` into students, in alphabetical order whatever the order of the entries.
pub fn students(mut entries: Vec<Entry>) -> Vec<Student> {
    entries.sort_by(|a, b| a.name.cmp(&b.name));
    let owners = latest_attempts(entries);
    let names = tally(owners.keys().map(Owner::short_name));
    let stems = tally(owners.keys().map(|owner| folded(&owner.stem())));
    let student = |(owner, attempt): (Owner, Attempt)| {
        let (name, stem) = (owner.short_name(), owner.stem());
        Student {
            name: match names[&name] {
                1 => name,
                _ => owner.long_name(),
            },
            // Some file systems take `Ana` and `ana` for one file.
            stem: match stems[&folded(&stem)] {
                1 => stem,
                _ => format!("{stem}~{}", owner.tag()),
            },
            is_late: attempt.is_late,
            canvas: match &owner {
                Owner::Canvas { id, .. } => Some(id.clone()),
                _ => None,
            },
            moodle: match owner {
                Owner::Moodle(id, name) => Some((id, name)),
                _ => None,
            },
            parts: attempt.parts,
        }
    };
    let mut students = Vec::from_iter(owners.into_iter().map(student));
    students.sort_by_cached_key(|student| folded(&student.name));
    students
}

/// Reads whose each entry is. It takes them all, since some sites' names are ambiguous one by one.
fn latest_attempts(entries: Vec<Entry>) -> BTreeMap<Owner, Attempt> {
    let decoded = |entry: &Entry| text::decode(entry.name.as_encoded_bytes()).into_owned();
    let names: Vec<_> = entries.iter().map(decoded).collect();
    let is_canvas = canvas::people(&entries).is_some();
    let in_canvas = canvas::read_all(&names);
    let attempts: Vec<_> = names
        .iter()
        .filter_map(|name| attempts::Name::parse(name))
        .collect();
    let title = attempts::title_length(&attempts);

    let mut owners = BTreeMap::<_, Attempt>::new();
    for ((entry, name), in_canvas) in entries.into_iter().zip(&names).zip(in_canvas) {
        let in_canvas = in_canvas.filter(|_| is_canvas && !entry.is_folder);
        let (mut time, mut is_late) = (None, false);
        let (owner, file) = if let Some(found) = in_canvas {
            is_late = found.is_late;
            let (id, name) = (found.id.into(), found.student.into());
            (
                Owner::Canvas { id, name },
                found.upload.map(|(_, file)| file),
            )
        } else if let Some(found) = moodle::Name::parse(name) {
            let owner = Owner::Moodle(found.id, found.student.into());
            (owner, found.is_upload.then_some(found.file))
        } else if let Some(found) = attempts::Name::parse(name) {
            time = Some(found.time);
            let start = if found.id.is_none() { title } else { 0 };
            let (id, name) = (found.id.map(Into::into), found.student[start..].into());
            (Owner::Attempts { id, name }, found.file)
        } else {
            let (name, is_folder) = (entry.name, entry.is_folder);
            (Owner::Entry { name, is_folder }, Some(""))
        };
        let part = file.map(|file| Part {
            name: if file.is_empty() && !entry.is_folder {
                name.clone()
            } else {
                file.into()
            },
            content: entry.content,
        });
        let latest = owners.entry(owner).or_default();
        if time > latest.time {
            (latest.time, latest.parts) = (time, Vec::new());
        }
        if time == latest.time {
            latest.parts.extend(part);
        }
        latest.is_late |= is_late;
    }
    owners
}

impl Owner {
    fn short_name(&self) -> String {
        match self {
            Self::Canvas { name, .. } if name == canvas::ANONYMOUS => self.long_name(),
            Self::Moodle(_, name) | Self::Canvas { name, .. } | Self::Attempts { name, .. } => {
                name.clone()
            }
            Self::Entry { is_folder, .. } => short_name(&self.long_name(), *is_folder).into(),
        }
    }

    fn long_name(&self) -> String {
        match self {
            Self::Moodle(Some(id), name) => format!("{name} ({id})"),
            Self::Canvas { id, name } | Self::Attempts { id: Some(id), name } => {
                format!("{name} ({id})")
            }
            Self::Attempts { id: None, name } => format!("{name} (Blackboard)"),
            Self::Moodle(None, name) => format!("{name} (Moodle)"),
            Self::Entry { name, .. } => text::decode(name.as_encoded_bytes()).into(),
        }
    }

    /// The name, with only what is safe in a file name on any system and in a shell's `*`.
    fn stem(&self) -> String {
        let is_safe =
            |index: usize, c: char| c.is_alphanumeric() || (index > 0 && " .-".contains(c));
        let mut stem = String::new();
        for (index, c) in self.short_name().nfc().enumerate() {
            if stem.len() < LONGEST_STEM {
                stem.push(if is_safe(index, c) { c } else { '_' });
            }
        }
        match self {
            Self::Moodle(Some(id), _) => format!("{stem}_{id}"),
            Self::Canvas { id, name } if name == canvas::ANONYMOUS => format!("{name}_{id}"),
            Self::Canvas { id, .. } | Self::Attempts { id: Some(id), .. } => format!("{stem}_{id}"),
            _ => stem,
        }
    }

    fn tag(&self) -> String {
        let mut digest = Digest::default();
        match self {
            Self::Moodle(..) | Self::Canvas { .. } | Self::Attempts { .. } => {
                digest.add(self.long_name())
            }
            Self::Entry { name, is_folder } => digest
                .add(name.as_encoded_bytes())
                .add([u8::from(*is_folder)]),
        };
        digest.finish()[..16].into()
    }
}

/// The student that an entry is named after.
pub fn short_name(name: &str, is_folder: bool) -> &str {
    match name.rsplit_once('.') {
        Some((stem, end)) if !is_folder && end.len() <= LONGEST_EXTENSION => stem,
        _ => name,
    }
}

fn tally(names: impl Iterator<Item = String>) -> HashMap<String, usize> {
    let mut counts = HashMap::new();
    names.for_each(|name| *counts.entry(name).or_default() += 1);
    counts
}

/// A name without case, accents or spaces at its ends, for sorting and matching.
pub fn folded(name: &str) -> String {
    let letters = name.trim().nfd().filter(|&c| !is_accent(c));
    letters.flat_map(char::to_lowercase).collect()
}
