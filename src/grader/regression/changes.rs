//! Every edit that a run of the cases calls for, gathered into distinct changes.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use super::likeness::{Likeness, Likenesses};
use super::pieces::Edit;
use super::revision::{Finding, Revision, Topic};
use crate::grader::model::Case;
use crate::grader::runner::reference::Flaw;

/// How many different texts of one change are kept to be shown.
const EXAMPLES: usize = 3;

pub struct Changes<'a> {
    pub(super) folder: &'a Path,
    pub(super) cases: Vec<&'a Case>,
    /// The distinct changes, in the order in which they first occur.
    pub all: Vec<Change>,
    pub(super) files: Vec<File>,
    /// How many files are right as they are.
    pub unchanged: usize,
    /// What a recording leaves out, and in which cases.
    pub unguarded: BTreeMap<String, Vec<&'a str>>,
}

pub(super) struct File {
    pub case: usize,
    pub revision: Revision,
    /// The revision as it is shown, with the case's answers among its prompts.
    pub with_answers: Option<Revision>,
    /// The change that each of its edits belongs to.
    pub changes: Vec<usize>,
}

pub struct Change {
    pub(super) kind: Kind,
    /// The numbers of the cases that have it, in order.
    pub(super) cases: Vec<usize>,
    pub(super) places: usize,
    pub(super) examples: Vec<Example>,
    /// The change also occurs in other texts than its `examples`.
    pub(super) has_more: bool,
}

pub(super) enum Kind {
    /// A case that has no golden yet. All its files count as one change.
    NewCase,
    Edit(Topic),
    Broken(Flaw),
}

pub(super) struct Example {
    pub file: usize,
    pub edit: usize,
    /// The line of the golden at which the edit is, from 1.
    pub line: usize,
}

#[derive(PartialEq, Eq, Hash)]
enum Key {
    NewCase(usize),
    Edit(Topic, Option<Likeness>),
    Broken(String),
}

impl Change {
    pub fn can_be_accepted(&self) -> bool {
        match &self.kind {
            Kind::NewCase => true,
            Kind::Edit(topic) => topic.can_be_accepted(),
            Kind::Broken(_) => false,
        }
    }
}

impl<'a> Changes<'a> {
    pub fn new(folder: &'a Path, cases: Vec<&'a Case>, findings: Vec<Finding>) -> Self {
        let mut changes = Self {
            folder,
            cases,
            all: Vec::new(),
            files: Vec::new(),
            unchanged: 0,
            unguarded: BTreeMap::new(),
        };
        let (mut known, mut likenesses) = Default::default();
        for (case, finding) in findings.into_iter().enumerate() {
            if let Some(flaw) = finding.flaw {
                let key = Key::Broken(flaw.to_string());
                changes.count(&mut known, key, case, || Kind::Broken(flaw));
            }
            changes.unchanged += finding.unchanged;
            for revision in finding.revisions {
                changes.add(case, revision, &mut known, &mut likenesses);
            }
        }
        changes
    }

    fn add(
        &mut self,
        case: usize,
        revision: Revision,
        known: &mut HashMap<Key, usize>,
        likenesses: &mut Likenesses,
    ) {
        let (old, new) = (revision.old.text(), revision.new.text());
        let is_new = self.cases[case].expected.is_empty();
        let (mut changes, mut line, mut counted) = (Vec::new(), revision.first_line(), 0);
        for (number, (topic, edit)) in revision.edits.iter().enumerate() {
            let change = if is_new {
                self.count(known, Key::NewCase(case), case, || Kind::NewCase)
            } else {
                let likeness = || likenesses.of(old, edit.old.clone(), &new[edit.new.clone()]);
                let key = Key::Edit(topic.clone(), topic.is_on_text().then(likeness));
                self.count(known, key, case, || Kind::Edit(topic.clone()))
            };
            changes.push(change);
            line += memchr::memchr_iter(b'\n', &old[counted..edit.old.start]).count();
            counted = edit.old.start;

            let Change {
                examples, has_more, ..
            } = &mut self.all[change];
            let is_shown = |example: &Example| {
                let other = self
                    .files
                    .get(example.file)
                    .map_or(&revision, |file| &file.revision);
                texts(other, &other.edits[example.edit].1) == texts(&revision, edit)
            };
            if is_new || !*has_more && !examples.iter().any(is_shown) {
                *has_more = !is_new && examples.len() == EXAMPLES;
                examples.extend((!*has_more).then_some(Example {
                    file: self.files.len(),
                    edit: number,
                    line,
                }));
            }
        }
        self.files.push(File {
            case,
            revision,
            with_answers: None,
            changes,
        });
    }

    /// Notes one more place that has the change, and gives its number.
    fn count(
        &mut self,
        known: &mut HashMap<Key, usize>,
        key: Key,
        case: usize,
        kind: impl FnOnce() -> Kind,
    ) -> usize {
        let number = *known.entry(key).or_insert_with(|| {
            self.all.push(Change {
                kind: kind(),
                cases: Vec::new(),
                places: 0,
                examples: Vec::new(),
                has_more: false,
            });
            self.all.len() - 1
        });
        let change = &mut self.all[number];
        change.places += 1;
        if change.cases.last() != Some(&case) {
            change.cases.push(case);
        }
        number
    }

    /// For each case, the numbers of its changes.
    pub(super) fn by_case(&self) -> Vec<Vec<usize>> {
        let mut lists = vec![Vec::new(); self.cases.len()];
        for (number, change) in self.all.iter().enumerate() {
            change
                .cases
                .iter()
                .for_each(|&case| lists[case].push(number));
        }
        lists
    }
}

fn texts<'a>(revision: &'a Revision, edit: &Edit) -> [&'a [u8]; 2] {
    [
        &revision.old.text()[edit.old.clone()],
        &revision.new.text()[edit.new.clone()],
    ]
}
