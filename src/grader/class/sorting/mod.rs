//! Sorts the files of a delivery among the exercises of a sheet, so that each is graded by itself.
//!
//! An exercise gets the files that it [`claim`]s, and those that they use. A change to any other file
//! therefore leaves its result as it is.

mod claim;

use std::collections::HashSet;
use std::fs::File;
use std::path::PathBuf;

use anyhow::Context;
use claim::Claim;
pub use claim::Names;

use crate::grader::language::{self, Language};
use crate::grader::model::{Rejection, Result};
use crate::grader::sandbox::Scratch;
use crate::grader::submission::archive::{self, Allowance};
use crate::grader::submission::gather::Entry;

const NAMES_SHOWN: usize = 8;
/// A larger file is data or an executable, and is not searched for the names of others.
const LARGEST_READ: u64 = 1 << 20;

/// What the teacher should look into.
#[derive(Clone, PartialEq)]
pub enum Doubt {
    /// No file is for the exercise. These are the files that belong to no exercise.
    Missing(Vec<String>),
    /// Each of these different programs could be the one for the exercise.
    Several(Vec<String>),
    /// This file was graded for another exercise too.
    Shared(String),
}

pub struct Sorted<'a> {
    sheet: &'a [Names],
    files: Vec<Item<'a>>,
}

struct Item<'a> {
    entry: &'a Entry,
    claim: Claim,
    /// The file's name without its folders, in lower case.
    name: String,
    text: String,
}

/// The files of a delivery that are for one exercise.
pub struct Share<'a> {
    pub files: Vec<&'a Entry>,
    pub doubt: Option<Doubt>,
}

impl<'a> Sorted<'a> {
    pub fn new(sheet: &'a [Names], entries: &'a [Entry], is_from_canvas: bool) -> Self {
        let paths = Vec::from_iter(entries.iter().map(|entry| &*entry.name));
        let claims = claim::claims(sheet, &paths, is_from_canvas);
        let file = |(entry, claim): (&'a Entry, _)| {
            // One that cannot be read is met again, and reported, when it is copied.
            let text = (entry.size <= LARGEST_READ).then(|| entry.read_text().ok());
            let name = entry.name.file_name().unwrap_or_default();
            Item {
                entry,
                claim,
                name: name.to_string_lossy().to_lowercase(),
                text: text.flatten().unwrap_or_default(),
            }
        };
        let files = entries.iter().zip(claims).map(file).collect();
        Self { sheet, files }
    }

    pub fn share(&self, exercise: usize) -> Result<Share<'a>, (Rejection, Doubt)> {
        let is_own = |file: &&Item| file.claim.exercises.contains(&exercise);
        let mut own = Vec::from_iter(self.files.iter().filter(is_own));
        // As in any submission, a program outside an archive comes before what is in one.
        let programs = own.iter().filter(|file| file.is_program());
        if let Some(depth) = programs.map(|file| file.entry.depth).min() {
            own.retain(|file| file.entry.depth <= depth);
        }
        if own.is_empty() {
            let strays = self.files.iter();
            let strays = strays.filter(|file| file.claim.exercises.is_empty());
            let strays = Vec::from_iter(strays.take(NAMES_SHOWN).map(|file| file.entry.shown()));
            let globs = self.sheet[exercise].globs.clone();
            let rejection = Rejection::Missing(globs, strays.clone());
            return Err((rejection, Doubt::Missing(strays)));
        }
        let doubt = doubt(&own);
        let mut had = HashSet::<_>::from_iter(own.iter().map(|file| &file.name));
        let mut next = 0;
        while let Some(&user) = own.get(next) {
            let (uses, imports) = (user.uses(), user.custom_imports(&self.sheet[exercise]));
            let uses = |other: &Item| {
                let is_alike = other.entry.name.extension() == user.entry.name.extension();
                uses(other) || is_alike && imports.contains(&other.entry.stem())
            };
            let (others, before) = (self.files.iter(), own.len());
            own.extend(others.filter(|other| !had.contains(&other.name) && uses(other)));
            had.extend(own[before..].iter().map(|file| &file.name));
            next += 1;
        }
        let files = own.iter().map(|file| file.entry).collect();
        Ok(Share { files, doubt })
    }
}

fn doubt(own: &[&Item]) -> Option<Doubt> {
    let mut programs = Vec::from_iter(own.iter().filter(|file| file.is_program()));
    if programs.iter().any(|file| !file.entry.may_be_draft()) {
        programs.retain(|file| !file.entry.may_be_draft());
    }
    let shared = programs.iter().find(|file| file.claim.exercises.len() > 1);
    if let Some(file) = shared {
        return Some(Doubt::Shared(file.entry.shown()));
    }
    let users = Vec::from_iter(programs.iter().map(|file| (&file.name, file.uses())));
    let mut texts = HashSet::new();
    programs.retain(|file| {
        let mut others = users.iter().filter(|(name, _)| **name != file.name);
        !others.any(|(_, uses)| uses(file)) && texts.insert(&file.text)
    });
    let names = programs.iter().take(NAMES_SHOWN);
    (programs.len() > 1).then(|| Doubt::Several(names.map(|file| file.entry.shown()).collect()))
}

impl Item<'_> {
    fn is_program(&self) -> bool {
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
    fn custom_imports(&self, exercise: &Names) -> Vec<&str> {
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
    fn uses(&self) -> impl Fn(&Item) -> bool {
        let (own, is_own_header) = (self.entry.language(), is_header(self.entry));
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

pub fn is_header(entry: &Entry) -> bool {
    let extension = entry.name.extension().unwrap_or_default();
    let mut headers = language::profiles().flat_map(|profile| profile.headers);
    headers.any(|header| extension.eq_ignore_ascii_case(header))
}

impl Share<'_> {
    /// A folder with these files alone, each at its own path.
    pub fn stage(&self, scratch: &Scratch) -> Result<PathBuf> {
        let folder = scratch.folder()?;
        let (bytes, entries) = super::inbox::STUDENT_LIMIT;
        let mut allowance = Allowance::new(bytes, entries);
        for entry in &self.files {
            let name = entry.shown();
            let file = File::open(&entry.path).with_context(|| format!("cannot read {name}"))?;
            archive::save(file, &name, &folder, &mut allowance)?;
        }
        Ok(folder)
    }
}
