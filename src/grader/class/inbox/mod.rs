//! What the class handed in, in a folder or a zip: its entries, and a student's files on demand.
//!
//! The zip is never unpacked whole. Each student's part has limits of its own, so that a damaged or
//! huge entry is that student's fault and nobody else's trouble.

mod entry;
mod layout;
mod listing;

use std::fs;
use std::path::Path;

pub use entry::{Entry, Part, stage};
use listing::Listing;

use crate::grader::model::{Context, Error, Result};
use crate::grader::submission::archive::Allowance;
use crate::grader::warnings::Warnings;

/// Bytes and entries of the class's zip.
const CLASS_LIMIT: Allowance = Allowance::new(16 << 30, 1_000_000);

/// The entries of the students in the folder or the zip at `path`. The teacher's `own` files may lie among them, and are left out.
pub fn open(path: &Path, own: &[&Path], is_sheet: bool, warnings: &Warnings) -> Result<Vec<Entry>> {
    let top = if fs::metadata(path)?.is_dir() {
        let own: Vec<_> = own.iter().flat_map(|path| path.canonicalize()).collect();
        Listing::of_folder(path, &own)?
    } else {
        Listing::of_zip(path, CLASS_LIMIT)
            .map_err(Error::for_teacher)
            .context("it is no folder, nor a usable zip")?
    };
    let class = layout::class(top, is_sheet, warnings)?;
    for text in class.warnings {
        warnings.add(text);
    }
    Ok(class.entries)
}
