//! Turns the changes that were accepted, and nothing else, into writes.

use std::collections::btree_map::{BTreeMap, Entry};

use super::Changes;
use super::changes::File;
use super::pieces::Edit;
use super::revision::Topic;
use super::transcript::Document;
use crate::grader::compare::{Masked, Masks};
use crate::grader::disk::{Batch, read};
use crate::grader::model::{Result, ensure};

impl Changes<'_> {
    /// Adds the accepted changes to `batch`.
    pub fn stage(&self, is_accepted: impl Fn(usize) -> bool, batch: &mut Batch) -> Result<()> {
        let is_touched = |file: &&File| file.changes.iter().any(|&change| is_accepted(change));
        let is_whole = |file: &File| file.changes.iter().all(|&change| is_accepted(change));
        let goes = |file: &File| file.revision.is_to_go && is_whole(file);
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

        // By the number of its case, each transcript that changes, with the new screen and exit code of its steps.
        let mut transcripts = BTreeMap::new();
        for file in files {
            let (case, revision) = (self.cases[file.case], &file.revision);
            if goes(file) {
                batch.remove(&revision.name);

                continue;
            }
            let edits = revision.edits.iter().zip(&file.changes);
            let edits = edits.filter(|&(_, &change)| is_accepted(change));
            let edits = edits.map(|((_, edit), _)| edit);
            let bytes = spliced(&revision.old, &revision.new, edits);
            let bytes = match is_whole(file) {
                true => settled(&bytes, revision.new.raw(), &case.comparison.masks),
                false => &bytes,
            };
            let Some(place) = revision.step else {
                batch.write(&revision.name, bytes);
                continue;
            };
            let (document, steps) = match transcripts.entry(file.case) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => new.insert((
                    Document::parse(&case.name, &case.expected[0].golden)?,
                    BTreeMap::new(),
                )),
            };
            let step = &document.steps[place.index];
            let (screen, status) = steps
                .entry(place.index)
                .or_insert((step.screen.clone(), step.status));
            match revision.edits[0].0 {
                Topic::Status { is, .. } => *status = is,
                _ => *screen = bytes.into(),
            }
        }
        for (case, (document, steps)) in transcripts {
            batch.write(&self.cases[case].name, document.rewritten(&steps));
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

/// A mask may depend on the text around it, and then only the new text itself is sure to pass.
fn settled<'a>(spliced: &'a [u8], new: &'a [u8], masks: &Masks) -> &'a [u8] {
    if masks.equate(spliced, new) {
        spliced
    } else {
        new
    }
}
