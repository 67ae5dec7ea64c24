//! One file of a delivery, or one piece of a file, and which others it needs.

use std::ops::Range;

use super::claim::{Claim, Names};
use crate::grader::language::Language;
use crate::grader::submission::gather::{Entry, is_header};

/// A larger file is data or an executable, and is not searched for the names of others.
const LARGEST_READ: u64 = 1 << 20;

pub struct Item {
    pub entry: Entry,
    pub claim: Claim,
    /// The file's name without its folders, in lower case.
    pub name: String,
    pub text: String,
    /// The indices of its lines in the student's file, if it is a piece.
    pub lines: Option<Range<usize>>,
}

impl Item {
    pub fn new(entry: Entry, claim: Claim) -> Self {
        // One that cannot be read is met again, and reported, when it is copied.
        let text = (entry.size <= LARGEST_READ).then(|| entry.read_text().ok());
        let name = entry
            .name
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase();
        Self {
            entry,
            claim,
            name,
            text: text.flatten().unwrap_or_default(),
            lines: None,
        }
    }

    /// The file's name as the student knows it, with the lines of a piece.
    pub fn shown(&self) -> String {
        let lines = self
            .lines
            .as_ref()
            .map(|lines| format!(":{}-{}", lines.start + 1, lines.end));
        self.entry.shown() + &lines.unwrap_or_default()
    }

    /// Whether it holds nothing but blank lines and comments, as a course's placeholder does.
    pub fn is_empty(&self) -> bool {
        let is_blank = |line: &str| {
            line.is_empty()
                || line.starts_with("//")
                || (line.starts_with('#') && self.entry.language() == Some(Language::Python))
        };
        self.entry.size <= LARGEST_READ && self.text.lines().map(str::trim).all(is_blank)
    }

    pub fn is_program(&self) -> bool {
        match self.entry.language() {
            Some(language) => {
                (language.has_main)(&self.text)
                    && !language.never_main.contains(&self.entry.stem())
                    && !self.entry.is_test()
            }
            None => self.text.starts_with("#!"),
        }
    }

    /// The modules that this file may import, if it is in the language that the `exercise` defines.
    pub fn custom_imports(&self, exercise: &Names) -> Vec<&str> {
        let own = self.entry.name.extension().unwrap_or_default();
        match &exercise.custom_extension {
            Some(extension) if own.eq_ignore_ascii_case(extension) => {
                (Language::Custom.imports)(&self.text)
            }
            _ => Vec::new(),
        }
    }

    /// Says of another file whether this one needs it: a module that it imports, a header or data that
    /// it names, or, if this is a header, a source without a start that includes it.
    pub fn uses(&self) -> impl Fn(&Item) -> bool {
        let (own, is_own_header) = (self.entry.language(), is_header(&self.entry.name));
        let is_code = own.is_some() || is_own_header || self.is_program();
        let text = if is_code { &self.text } else { "" }.to_lowercase();
        let imports = own.map_or(Vec::new(), |own| (own.imports)(&self.text));
        let includes = own.map_or(Vec::new(), |own| (own.includes)(&self.text));
        move |other| match other.entry.language() {
            Some(language) => {
                let is_package = |folder: &str| {
                    language.never_main.contains(&other.entry.stem())
                        && other.entry.folder().ends_with(folder)
                };
                let is_meant = |&name: &&str| name == other.entry.stem() || is_package(name);
                let implements = || {
                    let is_named = other.entry.stem() == self.entry.stem()
                        || names(&(language.includes)(&other.text), &self.name);
                    is_named && !other.is_program() && other.claim.exercises.is_empty()
                };
                own == Some(language) && imports.iter().any(is_meant)
                    || names(&includes, &other.name)
                    || is_own_header && implements()
            }
            None => !other.is_program() && text.contains(&other.name),
        }
    }
}

/// Whether one of these paths leads to a file called `name`, which is in lower case.
fn names(paths: &[&str], name: &str) -> bool {
    let mut paths = paths.iter();
    paths.any(|path| path.to_lowercase().rsplit(['/', '\\']).next() == Some(name))
}
