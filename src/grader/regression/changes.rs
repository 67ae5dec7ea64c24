//! Every edit that a run of the cases calls for, gathered into distinct changes.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use super::likeness::{Likeness, Likenesses};
use super::revision::{Finding, Revision, Topic};
use crate::grader::model::Case;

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
    pub(super) topic: Topic,
    /// The numbers of the cases that have it, in order.
    pub(super) cases: Vec<usize>,
    pub(super) places: usize,
    pub(super) examples: Vec<Example>,
    /// The change also occurs in other texts than its `examples`.
    pub(super) has_more: bool,
    /// For a program that broke, what it said in the first such case.
    pub(super) last_words: String,
}

pub(super) struct Example {
    pub file: usize,
    pub edit: usize,
    /// The line of the golden at which the edit is, from 1.
    pub line: usize,
}

/// What the edits of one change share.
type Key = (Topic, Option<Likeness>);

impl Change {
    pub fn can_be_accepted(&self) -> bool {
        self.topic.can_be_accepted()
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
                let key = (Topic::Broken(flaw.to_string()), None);
                changes.count(&mut known, key, case, flaw.details());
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
            let key = if is_new {
                (Topic::NewCase(case), None)
            } else {
                let likeness = || likenesses.of(old, edit.old.clone(), &new[edit.new.clone()]);
                (topic.clone(), topic.is_on_text().then(likeness))
            };
            let change = self.count(known, key, case, String::new());
            changes.push(change);
            line += memchr::memchr_iter(b'\n', &old[counted..edit.old.start]).count();
            counted = edit.old.start;

            let change = &mut self.all[change];
            let is_shown = |example: &Example| {
                let file = self.files.get(example.file);
                let other = file.map_or(&revision, |file| &file.revision);
                other.texts(example.edit) == revision.texts(number)
            };
            if !is_new && (change.has_more || change.examples.iter().any(is_shown)) {
                continue;
            }
            change.has_more = !is_new && change.examples.len() == EXAMPLES;
            if !change.has_more {
                change.examples.push(Example {
                    file: self.files.len(),
                    edit: number,
                    line,
                });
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
        last_words: String,
    ) -> usize {
        let number = *known.entry(key).or_insert_with_key(|(topic, _)| {
            self.all.push(Change {
                topic: topic.clone(),
                last_words,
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
            for &case in &change.cases {
                lists[case].push(number);
            }
        }
        lists
    }
}
