//! Copies the chosen source, and what lies beside it, into the folder where it is built.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::fs;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::archive::Allowance;
use super::clutter::DATA_LIMIT;
use super::entry::{SOURCE_LIMIT, folded};
use super::gather::{Entry, SIZE_LIMIT};
use super::recipe::Recipe;
use crate::grader::disk::inside;
use crate::grader::language::Companions;
use crate::grader::model::{Context, Result};
use crate::grader::sandbox::Sandbox;
use crate::grader::text;

const MOST_INCLUDE_FOLDERS: usize = 200;
/// What a second name for a file counts against the size limit, which so bounds their number.
const LINK_COST: u64 = 4096;

pub(super) struct Project<'a> {
    recipe: &'a Recipe<'a>,
    sandbox: &'a Sandbox<'a>,
    /// The folder of the submission that the sandbox's stands for.
    base: &'a Path,
    main_name: PathBuf,
    /// The files beside the main one, each with its name in the sandbox.
    others: Vec<(&'a Entry, &'a Path)>,
}

impl<'a> Project<'a> {
    pub fn new(recipe: &'a Recipe, sandbox: &'a Sandbox) -> Result<Self> {
        let (main, language, root) = (&recipe.choice.main, recipe.language, recipe.root());
        let base = match language.names_folders && recipe.run.is_none() {
            true => "".as_ref(),
            false => root,
        };
        let required =
            (language.file_name)(&main.read_text()?, main.stem()).filter(|name| name.len() < 200);
        let name = recipe.rename.map(Into::into).or(required);
        let name = name.unwrap_or_else(|| format!("{}.{}", main.stem(), language.extensions[0]));
        let main_name = match name.contains('/') {
            true => name.into(),
            false => main.folder().strip_prefix(base).unwrap_or(base).join(name),
        };
        let place = |entry: &'a Entry| {
            let name = entry.name.strip_prefix(base).ok()?;
            let is_in_the_way = name.starts_with(&main_name)
                || recipe.output().is_some_and(|made| name.starts_with(made));
            let most = match entry.is_header_of(language) {
                true => SOURCE_LIMIT,
                false => DATA_LIMIT,
            };
            let is_bulk =
                !entry.is_support && entry.language() != Some(language) && entry.size > most;
            let is_other = entry.name != main.name && entry.name.starts_with(root);
            (is_other && !is_in_the_way && !is_bulk).then_some((entry, name))
        };
        Ok(Self {
            recipe,
            sandbox,
            base,
            others: recipe.choice.entries.iter().filter_map(place).collect(),
            main_name,
        })
    }

    /// Copies the files into the build's folder, and returns the sources for the compiler, the main one first.
    pub fn copy(&self) -> Result<Vec<String>> {
        let mut allowance = Allowance::new(SIZE_LIMIT, usize::MAX);
        for &(entry, name) in &self.others {
            allowance.spend(if entry.is_support { 0 } else { entry.size }, 1)?;
            self.write(name, &self.contents(entry)?)?;
        }
        let [before, after] = self.recipe.wrapping.map(str::as_bytes);
        let main = self.contents(&self.recipe.choice.main)?;
        self.write(&self.main_name, &[before, &main, after].concat())?;
        let included = self.follow_includes(&mut allowance)?;
        let mut sources = vec![format!("./{}", self.main_name.display())];
        for (entry, name) in self.companions(&included)? {
            // gcc would take `UTIL.C` for C++.
            let usual = name.with_extension(self.recipe.language.extensions[0]);
            if usual != name {
                self.write(&usual, &self.contents(entry)?)?;
            }
            sources.push(format!("./{}", usual.display()));
        }
        Ok(sources)
    }

    /// The teacher's compiled files. A student's are left over from their own machine.
    pub fn objects(&self) -> Vec<String> {
        let is_object = |(entry, name): &&(&Entry, &Path)| {
            let mut suffixes = self.recipe.language.objects.iter();
            entry.is_support && suffixes.any(|suffix| name.extension() == Some(suffix.as_ref()))
        };
        let objects = self.others.iter().filter(is_object);
        objects
            .map(|(_, name)| format!("./{}", name.display()))
            .collect()
    }

    /// Options that let the compiler find the headers in any of the project's folders. The teacher's are also found
    /// as `<curso.h>`, after the system's, so that a student's own `time.h` beside them hides nothing.
    pub fn include_options(&self) -> BTreeSet<String> {
        let option = |flag: &str, folder: &Path| {
            let folder = folder.strip_prefix(self.base).ok()?;
            Some(format!("{flag}./{}", folder.display()))
        };
        let choice = self.recipe.choice;
        let is_header = |entry: &&Entry| entry.is_header_of(self.recipe.language);
        let headers = choice.entries.iter().filter(is_header);
        let teachers = headers
            .clone()
            .filter(|entry| entry.is_support)
            .flat_map(|entry| [entry.folder(), choice.main.folder()]);
        headers
            .filter_map(|entry| option("-iquote", entry.folder()))
            .take(MOST_INCLUDE_FOLDERS)
            .chain(teachers.filter_map(|folder| option("-idirafter", folder)))
            .collect()
    }

    /// The sources that are compiled with the main one: those that it uses, and those near it that
    /// are no programs themselves. Copies count once, and an `included` one not at all.
    fn companions(&self, included: &HashSet<&Path>) -> Result<Vec<(&'a Entry, &'a Path)>> {
        let (choice, language) = (self.recipe.choice, self.recipe.language);
        let is_near = |entry: &Entry| match language.companions {
            Companions::None => false,
            Companions::Near => entry.name.starts_with(choice.main.folder()),
            Companions::All => true,
        };
        let mut sources = self.others.clone();
        sources.retain(|(entry, _)| entry.language() == Some(language) && is_near(entry));
        // A copy's name is the original's with something added.
        sources.sort_by_key(|(_, name)| (!included.contains(name), name.as_os_str().len()));
        let (mut seen, mut companions) = (HashSet::new(), Vec::new());
        for (entry, name) in sources {
            let text = entry.read_text()?;
            let is_part = entry.is_support
                || choice.used.contains(&entry.name)
                || !(entry.is_test() || (language.has_main)(&text));
            if is_part && seen.insert(text) && !included.contains(name) {
                companions.push((entry, name));
            }
        }
        companions.sort_by_key(|(_, name)| *name);
        Ok(companions)
    }

    /// Gives the files that the main one includes. Windows and macOS find a file whatever its letter
    /// case, so each is also put where the source that names it will look.
    fn follow_includes(&self, allowance: &mut Allowance) -> Result<HashSet<&'a Path>> {
        let mut by_name = HashMap::<_, Vec<_>>::new();
        for &(entry, name) in &self.others {
            let key = folded(&name.file_name().unwrap_or_default().to_string_lossy());
            by_name.entry(key).or_default().push((entry, name));
        }
        let (language, main) = (self.recipe.language, &self.recipe.choice.main);
        let code = self
            .others
            .iter()
            .filter(|(entry, _)| entry.is_code_of(language));
        let mut included = HashSet::new();
        for &(source, place) in code.chain([&(main, &*self.main_name)]) {
            for spelling in (language.includes)(&source.read_text()?) {
                let key = folded(spelling);
                let namesakes = key.rsplit('/').next().and_then(|name| by_name.get(name));
                let namesakes = namesakes.map_or(&[][..], Vec::as_slice);
                if source.path == main.path {
                    included.extend(namesakes.iter().map(|(_, name)| *name));
                }
                let Some(path) = resolved(place, spelling) else {
                    continue;
                };
                let meant = resolved(place, &key).map(|path| folded(&path.to_string_lossy()));
                let is_meant = |(_, name): &&(_, &Path)| {
                    let name = folded(&name.to_string_lossy());
                    Path::new(&name).ends_with(&key) || Some(name) == meant
                };
                if !namesakes.iter().any(|(_, name)| name.ends_with(spelling))
                    && let Some((_, original)) = namesakes.iter().find(is_meant)
                {
                    self.link(original, &path, allowance)?;
                }
            }
        }
        Ok(included)
    }

    /// Gives a file a second name, if that is free. It is a link and no copy, so that `#pragma once` holds.
    fn link(&self, original: &Path, name: &Path, allowance: &mut Allowance) -> Result<()> {
        let [original, link] = [original, name].map(|name| self.sandbox.folder().join(name));
        if link
            .symlink_metadata()
            .is_err_and(|cause| cause.kind() == ErrorKind::NotFound)
        {
            allowance.spend(LINK_COST, 1)?;
            // This makes its folders.
            self.sandbox.create(name)?;
            let made = fs::remove_file(&link).and_then(|()| fs::hard_link(original, &link));
            made.context("cannot copy the submission")?;
        }
        Ok(())
    }

    /// Code that its compiler would refuse only for how an editor saved it becomes UTF-8.
    fn contents(&self, entry: &Entry) -> Result<Vec<u8>> {
        let (bytes, language) = (entry.read()?, self.recipe.language);
        let own = entry
            .language()
            .or(entry.is_code_of(language).then_some(language));
        let recodes = self.recipe.treatment.recodes;
        Ok(
            match own.is_some_and(|own| recodes || (own.is_recoded)(&bytes)) {
                true => text::read(&bytes).into(),
                false => bytes,
            },
        )
    }

    fn write(&self, name: &Path, bytes: &[u8]) -> Result<()> {
        let written = self.sandbox.create(name)?.write_all(bytes);
        written.context("cannot copy the submission")
    }
}

/// Resolves an `#include` of `spelling` from the file at `place`, unless it leads out of the project.
fn resolved(place: &Path, spelling: &str) -> Option<PathBuf> {
    let path = inside(&place.parent()?.join(spelling))?;
    (spelling.len() < 200 && !spelling.contains('\0')).then_some(path)
}
