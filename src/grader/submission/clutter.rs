//! What in a submission is not the student's work. A folder and an archive go by the same rule.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::entry::{Packing, is_header, without_txt};
use crate::grader::language::{self, Language};

/// An entry's path, if it stays inside the folder. Old Windows tools separate with `\`.
pub fn enclosed(name: &str) -> Option<PathBuf> {
    let is_absolute =
        name.starts_with(['/', '\\']) || matches!(name.as_bytes(), [_, b':', b'/' | b'\\', ..]);
    let mut parts = name.split(['/', '\\']);
    let is_enclosed = !is_absolute && !name.contains('\0') && parts.all(|part| part != "..");
    is_enclosed.then(|| name.replace('\\', "/").into())
}

/// A larger file that is not code is a report or a video, and is left behind.
pub(super) const DATA_LIMIT: u64 = 1 << 20;
/// Those that belong to no language of ours.
const TOOL_FOLDERS: [&str; 2] = ["__MACOSX", "node_modules"];
/// What `pack --for students` hands out. A student who works in that folder may hand it all in.
const HANDOUT: [&str; 2] = ["probar.sh", "grader.tar.gz"];
const WINDOWS_STREAMS: [&str; 3] = ["Zone.Identifier", "SmartScreen", "com.dropbox.attrs"];

/// `is_beside` says whether something of a given name lies in the same folder.
pub(super) fn is_clutter(name: &str, is_beside: impl Fn(&str) -> bool) -> bool {
    let mut folders = language::profiles().flat_map(|profile| profile.tool_folders);
    name.starts_with('.')
        // VS Code saves the last lines that were run under this name.
        || name.starts_with("tempCodeRunnerFile.")
        || is_windows_stream(name)
        || TOOL_FOLDERS.contains(&name)
        || HANDOUT.contains(&name)
        || folders.any(|folders| {
            folders.names.contains(&name)
                && (folders.marks.is_empty() || folders.marks.iter().any(|mark| is_beside(mark)))
        })
}

/// Whether `name` is that of the metadata which Windows attaches to a download. Copied to WSL, it becomes a
/// file of its own: `ana.c:Zone.Identifier`. Seen from Windows, that colon is a private-use character.
pub fn is_windows_stream(name: &str) -> bool {
    let split = name.rsplit_once([':', '\u{F03A}']);
    split.is_some_and(|(_, stream)| WINDOWS_STREAMS.contains(&stream))
}

/// The names in an archive, which tell what is worth unpacking.
pub(super) struct Listing<'a> {
    /// Each file or folder that marks a tool's folders, as the path before its name and that name.
    marks: HashSet<(&'a str, &'a str)>,
    has_source: bool,
}

impl<'a> Listing<'a> {
    pub fn new(paths: impl Iterator<Item = &'a str> + Clone) -> Self {
        let folders = language::profiles().flat_map(|profile| profile.tool_folders);
        let marks = Vec::from_iter(folders.flat_map(|folders| folders.marks));
        let found = paths.clone().flat_map(steps);
        let mut listing = Self {
            marks: found.filter(|(_, name)| marks.contains(&name)).collect(),
            has_source: false,
        };
        let mut sources =
            paths.filter(|path| Language::of(path.as_ref()).is_some_and(|own| !own.is_for_drafts));
        listing.has_source = sources.any(|path| !listing.ignores(path));
        listing
    }

    /// A path that leaves its folder is wanted, so that unpacking refuses it.
    pub fn wants(&self, path: &str, size: u64) -> bool {
        // Without source, a large file may be the executable.
        let is_bulk = self.has_source && size > DATA_LIMIT && !may_hold_code(path.as_ref());
        enclosed(path).is_none() || !(is_bulk || self.ignores(path))
    }

    fn ignores(&self, path: &str) -> bool {
        steps(path).any(|(before, name)| {
            name != "." && is_clutter(name, |mark| self.marks.contains(&(before, mark)))
        })
    }
}

fn may_hold_code(path: &Path) -> bool {
    Language::of(without_txt(path).as_deref().unwrap_or(path)).is_some()
        || is_header(path)
        || Packing::of(path).is_some()
        || super::notebook::is_notebook(path)
}

/// Splits a path into its names, each with the part of the path before it.
fn steps(path: &str) -> impl Iterator<Item = (&str, &str)> {
    path.split(['/', '\\']).scan(0, |at, name| {
        let before = &path[..*at];
        *at += name.len() + 1;
        Some((before, name))
    })
}

#[test]
fn a_folder_is_a_tools_by_what_lies_beside_it() {
    let paths = [
        ("./a/env/pyvenv.cfg", true),
        ("./a/env/bin/activate_this.py", false),
        ("./a/env/suma.py", true),
        ("./a/lib/calc.py", true),
        ("b\\Cargo.toml", true),
        ("b\\target\\out.rs", false),
        ("c/target/Main.java", true),
        ("c/.vs/x", false),
        (".vs/../../x", true),
    ];
    let listing = Listing::new(paths.iter().map(|(path, _)| *path));
    for (path, is_wanted) in paths {
        assert_eq!(listing.wants(path, 0), is_wanted, "{path}");
    }
}
