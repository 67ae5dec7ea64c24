//! A class in a workspace: the exercise in `ex`, the submissions in `subs` and the reports in `out`.

use std::collections::BTreeMap;
use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::support::workspace::Workspace;

/// Programs for [`Workspace::with_sum`].
pub const RIGHT: &str = "#!/bin/sh\nread a b; echo $((a + b))\n";
pub const WRONG: &str = "#!/bin/sh\necho 12\n";
pub const RIGHT_IN_C: &str = "#include <stdio.h>\nint main(void) { puts(\"7\"); }\n";

/// Programs for [`Workspace::with_signs`], each with a mistake of its own.
pub const NO_NEGATIVES: &str = "#!/bin/sh\nread a b; echo $((${a#-} + b))\n";
pub const SUBTRACTS: &str = "#!/bin/sh\nread a b; echo $((a < 0 ? a - b : a + b))\n";

pub struct Ran {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Workspace {
    /// Writes an exercise that adds two numbers, with one rule for each sign of the first.
    pub fn with_signs(&self, folder: &str) -> &Self {
        self.write(format!("{folder}/exercise.toml"), "")
            .write(format!("{folder}/negativos/a.in"), "-3 4\n")
            .write(format!("{folder}/negativos/a.out"), "1\n")
            .write(format!("{folder}/positivos/a.in"), "3 4\n")
            .write(format!("{folder}/positivos/a.out"), "7\n")
    }

    /// The column `score` of `out/grades.csv`, with spaces between its cells.
    pub fn scores(&self) -> String {
        let mut rows = rows(&self.read("out/grades.csv"), b',').into_iter();
        let column = rows.next().unwrap().iter().position(|own| own == "score");
        let scores: Vec<_> = rows.map(|mut row| row.remove(column.unwrap())).collect();
        scores.join(" ")
    }

    pub fn run(&self, args: &[&str]) -> Ran {
        Ran::of(self.cotejo(&["class"]).args(args))
    }

    /// Grades `subs` into `out`, which must succeed.
    #[track_caller]
    pub fn class(&self, args: &[&str]) -> Ran {
        self.run(&[&["ex", "subs", "--out", "out"], args].concat())
            .ok()
    }

    /// Lets in other users, which a confined program may be.
    pub fn open_up(&self) {
        fs::set_permissions(self.root(), Permissions::from_mode(0o755)).unwrap();
    }

    /// The rows of `out/grades.csv`, less the header.
    pub fn grades(&self) -> Vec<Vec<String>> {
        rows(&self.read("out/grades.csv"), b',').split_off(1)
    }

    /// A `student: outcome` for each row.
    pub fn outcomes(&self) -> Vec<String> {
        let rows = self.grades().into_iter();
        rows.map(|row| format!("{}: {}", row[0], row[1])).collect()
    }

    /// The count, the title and the names of each mistake on the page.
    pub fn mistakes(&self) -> Vec<String> {
        let page = self.read("out/index.html");
        let (_, section) = page.split_once("<section id=\"mistakes\"").unwrap();
        let parts = regex::Regex::new(r"(?:count.|<h3|<a [^>]*)>([^<]*)").unwrap();
        let words = |item: &str| {
            let (item, _) = item.split_once("</li>").unwrap();
            let words: Vec<_> = parts
                .captures_iter(item)
                .map(|found| found[1].to_owned())
                .collect();
            words.join(" ")
        };
        section.split("<li").skip(1).map(words).collect()
    }

    /// Every file under a folder, hidden ones included.
    pub fn files(&self, folder: &str) -> BTreeMap<PathBuf, Vec<u8>> {
        let root = self.path(folder);
        let paths = WalkDir::new(&root)
            .into_iter()
            .map(|entry| entry.unwrap().into_path());
        let read = |path: &Path| fs::read(path).unwrap();
        let file = |path: PathBuf| (path.strip_prefix(&root).unwrap().into(), read(&path));
        paths.filter(|path| path.is_file()).map(file).collect()
    }

    pub fn names(&self, folder: &str) -> Vec<String> {
        let names = self.files(folder).into_keys();
        names.map(|name| name.to_str().unwrap().into()).collect()
    }
}

impl Ran {
    pub fn of(command: &mut assert_cmd::Command) -> Self {
        let output = command.output().unwrap();
        Self {
            code: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    #[track_caller]
    pub fn ok(self) -> Self {
        assert_eq!(self.code, Some(0), "{}", self.stderr);
        self
    }

    /// Checks how many were graded anew.
    #[track_caller]
    pub fn graded(self, count: usize) -> Self {
        assert!(
            self.stdout.contains(&format!(": {count} graded,")),
            "{}",
            self.stdout
        );
        self
    }

    #[track_caller]
    pub fn says(self, words: &str) -> Self {
        assert!(
            self.stdout.contains(words),
            "no {words:?} in: {}",
            self.stdout
        );
        self
    }

    #[track_caller]
    pub fn warns(self, words: &str) -> Self {
        assert!(
            self.stderr.contains(words),
            "no {words:?} in: {}",
            self.stderr
        );
        self
    }

    #[track_caller]
    pub fn fails(self, cause: &str) {
        assert_eq!(self.warns(cause).code, Some(2));
    }
}

/// As a CSV reader that is not ours reads them.
pub fn rows(text: &str, delimiter: u8) -> Vec<Vec<String>> {
    let mut reader = csv::ReaderBuilder::new();
    let reader = reader.has_headers(false).delimiter(delimiter);
    let records = reader.from_reader(text.as_bytes()).into_records();
    records
        .map(|row| row.unwrap().iter().map(Into::into).collect())
        .collect()
}

/// The folder that Moodle makes for a student.
pub fn moodle(name: &str, id: u32) -> String {
    format!("{name}_{id}_assignsubmission_file")
}
