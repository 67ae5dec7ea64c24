//! The names in Canvas's "Download submissions", where the files of a whole class lie side by side.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use regex::Regex;

use super::inbox::Entry;

/// `ruizana_LATE_123_4567_suma.c`, `anon_Xk3p9_4567_suma.c` or `ruizana_123_text.html`.
#[derive(Debug, PartialEq)]
pub struct Name<'a> {
    /// `anon` while grading is anonymous.
    pub student: &'a str,
    pub id: &'a str,
    pub is_late: bool,
    /// Canvas's number for the file, and the student's own name for it. None for a text or a link.
    pub upload: Option<(&'a str, &'a str)>,
}

pub const ANONYMOUS: &str = "anon";
/// The number that ends a group's name is below this, and hardly any of Canvas's own numbers is.
const MOST_GROUPS: u64 = 100;

impl<'a> Name<'a> {
    /// The first numbers count: the student chose what follows, and may imitate a classmate there.
    pub fn parse(name: &'a str) -> Option<Self> {
        static NAME: LazyLock<Regex> = LazyLock::new(|| pattern(r"\w+?"));
        Self::read(&NAME, name)
    }

    /// The other reading of `grupo_1_123_4567_suma.c`, in which the first number ends the owner's name.
    fn parse_numbered(name: &'a str) -> Option<Self> {
        static NAME: LazyLock<Regex> = LazyLock::new(|| pattern(r"\w+?_[0-9]+"));
        let first = Self::parse(name)?;
        let owner = format!("{}_{}", first.student, first.id);
        Self::read(&NAME, name).filter(|second| second.student == owner)
    }

    fn read(pattern: &Regex, name: &'a str) -> Option<Self> {
        let found = pattern.captures(name)?;
        let part = |number| found.get(number).map(|part| part.as_str());
        let student = part(3).unwrap_or(ANONYMOUS);
        (student == student.to_lowercase()).then_some(Self {
            student,
            id: part(2).or(part(5))?,
            is_late: part(1).or(part(4)).is_some(),
            upload: part(6).zip(part(7)),
        })
    }
}

fn pattern(student: &str) -> Regex {
    let owner = format!("(LATE_)?anon_([0-9A-Za-z]+)|({student})(_LATE)?_([0-9]+)");
    let pattern = format!(r"(?s)^(?:{owner})_(?:([0-9]+)_(.+)|(?:text|link)\.html)$");
    Regex::new(&pattern).expect("the pattern is valid")
}

/// Reads each of the `names` in a download, or gives None for one that is not of Canvas's form.
///
/// `grupo_1_123_4567_suma.c` is `suma.c` of the group `grupo_1`, or `4567_suma.c` of the student `grupo`.
/// All the names that start with `grupo_1_` are read in one way.
pub fn read_all(names: &[String]) -> Vec<Option<Name<'_>>> {
    let mut by_start = HashMap::<_, Vec<_>>::new();
    for name in names {
        if let Some(first) = Name::parse(name) {
            let alike = by_start.entry((first.student, first.id)).or_default();
            alike.push(name.as_str());
        }
    }
    by_start.retain(|(_, number), alike| ends_a_name(number, alike));
    let mut read = Vec::new();
    for name in names {
        read.push(match Name::parse(name) {
            Some(first) if by_start.contains_key(&(first.student, first.id)) => {
                Name::parse_numbered(name)
            }
            first => first,
        });
    }
    read
}

/// Whether the first `number` of these `names` ends their owner's name, and is not the owner's id.
fn ends_a_name(number: &str, names: &[&str]) -> bool {
    let readings = names.iter().map(|name| Name::parse_numbered(name));
    let readings: Option<Vec<_>> = readings.collect();
    match readings.as_deref() {
        None | Some([]) => false,
        // `ana_12_4567_1_suma.c` is a student's `1_suma.c`: Canvas's number for a file is not that small.
        Some([only]) => {
            let value = |digits: &str| digits.parse().unwrap_or(u64::MAX);
            let is_larger = |(upload, _)| value(upload) > value(number);
            value(number) < MOST_GROUPS && only.upload.is_none_or(is_larger)
        }
        // No two files have one number, so a second number that repeats is an id.
        Some([first, others @ ..]) => others.iter().all(|other| other.id == first.id),
    }
}

/// How many people's files these are, if they are Canvas's download.
///
/// Anyone may call a file `tp_1_2_suma.c`, so one name proves nothing. Most must have the form, no two may
/// have one file's number, and several files must be of several people.
pub fn people(entries: &[Entry]) -> Option<usize> {
    let files = entries.iter().filter(|entry| !entry.is_folder);
    let files: Vec<String> = files
        .map(|entry| entry.name.to_string_lossy().into())
        .collect();
    let names: Vec<_> = read_all(&files).into_iter().flatten().collect();
    let people = HashSet::<_>::from_iter(names.iter().map(|name| match name.student {
        ANONYMOUS => name.id,
        student => student,
    }));
    let mut numbers = HashSet::new();
    let mut uploads = names.iter().filter_map(|name| Some(name.upload?.0));
    let is_download = 2 * names.len() > entries.len()
        && uploads.all(|upload| numbers.insert(upload))
        && (people.len() > 1 || entries.len() == 1);
    is_download.then_some(people.len())
}

#[test]
fn a_name_says_whose_it_is_and_what() {
    let upload = Some(("45", "a_9_8_b.c"));
    for (name, student, id, is_late, upload) in [
        ("ruizana_12_45_a_9_8_b.c", "ruizana", "12", false, upload),
        (
            "peña_2b_LATE_12_45_a_9_8_b.c",
            "peña_2b",
            "12",
            true,
            upload,
        ),
        ("anon_Xk3p9_45_a_9_8_b.c", "anon", "Xk3p9", false, upload),
        ("LATE_anon_Xk3p9_text.html", "anon", "Xk3p9", true, None),
        ("ruizana_12_link.html", "ruizana", "12", false, None),
    ] {
        let expected = Name {
            student,
            id,
            is_late,
            upload,
        };
        assert_eq!(Name::parse(name), Some(expected));
    }
    for other in [
        "ana_12_a.c",
        "Ana_1_2_a.c",
        "ana ruiz_1_2_a.c",
        "a_1_2_",
        "",
    ] {
        assert_eq!(Name::parse(other), None, "{other}");
    }
}
