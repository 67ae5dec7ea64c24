//! Turns the changes that were accepted, and nothing else, into writes.

use std::collections::BTreeMap;

use super::Changes;
use super::changes::File;
use super::pieces::Edit;
use super::revision::Topic;
use super::transcript::Document;
use crate::grader::compare::Masked;
use crate::grader::disk::{Batch, read};
use crate::grader::model::{Result, ensure};

impl Changes<'_> {
    /// Adds the accepted changes to `batch`.
    pub fn stage(&self, is_accepted: impl Fn(usize) -> bool, batch: &mut Batch) -> Result<()> {
        let is_touched = |file: &&File| file.changes.iter().any(|&change| is_accepted(change));
        let files: Vec<&File> = self.files.iter().filter(is_touched).collect();
        for File { case, revision, .. } in &files {
            let path = self.folder.join(&revision.name);
            let stored = match revision.step {
                Some(_) => Some(&self.cases[*case].expected[0].golden),
                None => revision.stored.as_ref(),
            };
            ensure!(
                path.is_dir() && stored.is_none() || read(&path)?.as_ref() == stored,
                "{} has changed since the cases were run; nothing was written",
                path.display()
            );
        }

        // By the number of its case, each transcript that changes, with the steps' revisions and their new texts.
        let mut transcripts = BTreeMap::<_, Vec<_>>::new();
        for file in files {
            let (case, revision) = (self.cases[file.case], &file.revision);
            let is_whole = file.changes.iter().all(|&change| is_accepted(change));
            let edits = revision.edits.iter().zip(&file.changes);
            let edits = edits.filter(|&(_, &change)| is_accepted(change));
            let edits = edits.map(|((_, edit), _)| edit);
            let mut bytes = spliced(&revision.old, &revision.new, edits);
            // A mask may depend on the text around it, and then only the new text itself is sure to pass.
            if is_whole && !case.comparison.masks.equate(&bytes, revision.new.raw()) {
                bytes = revision.new.raw().into();
            }
            if let Some(place) = revision.step {
                let steps = transcripts.entry(file.case).or_default();
                steps.push((place.index, revision, bytes));
            } else if is_whole && revision.is_to_go {
                batch.remove(&revision.name);
            } else {
                batch.write(&revision.name, bytes);
            }
        }
        for (case, revisions) in transcripts {
            let (case, mut steps) = (self.cases[case], BTreeMap::new());
            let document = Document::parse(&case.name, &case.expected[0].golden)?;
            for (index, revision, bytes) in revisions {
                let step = &document.steps[index];
                let (screen, status) = steps
                    .entry(index)
                    .or_insert((step.screen.clone(), step.status));
                match revision.edits[0].0 {
                    Topic::Status { is, .. } => *status = is,
                    _ => *screen = bytes,
                }
            }
            batch.write(&case.name, document.rewritten(&steps));
        }
        Ok(())
    }
}

/// The old text with only these edits. Elsewhere even what is masked stays as it was.
pub(super) fn spliced<'a>(
    old: &Masked,
    new: &Masked,
    edits: impl Iterator<Item = &'a Edit>,
) -> Vec<u8> {
    let (mut bytes, mut done) = (Vec::new(), 0);
    for edit in edits {
        let (gone, come) = (old.raw_span(&edit.old), new.raw_span(&edit.new));
        bytes.extend_from_slice(&old.raw()[done..gone.start]);
        bytes.extend_from_slice(&new.raw()[come]);
        done = gone.end;
    }
    bytes.extend_from_slice(&old.raw()[done..]);
    bytes
}
