//! Tells a folder that an earlier run wrote from one in which a run would replace the user's own files.

use std::fs;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::{GRADES, PAGE, Store, Stored, feedback, read_json, result};
use crate::grader::class::grades;
use crate::grader::class::roster::Student;
use crate::grader::workers::locked;

/// How the title of every page of ours ends.
const PAGE_MARK: &str = " · Cotejo</title>";

impl Store {
    /// A file in the way, in a folder that shows no earlier run. Where one does show, such a file is an edited
    /// one of ours. Results alone, as shards leave them, vouch for neither a page nor a sheet of grades.
    pub(super) fn foreign_file(
        &self,
        inputs: &[&Path],
        reports: &[&str],
        students: &[Student],
    ) -> Option<PathBuf> {
        let has_mark = |name: &str, mark: &str| {
            let bytes = fs::read(self.out.join(name));
            bytes.is_ok_and(|bytes| memchr::memmem::find(&bytes, mark.as_bytes()).is_some())
        };
        // Anyone's sheet may start as that of several exercises does.
        let has_page = has_mark(PAGE, PAGE_MARK);
        let has_grades = has_mark(GRADES, grades::HEADER)
            || has_mark(GRADES, grades::SHEET_HEADER) && self.has_results();
        if has_page || has_grades || !locked(&self.manifest).is_empty() {
            return None;
        }
        for name in [PAGE, GRADES] {
            if reports.contains(&name) && self.out.join(name).is_file() {
                return Some(self.out.join(name));
            }
        }
        // A worksheet may be filled in where it lies.
        let inputs = Vec::from_iter(inputs.iter().flat_map(|input| input.canonicalize()));
        let is_input = |path: &Path| path.canonicalize().is_ok_and(|real| inputs.contains(&real));
        let stems = students.iter().map(|student| &student.stem);
        let files = stems.flat_map(|stem| {
            let results = self.shelves.iter().map(|shelf| result(shelf, stem));
            results.chain([self.out.join(feedback(stem))])
        });
        let mut files = files.chain(reports.iter().map(|name| self.out.join(name)));
        // This comes first, so that what another shard writes meanwhile is not taken for foreign.
        let taken = files.find(|path| path.is_file() && !is_input(path))?;
        (!self.has_results()).then_some(taken)
    }

    fn has_results(&self) -> bool {
        let files = WalkDir::new(self.results()).max_depth(2);
        let mut files = files.into_iter().flatten();
        files.any(|file| read_json::<Stored>(file.path()).is_some())
    }
}
