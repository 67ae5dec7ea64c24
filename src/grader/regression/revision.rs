//! What each file of a case would have to become for the case to pass.

use super::align;
use super::pieces::Edit;
use crate::grader::compare::Masked;
use crate::grader::model::{Case, End, Status};
use crate::grader::runner::reference::Flaw;

/// What a change is about. Only edits of one topic can be the same change.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Topic {
    /// The case with this number has no golden yet. All its files count as one change.
    NewCase(usize),
    /// The program did not exit by itself, but ended as these words say.
    Broken(String),
    Stdout,
    Stderr,
    Contents,
    /// What a function returns or raises.
    Value,
    Status {
        was: Status,
        is: i32,
    },
    Made(String),
    NotMade(String),
    Deleted(String),
    NotDeleted(String),
    MoreGoldens,
    FewerGoldens,
    /// The program ends before it has printed or read these lines of a transcript.
    Unread,
    /// The program waits, and its transcript has no answer.
    Unanswered,
    /// A command of a transcript came to an end that no transcript can ask for.
    Stopped(End),
}

impl Topic {
    pub fn can_be_accepted(&self) -> bool {
        !matches!(self, Self::Broken(_) | Self::Unanswered | Self::Stopped(_))
    }

    /// Whether its edits are told apart by what they take out and put in.
    pub fn is_on_text(&self) -> bool {
        matches!(
            self,
            Self::Stdout
                | Self::Stderr
                | Self::Contents
                | Self::Value
                | Self::Unread
                | Self::Unanswered
        )
    }
}

/// The step of a transcript that a revision is of.
#[derive(Clone, Copy)]
pub struct StepPlace {
    pub index: usize,
    /// How many lines of the file come before the revision's text.
    pub lines_before: usize,
}

/// One file of a case, or one step of a transcript, as it is and as it would be.
pub struct Revision {
    /// The file's path in the folder of cases.
    pub name: String,
    /// What it held when it was read, if it was there.
    pub stored: Option<Vec<u8>>,
    /// What the case expects as things are, which a file that is not there says too.
    pub old: Masked,
    pub new: Masked,
    /// The file is to be removed once every edit is accepted.
    pub is_to_go: bool,
    pub step: Option<StepPlace>,
    /// The edits from `old` to `new`. Their offsets are those of the masked texts.
    pub edits: Vec<(Topic, Edit)>,
}

/// What a run of one case calls for.
#[derive(Default)]
pub struct Finding {
    /// How the program ended, if it did not exit by itself. No golden can ask for that.
    pub flaw: Option<Flaw>,
    pub revisions: Vec<Revision>,
    /// How many of its files are right as they are.
    pub unchanged: usize,
}

impl Finding {
    /// How far the case is from passing.
    pub fn size(&self) -> usize {
        if self.flaw.is_some() {
            return usize::MAX;
        }
        self.revisions.iter().map(|one| one.edits.len()).sum()
    }
}

impl Revision {
    /// The revision of the file `name` of `case`. `None` stands for a file that is not there, or is to go.
    pub fn new(
        case: &Case,
        name: String,
        topic: Topic,
        stored: Option<&[u8]>,
        new: Option<Vec<u8>>,
    ) -> Self {
        let is_to_go = new.is_none();
        let [old, new] = [stored.unwrap_or_default().into(), new.unwrap_or_default()]
            .map(|raw| case.comparison.masks.mask(raw));
        let edits = match topic {
            Topic::Stdout | Topic::Stderr | Topic::Contents | Topic::Value => {
                align::edits(old.text(), new.text(), topic == Topic::Stdout)
            }
            _ => vec![Edit {
                old: 0..old.text().len(),
                new: 0..new.text().len(),
            }],
        };
        let edits = edits.into_iter().map(|edit| (topic.clone(), edit));
        Self {
            name,
            stored: stored.map(Into::into),
            old,
            new,
            is_to_go,
            step: None,
            edits: edits.collect(),
        }
    }

    /// The line of the file at which `old` starts, from 1.
    pub fn first_line(&self) -> usize {
        1 + self.step.map_or(0, |step| step.lines_before)
    }

    /// What the edit with this number takes out, and what it puts in.
    pub fn texts(&self, edit: usize) -> [&[u8]; 2] {
        let Edit { old, new } = self.edits[edit].1.clone();
        [&self.old.text()[old], &self.new.text()[new]]
    }

    /// Whether no other edit is in the lines of this one.
    pub fn is_alone(&self, edit: usize) -> bool {
        let are_apart = |two: &[(Topic, Edit)]| {
            let (first, second) = (&two[0].1.old, &two[1].1.old);
            self.old.text()[first.end.saturating_sub(1)..second.start].contains(&b'\n')
        };
        let near = edit.saturating_sub(1)..self.edits.len().min(edit + 2);
        self.edits[near].windows(2).all(are_apart)
    }

    /// How many edits it has, and then how many bytes of those are not where they were.
    pub fn distance(&self) -> (usize, usize) {
        let moved = |(_, edit): &(Topic, Edit)| {
            let core = edit.core(self.old.text(), self.new.text());
            core.old.len() + core.new.len()
        };
        (self.edits.len(), self.edits.iter().map(moved).sum())
    }
}
