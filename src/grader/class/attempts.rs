//! The names in the downloads of course sites that keep each of a student's attempts.
//!
//! Blackboard and Brightspace put the student and the time in the name of every entry. VPL gives each
//! student a folder, which holds a folder for each attempt.

use std::collections::HashSet;

use chrono::NaiveDateTime;
use regex::regex;

use super::inbox::Entry;

/// `Tarea_agil_attempt_2026-03-02-10-00-00_suma.c`, or `31-7 - Ana Gil - Mar 2, 2026 1000 AM - suma.c`.
#[derive(Debug, PartialEq)]
pub struct Name<'a> {
    /// Brightspace's numbers for the student and the assignment. Blackboard has none.
    pub id: Option<&'a str>,
    /// Blackboard's starts with the assignment's title, which [`title_length`] measures.
    pub student: &'a str,
    pub time: NaiveDateTime,
    /// The student's own name for the file, and empty for a folder. None for Blackboard's receipt.
    pub file: Option<&'a str>,
}

impl<'a> Name<'a> {
    /// The first time in a name counts: the student chose what follows, and may imitate a classmate there.
    pub fn parse(name: &'a str) -> Option<Self> {
        Self::of_brightspace(name).or_else(|| Self::of_blackboard(name))
    }

    fn of_blackboard(name: &'a str) -> Option<Self> {
        let form = regex!(
            r"(?s)^(.+?)_(?:attempt|intento)_([0-9]{4}(?:[-_. T]?[0-9]{2}){4,5})(?:_(.+)|\.txt)$"
        );
        let found = form.captures(name)?;
        Some(Self {
            id: None,
            student: found.get(1)?.as_str(),
            time: time_of(&found[2])?,
            file: found.get(3).map(|file| file.as_str()),
        })
    }

    fn of_brightspace(name: &'a str) -> Option<Self> {
        let form = regex!(
            r"(?s)^([0-9]+-[0-9]+) - (.+?) ?- (\w+ [0-9]+, [0-9]{4}) ([0-9]{1,2})[:_]?([0-9]{2}) ([AP]M)(?: - (.+))?$"
        );
        let found = form.captures(name)?;
        let time = format!("{} {}:{} {}", &found[3], &found[4], &found[5], &found[6]);
        Some(Self {
            id: Some(found.get(1)?.as_str()),
            student: found.get(2)?.as_str(),
            time: NaiveDateTime::parse_from_str(&time, "%B %d, %Y %I:%M %p").ok()?,
            file: Some(found.get(7).map_or("", |file| file.as_str())),
        })
    }
}

/// The length of `Tarea 1_` in Blackboard's `Tarea 1_agil` and `Tarea 1_luis_p`. A title and a user name
/// may both hold a `_`, so the title is what all the students share.
pub fn title_length(names: &[Name]) -> usize {
    let blackboards = names.iter().filter(|name| name.id.is_none());
    let students: HashSet<_> = blackboards.map(|name| name.student).collect();
    let first = students.iter().next().copied().unwrap_or_default();
    for (place, _) in first.rmatch_indices('_') {
        let title = &first[..=place];
        let follows_it = |student: &&str| student.starts_with(title) && *student != title;
        if students.iter().all(follows_it) {
            return title.len();
        }
    }
    0
}

/// The latest of a student's `entries`, if all of them are attempts: folders that are named after a time,
/// such as `2026-03-02-10-00-00`. VPL's own output for an attempt is beside it, in `….ceg`.
pub fn latest(entries: Vec<Entry>) -> Option<Entry> {
    let mut attempts = Vec::new();
    for entry in entries {
        let name = entry.name.to_str().filter(|_| entry.is_folder)?;
        let time = time_of(name.strip_suffix(".ceg").unwrap_or(name))?;
        if !name.ends_with(".ceg") {
            attempts.push((time, entry));
        }
    }
    let latest = attempts.into_iter().max_by_key(|(time, _)| *time);
    latest.map(|(_, entry)| entry)
}

/// Reads a text that is only a year, a month, a day, an hour, a minute and perhaps a second.
pub fn time_of(text: &str) -> Option<NaiveDateTime> {
    if !regex!("^[0-9]{4}(?:[-_. T]?[0-9]{2}){4,5}$").is_match(text) {
        return None;
    }
    let digits: String = text.chars().filter(char::is_ascii_digit).collect();
    NaiveDateTime::parse_from_str(&format!("{digits:0<14}"), "%Y%m%d%H%M%S").ok()
}
