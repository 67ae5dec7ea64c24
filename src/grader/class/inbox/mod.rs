//! What the class handed in, in a folder or a zip: its entries, and a student's files on demand.
//!
//! The zip is never unpacked whole. Each student's part has limits of its own, so that a damaged or
//! huge entry is that student's fault and nobody else's trouble.

mod entry;
mod layout;
mod listing;

use std::fs::{self};
use std::path::Path;

pub use entry::{Entry, Inbox, Part};
use listing::Listing;

use crate::grader::model::{Context, Error, Result};
use crate::grader::warnings::Warnings;

/// Bytes and entries of the class's zip.
const CLASS_LIMIT: (u64, usize) = (16 << 30, 1_000_000);

impl Inbox {
    /// The teacher's `own` files may lie among the submissions, and are left out.
    pub fn open(
        path: &Path,
        own: &[&Path],
        is_sheet: bool,
        warnings: &Warnings,
    ) -> Result<(Self, Vec<Entry>)> {
        let open = || {
            let top = match fs::metadata(path)?.is_dir() {
                true => {
                    let own = Vec::from_iter(own.iter().flat_map(|path| path.canonicalize()));
                    Listing::of_folder(path, &own)?
                }
                false => Listing::of_zip(path, CLASS_LIMIT)
                    .map_err(Error::for_teacher)
                    .context("it is no folder, nor a usable zip")?,
            };
            let class = layout::class(top, is_sheet, warnings)?;
            class
                .warnings
                .into_iter()
                .for_each(|text| warnings.add(text));
            Result::<_>::Ok((class.inbox, class.entries))
        };
        open().with_context(|| format!("cannot read the submissions in {}", path.display()))
    }
}
