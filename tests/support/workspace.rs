//! A temporary folder in which to write exercises and submissions, and run `cotejo` on them.

use std::fs;
use std::io::{Cursor, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use assert_cmd::Command;
use serde_json::Value;
use tempfile::TempDir;

use super::{command, fixtures};

pub struct Workspace(TempDir);

/// What `cotejo check --format json` gave.
#[derive(Debug)]
pub struct Checked {
    pub code: Option<i32>,
    /// Null if there was no grade.
    pub report: Value,
    pub stderr: String,
}

impl Workspace {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// With an exercise `ex` of one case, whose script is `3 4` and whose golden is `7`.
    pub fn with_sum() -> Self {
        let workspace = Self::new();
        workspace.write("ex/a.in", "3 4\n").write("ex/a.out", "7\n");
        workspace
    }

    /// A program that passes [`Self::with_given_files`] only if the modes and the folder reach it.
    pub const USES_GIVEN_FILES: &str =
        "#!/bin/sh\n[ ! -x datos ] && : > salida/vacia/x && ./bin/siete\n";

    /// With an exercise `ex` whose case starts with a script, a plain file and an empty folder.
    pub fn with_given_files() -> Self {
        let workspace = Self::with_sum();
        workspace
            .script("ex/a.before/bin/siete", "echo 7")
            .write("ex/a.before/datos", "");
        fs::create_dir_all(workspace.path("ex/a.before/salida/vacia")).unwrap();
        workspace
    }

    pub fn root(&self) -> &Path {
        self.0.path()
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.root().join(name)
    }

    pub fn write(&self, name: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> &Self {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
        self
    }

    /// Copies a file, or a folder with all that is in it.
    pub fn copy(&self, source: impl AsRef<Path>, name: impl AsRef<Path>) -> &Self {
        let Ok(entries) = fs::read_dir(&source) else {
            return self.write(name, fs::read(source).unwrap());
        };
        for entry in entries.map(Result::unwrap) {
            self.copy(entry.path(), name.as_ref().join(entry.file_name()));
        }
        self
    }

    /// Writes an executable shell script.
    pub fn script(&self, name: &str, body: &str) -> &Self {
        self.write(name, format!("#!/bin/sh\n{body}\n"));
        fs::set_permissions(self.path(name), fs::Permissions::from_mode(0o755)).unwrap();
        self
    }

    pub fn read(&self, name: impl AsRef<Path>) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn cotejo(&self, args: &[&str]) -> Command {
        let mut cotejo = command("cotejo");
        cotejo.args(args).current_dir(self.root());
        cotejo
    }

    pub fn check(&self, args: &[&str]) -> Checked {
        Checked::from_run(self.cotejo(&["check", "--format=json"]).args(args))
    }

    /// The text feedback of `cotejo check`.
    pub fn feedback(&self, args: &[&str]) -> String {
        let output = self.cotejo(&["check"]).args(args).output().unwrap();
        String::from_utf8(output.stdout).unwrap()
    }
}

impl Checked {
    pub fn from_run(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        Self {
            code: output.status.code(),
            report: serde_json::from_slice(&output.stdout).unwrap_or_default(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    /// Checks the outcome, and the exit code that goes with it.
    #[track_caller]
    pub fn is(&self, outcome: &str) -> &Self {
        assert_eq!(
            self.report["outcome"],
            outcome,
            "{}{}",
            self.stderr,
            self.feedback()
        );
        assert_eq!(self.code, Some(i32::from(outcome != "passed")));
        self
    }

    #[track_caller]
    pub fn says(&self, words: &str) -> &Self {
        assert!(
            self.feedback().contains(words),
            "no {words:?} in:\n{}",
            self.feedback()
        );
        self
    }

    /// Checks that there is no grade, and why.
    #[track_caller]
    pub fn is_refused(&self, cause: &str) {
        assert_eq!((self.code, &self.report), (Some(2), &Value::Null));
        assert!(
            self.stderr.contains(cause),
            "no {cause:?} in: {}",
            self.stderr
        );
    }

    /// Every text that is meant for the student.
    pub fn feedback(&self) -> String {
        let list = |key: &str| self.report[key].as_array().into_iter().flatten();
        let texts = list("rules")
            .map(|rule| &rule["feedback"])
            .chain(list("notes"));
        let texts = [&self.report["obstacle"]].into_iter().chain(texts);
        Vec::from_iter(
            texts
                .filter_map(Value::as_str)
                .filter(|text| !text.is_empty()),
        )
        .join("\n")
    }

    pub fn case_outcomes(&self) -> Vec<&str> {
        let cases = self.report["cases"].as_array().unwrap().iter();
        cases
            .map(|case| case["outcome"].as_str().unwrap())
            .collect()
    }
}

/// The bytes of a zip with these files.
pub fn zip(files: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in files {
        zip.start_file(name.as_ref(), zip::write::SimpleFileOptions::default())
            .unwrap();
        zip.write_all(contents.as_ref()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Our C solution of Cáliz, with each pair's first text replaced by its second.
pub fn caliz_with(edits: &[(&str, &str)]) -> String {
    let source = fs::read_to_string(fixtures().join("solutions/caliz/caliz.c")).unwrap();
    edits.iter().fold(source, |source, (old, new)| {
        assert!(source.contains(old), "{old:?} is not in caliz.c");
        source.replace(old, new)
    })
}
