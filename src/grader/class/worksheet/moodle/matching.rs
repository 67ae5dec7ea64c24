//! Whose submission each row of the worksheet is for. In doubt, it is nobody's.
//!
//! A folder's number is a participant's or a group's, and means another person in another assignment.
//! So it is never trusted against the name beside it.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::sheet::{Participant, Worksheet};
use crate::grader::class::moodle;
use crate::grader::class::roster::{Student, folded};

/// Words that unrelated people's names share.
const PARTICLES: [&str; 6] = ["de", "del", "la", "las", "los", "y"];
/// What Moodle calls everyone while marking is anonymous.
const ANONYMOUS: [&str; 2] = ["participant", "participante"];

/// Submissions are given by their places among the students.
pub enum Match {
    Absent,
    One(usize),
    Several(Vec<usize>),
    /// The submission with this row's number has somebody else's name.
    OtherName(usize),
    /// Moodle gives another group's folder the same name as this row's.
    TwinGroup(Vec<usize>),
}

impl Worksheet {
    /// A match for each of the participants.
    pub(super) fn matches(&self, students: &[&Student]) -> Vec<Match> {
        let mut groups = HashMap::<_, HashSet<_>>::new();
        for group in self.participants.iter().map(|one| self.group_of(one)) {
            if !group.is_empty() {
                let alike = groups.entry(moodle::as_in_a_folder(group)).or_default();
                alike.insert(group);
            }
        }
        let mut by_group = HashMap::<_, Vec<_>>::new();
        let mut by_number = HashMap::<_, Vec<_>>::new();
        for (place, student) in students.iter().enumerate() {
            let Some((id, name)) = &student.moodle else {
                continue;
            };
            match (moodle::as_in_a_folder(name), id) {
                (name, _) if groups.contains_key(&name) => {
                    by_group.entry(name).or_default().push(place);
                }
                (name, Some(id)) => by_number.entry(*id).or_default().push((place, name)),
                (_, None) => {}
            }
        }
        let match_of = |participant: &Participant| {
            let group = moodle::as_in_a_folder(self.group_of(participant));
            let mut own = by_group.get(&group).cloned().unwrap_or_default();
            if !own.is_empty() && groups[&group].len() > 1 {
                return Match::TwinGroup(own);
            }
            let mut stranger = None;
            for (place, name) in by_number.get(&participant.id).into_iter().flatten() {
                match groups.is_empty() {
                    true if self.may_be_called(participant, name) => own.push(*place),
                    true => stranger = Some(*place),
                    false if self.is_member_called(participant, &group, name) => own.push(*place),
                    false => {}
                }
            }
            match own[..] {
                [] => stranger.map_or(Match::Absent, Match::OtherName),
                [only] => Match::One(only),
                _ => Match::Several(own),
            }
        };
        self.participants.iter().map(match_of).collect()
    }

    fn group_of<'a>(&self, participant: &'a Participant) -> &'a str {
        participant.row.value(self.columns.group)
    }

    fn words_of(&self, participant: &Participant) -> BTreeSet<String> {
        words(&moodle::as_in_a_folder(
            participant.row.value(self.columns.name),
        ))
    }

    /// Sites order and shorten names as they like, so one shared word is enough.
    fn may_be_called(&self, participant: &Participant, name: &str) -> bool {
        let (own, other) = (self.words_of(participant), words(name));
        let is_no_name = |words: &BTreeSet<_>| words.is_empty() || is_anonymous(words);
        is_no_name(&own) || is_no_name(&other) || !own.is_disjoint(&other)
    }

    /// Among groups, a folder is one member's only if it says so. An older Moodle gives each member
    /// a `Group-Name`; a teacher may add a column of groups to an individual assignment's sheet.
    fn is_member_called(&self, participant: &Participant, group: &str, name: &str) -> bool {
        match name.strip_prefix(&format!("{group}-")) {
            Some(member) => self.may_be_called(participant, member),
            None => {
                let words = words(name);
                is_anonymous(&words) || !words.is_empty() && words == self.words_of(participant)
            }
        }
    }
}

/// The words that tell one person from another: no initials, particles or numbers.
fn words(name: &str) -> BTreeSet<String> {
    let name = folded(name);
    let words = name.split(|c: char| !c.is_alphabetic());
    let telling = words.filter(|word| word.len() > 1 && !PARTICLES.contains(word));
    telling.map(Into::into).collect()
}

fn is_anonymous(words: &BTreeSet<String>) -> bool {
    words.len() == 1 && ANONYMOUS.iter().any(|&word| words.contains(word))
}
