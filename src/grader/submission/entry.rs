//! One file of a submission: what its name says that it is, and its contents.

use std::collections::{BTreeSet, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

use crate::grader::digest::Digest;
use crate::grader::disk::read_start;
use crate::grader::language::{self, Language};
use crate::grader::model::{Context, Result, rejection, require};
use crate::grader::sandbox::Scratch;
use crate::grader::text;

pub(super) const SOURCE_LIMIT: u64 = 4 << 20;

#[derive(Clone)]
pub struct Entry {
    /// The file's path in the submission, in UTF-8 and with each accent joined to its letter.
    pub name: PathBuf,
    pub path: PathBuf,
    pub size: u64,
    /// How many archives were opened to reach it.
    pub depth: usize,
    /// The name that it was handed in under, if that had a `.txt` too many or was a copy's: `util-1.h`.
    pub saved_as: Option<PathBuf>,
    /// The file is a support file of the teacher's, laid among the student's.
    pub is_support: bool,
    /// The file has the extension of the language that the exercise defines.
    pub is_custom_source: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Packing {
    Zip,
    Tar,
    /// An archive that is not opened.
    Closed,
}

impl Packing {
    pub fn of(path: &Path) -> Option<Self> {
        let name = path.file_name()?.to_str()?.to_ascii_lowercase();
        let ends = |endings: &[&str]| endings.iter().any(|ending| name.ends_with(ending));
        match () {
            () if ends(&[".zip"]) => Some(Self::Zip),
            () if ends(&[".tar", ".tar.gz", ".tgz"]) => Some(Self::Tar),
            () if ends(&[".7z", ".rar", ".gz", ".xz", ".bz2", ".zst"]) => Some(Self::Closed),
            () => None,
        }
    }
}

/// A path as Windows and macOS compare it.
pub(super) fn folded(path: &str) -> String {
    String::from_iter(path.nfc().flat_map(char::to_lowercase)).replace('\\', "/")
}

/// Whether `path` is named as a header is, in any of our languages.
pub fn is_header(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    let mut headers = language::profiles().flat_map(|profile| profile.headers);
    headers.any(|header| extension.eq_ignore_ascii_case(header))
}

/// `a.c` for `a.c.txt`, which is how Notepad and some browsers save code.
pub(super) fn without_txt(path: &Path) -> Option<PathBuf> {
    let is_text = path.extension()?.eq_ignore_ascii_case("txt");
    let inner = path.with_extension("");
    let extension = inner.extension()?;
    let mut headers = language::profiles().flat_map(|profile| profile.headers);
    let is_code = Language::of(&inner).is_some() || headers.any(|header| extension == *header);
    (is_text && is_code).then_some(inner)
}

impl Entry {
    pub fn language(&self) -> Option<Language> {
        if self.is_custom_source {
            return Some(Language::Custom);
        }
        Language::of(&self.name)
    }

    /// The file's language, if it is among the `allowed`. `None` allows every language.
    pub fn language_among(&self, allowed: Option<&[Language]>) -> Option<Language> {
        self.language()
            .filter(|own| allowed.is_none_or(|all| all.contains(own)))
    }

    /// Whether the file is in a language that students draft in, such as PSeInt, and may not be their program.
    pub fn may_be_draft(&self) -> bool {
        self.language().is_some_and(|own| own.is_for_drafts)
    }

    pub fn stem(&self) -> &str {
        let stem = self.name.file_stem().and_then(|stem| stem.to_str());
        stem.unwrap_or_default()
    }

    pub fn folder(&self) -> &Path {
        self.name.parent().unwrap_or("".as_ref())
    }

    /// Named as unit tests are, which are not the program and need libraries of their own.
    pub fn is_test(&self) -> bool {
        let stem = self.stem();
        stem.starts_with("test_") || stem.ends_with("_test") || stem.ends_with("Test")
    }

    pub fn is_header_of(&self, language: Language) -> bool {
        let extension = self.name.extension().unwrap_or_default();
        let mut headers = language.headers.iter();
        headers.any(|header| extension.eq_ignore_ascii_case(header))
    }

    pub fn is_code_of(&self, language: Language) -> bool {
        self.language() == Some(language) || self.is_header_of(language)
    }

    /// The file's path as the student knows it.
    pub fn shown(&self) -> String {
        let name = self.saved_as.as_ref().unwrap_or(&self.name);
        name.to_string_lossy().into()
    }

    pub(super) fn starts_with_any(&self, magics: &[&[u8]]) -> Result<bool> {
        let start = read_start(&self.path, 8).with_context(|| self.unreadable())?;
        Ok(magics.iter().any(|magic| start.starts_with(magic)))
    }

    pub fn read(&self) -> Result<Vec<u8>> {
        require(self.size <= SOURCE_LIMIT || self.is_support, || {
            let (file, limit) = (self.shown(), SOURCE_LIMIT >> 20);
            rejection!(
                "El archivo {file} ocupa más de {limit} MiB.",
                "The file {file} takes more than {limit} MiB."
            )
        })?;
        fs::read(&self.path).with_context(|| self.unreadable())
    }

    /// A failed read is the machine's fault, since it says nothing of what the file holds.
    pub(super) fn unreadable(&self) -> String {
        format!("cannot read {}", self.shown())
    }

    /// Adds the file's size and up to `most` of its bytes to `digest`.
    pub fn add_to(&self, digest: &mut Digest, most: u64) {
        let read = read_start(&self.path, most);
        digest.add(format!("{} {}", self.size, read.is_ok()));
        digest.add(read.unwrap_or_default());
    }

    /// A file of the same name that holds `text`.
    pub fn with_text(&self, text: &str, scratch: &Scratch) -> Result<Self> {
        let path = scratch.folder()?.join("source");
        fs::write(&path, text)?;
        Ok(Self {
            path,
            size: text.len() as u64,
            ..self.clone()
        })
    }

    /// Whether the file is a source that defines one of these `functions`.
    pub fn defines_any(&self, functions: &BTreeSet<String>) -> bool {
        let (Some(grammar), Ok(text)) = (
            self.language().and_then(|language| language.grammar),
            self.read_text(),
        ) else {
            return false;
        };
        let outline = grammar
            .outline(&grammar.without_main(&text, &HashSet::new()))
            .unwrap_or_default();
        outline.functions.iter().any(|own| {
            functions
                .iter()
                .any(|name| name.eq_ignore_ascii_case(&own.name))
        })
    }

    pub fn read_text(&self) -> Result<String> {
        self.read().map(|bytes| text::read(&bytes))
    }
}
