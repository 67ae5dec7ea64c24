//! Everything that a case gives a program.

use anyhow::{Context, Result};
use sha2::{Digest, Sha256};

use super::Files;
use crate::grader::call::Call;
use crate::grader::text;
use crate::grader::text::{plain, teacher};

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Input {
    /// The script.
    pub stdin: Vec<u8>,
    /// The script is a call of one function, such as `area(2)`, which a driver makes.
    pub is_call: bool,
    pub args: Vec<String>,
    /// Environment variables, each as `KEY=value`.
    pub env: Vec<String>,
    /// What the program's folder holds when it starts.
    pub files: Files,
    /// The number in `NAME.seed`. A case that has one is run with it by every command, also when nothing is graded.
    pub stored_seed: Option<u64>,
}

impl Input {
    /// An input that is only a script.
    pub fn script(stdin: impl Into<Vec<u8>>) -> Self {
        Self {
            stdin: stdin.into(),
            ..Self::default()
        }
    }

    /// The call that this input is, if it is one.
    pub fn call(&self) -> Option<Call> {
        self.is_call
            .then(|| Call::parse(&String::from_utf8_lossy(&self.stdin)).ok())?
    }

    /// The input as a teacher is shown it, with each row after a newline.
    pub fn shown(&self) -> String {
        if self.is_only_a_script() && self.stored_seed.is_none() || self.is_call {
            return teacher::script(&self.stdin);
        }
        let mut shown = String::new();
        if !self.args.is_empty() {
            shown += &format!(
                "\n  arguments:{}",
                teacher::script(self.args.join("\n").as_bytes())
            );
        }
        for (name, bytes) in &self.files.contents {
            shown += &format!("\n  file {}:{}", plain::text(name), teacher::script(bytes));
        }
        if let Some(seed) = self.stored_seed {
            shown += &format!("\n  seed: {seed}");
        }
        shown + "\n  script:" + &teacher::script(&self.stdin)
    }

    pub fn is_only_a_script(&self) -> bool {
        !self.is_call && self.args.is_empty() && self.env.is_empty() && self.files.is_empty()
    }

    /// The script, the arguments and the contents of the files: the texts that a program may repeat.
    pub fn texts(&self) -> impl Iterator<Item = &[u8]> {
        let files = self.files.contents.values().map(Vec::as_slice);
        let args = self.args.iter().map(String::as_bytes);
        [&self.stdin[..]].into_iter().chain(args).chain(files)
    }

    /// Sorts inputs from the smallest. Ties go by the contents, so that the name of a case never decides anything.
    pub fn by_size(&self) -> (usize, &Self) {
        (self.texts().map(<[u8]>::len).sum(), self)
    }

    /// Reads the contents of `NAME.seed`.
    pub fn parse_seed(bytes: &[u8]) -> Result<u64> {
        let seed = text::read(bytes).trim().parse().ok();
        seed.context("it must hold a random seed: one whole number from 0 up, of 19 digits at most")
    }

    /// The random seed is the stored one, or else a hash of the input. So each run of a case draws the same
    /// numbers, whatever the case is called.
    pub fn seed(&self) -> u64 {
        if let Some(seed) = self.stored_seed {
            return seed;
        }
        let mut hash = Sha256::new_with_prefix(&self.stdin);
        for word in self.args.iter().chain(&self.env) {
            hash.update(word);
        }
        for bytes in self.files.contents.values() {
            hash.update(bytes);
        }
        let hash = hash.finalize();
        u64::from_le_bytes(std::array::from_fn(|at| hash[at]))
    }
}
