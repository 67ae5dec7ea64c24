//! Sets what a program did against the files of its case.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::pieces::Edit;
use super::revision::{Finding, Revision, Topic};
use super::{Scope, align};
use crate::grader::disk::read;
use crate::grader::exercise::alternative_name;
use crate::grader::language::uncaught::Uncaught;
use crate::grader::model::{Case, End, Result};
use crate::grader::runner::Left;
use crate::grader::text;

/// What a program did in a case, apart from its stdout.
#[derive(Default)]
pub struct Behaviour {
    pub status: i32,
    pub stderr: Vec<u8>,
    pub files: Left,
}

pub struct Revisions<'a> {
    folder: &'a Path,
    case: &'a Case,
    revisions: Vec<Revision>,
    unchanged: usize,
}

impl<'a> Revisions<'a> {
    pub fn new(folder: &'a Path, case: &'a Case) -> Self {
        Self {
            folder,
            case,
            revisions: Vec::new(),
            unchanged: 0,
        }
    }

    pub fn finish(self) -> Finding {
        Finding::Ended {
            revisions: self.revisions,
            unchanged: self.unchanged,
        }
    }

    fn goldens(&self) -> impl Iterator<Item = (&'a String, &'a [u8])> + use<'a> {
        let contents = self.case.expected.iter().map(|one| &one.golden[..]);
        self.case.golden_files.iter().zip(contents)
    }

    fn has_golden(&self, output: &[u8]) -> bool {
        let masks = &self.case.comparison.masks;
        self.goldens()
            .any(|(_, golden)| masks.equate(golden, output))
    }

    /// Any one golden is right. If none is, the one that is nearest to `stdout` is to change.
    pub fn add_nearest_golden(&mut self, stdout: Vec<u8>) {
        if self.case.expected.len() <= 1 || self.has_golden(&stdout) {
            self.add_first_golden(stdout);
        } else {
            let revise = |(name, golden): (&String, _)| {
                self.revision(
                    name.clone(),
                    Topic::Stdout,
                    Some(golden),
                    golden,
                    Some(stdout.clone()),
                )
            };
            let nearest = self.goldens().map(revise).min_by_key(Revision::distance);
            self.revisions.extend(nearest);
        }
    }

    /// Unless some golden is `output` already, the first is to become that. The alternatives stay.
    pub fn add_first_golden(&mut self, output: Vec<u8>) {
        if self.has_golden(&output) {
            self.unchanged += 1;
            return;
        }
        let stored = self.goldens().next().map(|(_, golden)| golden);
        let topic = stored.map_or(Topic::MoreGoldens, |_| Topic::Stdout);
        self.compare(self.first_golden(), topic, stored, Some(output));
    }

    fn first_golden(&self) -> String {
        let first = self.case.golden_files.first().cloned();
        first.unwrap_or_else(|| self.file("out"))
    }

    /// The goldens are to be these and no others.
    pub fn add_all_goldens(&mut self, outputs: Vec<Vec<u8>>) {
        let first = self.first_golden();
        let mut stale = BTreeMap::from_iter(self.goldens());
        for (index, output) in outputs.into_iter().enumerate() {
            let name = alternative_name(&first, index);
            let stored = stale.remove(&name);
            let topic = stored.map_or(Topic::MoreGoldens, |_| Topic::Stdout);
            self.compare(name, topic, stored, Some(output));
        }
        for (name, stored) in stale {
            self.compare(name.clone(), Topic::FewerGoldens, Some(stored), None);
        }
    }

    pub fn add(&mut self, behaviour: Behaviour, scope: Scope) -> Result<()> {
        let (was, is) = (self.case.status, behaviour.status);
        if !was.accepts(End::Exited(is)) {
            let (name, stored) = self.read("status")?;
            let new = (is != 0).then(|| format!("{is}\n").into());
            let topic = Topic::Status { was, is };
            let revision = self.revision(name, topic, stored.as_deref(), b"", new);
            self.revisions.push(revision);
        }
        self.add_stderr(behaviour.stderr, is, scope)?;
        self.add_files(behaviour.files, scope)
    }

    fn add_stderr(&mut self, stderr: Vec<u8>, status: i32, scope: Scope) -> Result<()> {
        let (name, stored) = self.read("err")?;
        let summary = |stderr| Some(Uncaught::of(stderr).filter(|_| status != 0)?.0.summary());
        let stays_if_empty = stored.as_ref().is_some_and(Vec::is_empty)
            || scope == Scope::Listed && self.case.stderr.is_some();
        // A golden that only names an uncaught error asks for no more than that.
        let asked = match scope {
            Scope::Listed => stored.as_deref().and_then(summary),
            Scope::Everything => stored.clone(),
        };
        if asked.is_some() && asked == summary(&stderr) {
            self.unchanged += 1;
        } else {
            let new = (stays_if_empty || !stderr.is_empty()).then_some(stderr);
            self.compare(name, Topic::Stderr, stored.as_deref(), new);
        }
        Ok(())
    }

    fn add_files(&mut self, mut left: Left, scope: Scope) -> Result<()> {
        let case = self.case;
        let before = &case.input.files.contents;
        if scope == Scope::Everything {
            let gone = before.keys().filter(|&name| !left.contains_key(name));
            self.add_deleted(gone.map(|name| name.as_str()).collect())?;
        }
        for (name, expected) in &case.after {
            let new = left.remove(name);
            let topic = match new {
                Some(_) => Topic::Contents,
                None if before.contains_key(name) => Topic::Deleted(name.clone()),
                None => Topic::NotMade(name.clone()),
            };
            let file = self.file(&format!("after/{name}"));
            self.compare(file, topic, Some(&expected.golden), new);
        }
        for (name, new) in left {
            let file = self.file(&format!("after/{name}"));
            let revision = match before.get(&name) {
                Some(old) if case.comparison.masks.equate(old, &new) => continue,
                Some(old) => self.revision(file, Topic::Contents, None, old, Some(new)),
                None => self.revision(file, Topic::Made(name), None, b"", Some(new)),
            };
            self.revisions.push(revision);
        }
        Ok(())
    }

    /// Each name that comes onto the list or leaves it is an edit.
    fn add_deleted(&mut self, gone: BTreeSet<&str>) -> Result<()> {
        let (name, stored) = self.read("deleted")?;
        let text = text::read(stored.as_deref().unwrap_or_default());
        let listed = BTreeSet::from_iter(text.lines().filter(|line| !line.trim().is_empty()));
        let (mut old, mut new, mut edits) = (Vec::new(), Vec::new(), Vec::new());
        for &file in listed.union(&gone) {
            let append = |list: &mut Vec<u8>, has_it: bool| {
                let start = list.len();
                list.extend(file.bytes().chain([b'\n']).filter(|_| has_it));
                start..list.len()
            };
            let edit = Edit {
                old: append(&mut old, listed.contains(file)),
                new: append(&mut new, gone.contains(file)),
            };
            match (edit.old.is_empty(), edit.new.is_empty()) {
                (true, _) => edits.push((Topic::Deleted(file.into()), edit)),
                (_, true) => edits.push((Topic::NotDeleted(file.into()), edit)),
                _ => {}
            }
        }
        self.unchanged += usize::from(stored.is_some() && edits.is_empty());
        self.revisions.extend((!edits.is_empty()).then(|| Revision {
            name,
            stored,
            old: old.into(),
            new: new.into(),
            is_to_go: gone.is_empty(),
            edits,
        }));
        Ok(())
    }

    fn file(&self, suffix: &str) -> String {
        format!("{}.{suffix}", self.case.name)
    }

    fn read(&self, suffix: &str) -> Result<(String, Option<Vec<u8>>)> {
        let name = self.file(suffix);
        let stored = read(&self.folder.join(&name))?;
        Ok((name, stored))
    }

    fn compare(&mut self, name: String, topic: Topic, stored: Option<&[u8]>, new: Option<Vec<u8>>) {
        match (stored, &new) {
            (None, None) => {}
            (Some(old), Some(new)) if self.case.comparison.masks.equate(old, new) => {
                self.unchanged += 1
            }
            _ => {
                let revision = self.revision(name, topic, stored, stored.unwrap_or_default(), new);
                self.revisions.push(revision);
            }
        }
    }

    fn revision(
        &self,
        name: String,
        topic: Topic,
        stored: Option<&[u8]>,
        old: &[u8],
        new: Option<Vec<u8>>,
    ) -> Revision {
        let is_to_go = new.is_none();
        let [old, new] =
            [old.into(), new.unwrap_or_default()].map(|raw| self.case.comparison.masks.mask(raw));
        let edits = match topic {
            Topic::Stdout | Topic::Stderr | Topic::Contents => {
                align::edits(old.text(), new.text(), topic == Topic::Stdout)
            }
            _ => vec![Edit {
                old: 0..old.text().len(),
                new: 0..new.text().len(),
            }],
        };
        Revision {
            name,
            stored: stored.map(Into::into),
            old,
            new,
            is_to_go,
            edits: edits
                .into_iter()
                .map(|edit| (topic.clone(), edit))
                .collect(),
        }
    }
}
