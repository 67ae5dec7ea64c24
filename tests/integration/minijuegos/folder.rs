//! A data folder of a test's own.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use assert_cmd::assert::Assert;
use tempfile::TempDir;

use crate::support::{binary, command};

pub struct Folder(TempDir);

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(TempDir::new().unwrap());
        for (name, text) in files {
            fs::write(folder.file(name), text).unwrap();
        }
        folder
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.file(name)).unwrap()
    }

    /// The names of its files, in order.
    pub fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(self.path()).unwrap().map(Result::unwrap);
        let names = entries.map(|entry| entry.file_name().into_string().unwrap());
        let mut names: Vec<_> = names.collect();
        names.sort();
        names
    }

    /// The program on this folder, with its input and output piped.
    pub fn game(&self) -> Command {
        let mut game = Command::new(binary("minijuegos"));
        game.args(["--echo", "--data", "."])
            .current_dir(self.path());
        game.stdin(Stdio::piped()).stdout(Stdio::piped());
        game
    }

    pub fn run(&self, script: &str) -> Assert {
        let mut game = command("minijuegos");
        game.args(["--echo", "--data", "."])
            .current_dir(self.path());
        game.write_stdin(script).assert()
    }
}
