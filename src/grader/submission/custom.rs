//! Finds the files of a submission that are in the language which the exercise defines.

use std::ffi::OsStr;
use std::path::Path;

use super::entry::{Entry, folded};

/// Marks the files that may be the program, and says whether there is any. They are those with `extension`; but
/// if one is called as one of the `stems`, best first, it alone is, whatever the others say of it.
pub fn mark_sources(entries: &mut [Entry], extension: &OsStr, stems: &[&str]) -> bool {
    let has_extension = |name: &Path| {
        name.extension()
            .is_some_and(|own| own.eq_ignore_ascii_case(extension))
    };
    if !entries.iter().any(|entry| has_extension(&entry.name)) {
        // Notepad saves `main.js` as `main.js.txt`.
        for entry in entries.iter_mut() {
            let inner = entry.name.with_extension("");
            let is_text = entry
                .name
                .extension()
                .is_some_and(|own| own.eq_ignore_ascii_case("txt"));
            if is_text && has_extension(&inner) {
                entry.saved_as = Some(std::mem::replace(&mut entry.name, inner));
            }
        }
    }
    let is_called = |entry: &Entry, stem: &str| {
        has_extension(&entry.name) && folded(entry.stem()) == folded(stem)
    };
    let stem = stems
        .iter()
        .find(|stem| entries.iter().any(|entry| is_called(entry, stem)));
    for entry in entries.iter_mut() {
        entry.is_custom_source = match stem {
            Some(stem) => is_called(entry, stem),
            None => has_extension(&entry.name),
        };
    }
    entries.iter().any(|entry| entry.is_custom_source)
}
