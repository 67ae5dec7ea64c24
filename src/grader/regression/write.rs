//! Turns the changes that were accepted, and nothing else, into writes.

use super::Changes;
use super::changes::File;
use super::pieces::Edit;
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
        for File { revision, .. } in &files {
            let path = self.folder.join(&revision.name);
            ensure!(
                path.is_dir() && revision.stored.is_none() || read(&path)? == revision.stored,
                "{} has changed since the cases were run; nothing was written",
                path.display()
            );
        }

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
            batch.write(&revision.name, bytes);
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
