//! Everything that a case gives a program.

use anyhow::{Context, Result};
use sha2::{Digest, Sha256};

use super::Files;
use crate::grader::text;

#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Input {
    /// The script.
    pub stdin: Vec<u8>,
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

    pub fn is_only_a_script(&self) -> bool {
        self.args.is_empty() && self.env.is_empty() && self.files.is_empty()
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
