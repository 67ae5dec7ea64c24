//! Which exercises a file of a delivery belongs to, by its path alone.

use std::ffi::OsString;
use std::path::Path;

use anyhow::Result;
use glob::{MatchOptions, Pattern};
use regex::regex;

use crate::grader::exercise::{Exercise, number_in};
use crate::grader::language::Language;
use crate::grader::model::{Rejection, rejection};
use crate::grader::submission::gather::original_name;
use crate::grader::text::composed;

/// What one exercise's files are called.
pub struct Names {
    /// The extension of the language that the exercise defines, if it defines one.
    pub custom_extension: Option<OsString>,
    /// The number that students give it, if no other exercise of the sheet has that one.
    pub number: Option<u32>,
    /// The exercise's `match` globs as the teacher wrote them, or else its usual names.
    globs: Vec<String>,
    patterns: Vec<Pattern>,
}

/// How well a glob fits a path. The better of two is the greater.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    /// How many parts of the path lead to the name that fits.
    depth: usize,
    /// How many of the glob's characters stand for themselves.
    spelt_out: usize,
    /// The name fits only once the mark of a copy, such as ` (1)`, is taken off.
    is_original: bool,
}

/// The exercises whose globs fit a file best. There are several only if they fit it equally well.
#[derive(Default)]
pub struct Claim {
    pub exercises: Vec<usize>,
    /// How many parts of the path lead to the name that fits.
    depth: usize,
}

impl Names {
    /// Without `match`, a file or folder called as the exercise, or as its `source` if no other in the
    /// `sheet` has that one.
    pub fn of<'a>(
        exercise: &Exercise,
        sheet: impl Iterator<Item = &'a Exercise> + Clone,
    ) -> Result<Self> {
        let number_of = |own: &Exercise| own.settings.number.or_else(|| number_in(&own.name));
        let number = number_of(exercise);
        let alike = sheet.clone().filter(|other| number_of(other) == number);
        let number = number.filter(|_| exercise.settings.number.is_some() || alike.count() == 1);
        let own = Pattern::escape(&exercise.name);
        let source = &exercise.settings.source;
        let is_own = sheet
            .filter(|other| other.settings.source == *source)
            .count()
            == 1;
        let source = source.as_deref().filter(|_| is_own).map(Pattern::escape);
        let usual = [format!("{own}.*"), own].into_iter().chain(source);
        let globs = exercise.settings.globs.clone();
        Ok(Self {
            number,
            custom_extension: exercise.settings.custom_extension().map(Into::into),
            ..Self::new(globs.unwrap_or_else(|| usual.collect()))?
        })
    }

    fn new(globs: Vec<String>) -> Result<Self> {
        let compile = |glob: &String| Pattern::new(lower(glob).trim_matches('/'));
        let patterns = globs.iter().map(compile).collect::<Result<_, _>>()?;
        Ok(Self {
            custom_extension: None,
            number: None,
            globs,
            patterns,
        })
    }

    /// What to tell a student whose files, which end in `extension`, do not include this exercise.
    /// The `strays` are the first few files that are of no exercise.
    pub fn missing(&self, extension: &str, strays: &[String]) -> Rejection {
        let extension = self
            .custom_extension
            .as_ref()
            .and_then(|own| own.to_str())
            .unwrap_or(extension);
        let example = |glob: &String| match glob.strip_suffix(".*") {
            Some(stem) => format!("{}.{extension}", example_of(stem)),
            None => example_of(glob),
        };
        let file = self.globs.first().map(example).unwrap_or_default();
        let mut missing = match self.number.filter(|_| extension == "py") {
            Some(number) => rejection!(
                "No se encontró este ejercicio. Entrégalo en un archivo llamado {file}, o bajo un título como «# Ejercicio {number}».",
                "This exercise was not found. Hand it in as a file called {file}, or under a heading such as “# Exercise {number}”."
            ),
            None => rejection!(
                "No se encontró este ejercicio. Entrégalo en un archivo llamado {file}.",
                "This exercise was not found. Hand it in as a file called {file}."
            ),
        };
        if !strays.is_empty() {
            let files = strays.join(", ");
            missing.es += &format!(" Esto no corresponde a ningún ejercicio: {files}");
            missing.en += &format!(" These are of no exercise: {files}");
        }
        missing
    }

    /// A glob may fit any run of the `parts` of a path.
    fn fit(&self, parts: &[String], is_original: bool) -> Option<Fit> {
        let options = MatchOptions {
            require_literal_separator: true,
            ..MatchOptions::new()
        };
        (1..=parts.len()).rev().find_map(|depth| {
            let runs = Vec::from_iter((0..depth).map(|start| parts[start..depth].join("/")));
            let fits = |own: &&Pattern| runs.iter().any(|run| own.matches_with(run, options));
            let spelt_out = self.patterns.iter().filter(fits).map(spelt_out).max()?;
            Some(Fit {
                depth,
                spelt_out,
                is_original,
            })
        })
    }
}

/// A name that `glob` fits.
fn example_of(glob: &str) -> String {
    let choice = regex!(r"\[(.)[^\]]*\]|\*");
    choice.replace_all(glob, "$1").replace('?', "_")
}

fn spelt_out(pattern: &Pattern) -> usize {
    let wildcard = regex!(r"[*?]|\[.[^\]]*\]");
    wildcard.replace_all(pattern.as_str(), "").chars().count()
}

fn may_be_a_program(path: &Path) -> bool {
    Language::of(path).is_some()
        || path
            .extension()
            .is_none_or(|end| end.eq_ignore_ascii_case("sh"))
}

fn lower(text: &str) -> String {
    composed(text).to_lowercase()
}

/// A claim for each of a delivery's `paths`. A browser saves a second `ej2.c` as `ej2 (1).c`, and Canvas
/// as `ej2-1.c`, which must not pass for exercise 1.
pub fn claims(sheet: &[Names], paths: &[&Path], is_from_canvas: bool) -> Vec<Claim> {
    let download = regex!(r" ?\([0-9]+\)(\.\w+)?$");
    let claim = |path: &&Path| {
        let parts = Vec::from_iter(path.iter().map(|part| lower(&part.to_string_lossy())));
        // Canvas renames only what was uploaded, and not what an archive holds.
        let is_upload = |place| is_from_canvas && place == 0 && parts[0].contains('.');
        let original = |(place, part): (_, &String)| {
            if is_upload(place) {
                original_name(part).unwrap_or_else(|| part.clone())
            } else {
                download.replace(part, "$1").into()
            }
        };
        let originals = Vec::from_iter(parts.iter().enumerate().map(original));
        let fit = |names: &Names| names.fit(&parts, false).max(names.fit(&originals, true));
        let fits = Vec::from_iter(sheet.iter().map(fit));
        let Some(&best) = fits.iter().flatten().max() else {
            return Claim::default();
        };
        let exercises = (0..sheet.len()).filter(|&place| fits[place] == Some(best));
        Claim {
            exercises: exercises.collect(),
            depth: best.depth,
        }
    };
    let mut claims = Vec::from_iter(paths.iter().map(claim));
    // A folder such as `ej1-10.zip`, which holds other exercises' programs, is only a wrapper.
    for place in 0..paths.len() {
        let own = &claims[place];
        let is_within = |path: &Path| {
            let folder = paths[place].iter().take(own.depth);
            path.iter().take(own.depth).eq(folder)
        };
        let holds_anothers = || {
            let mut all = paths.iter().zip(&claims);
            all.any(|(path, other)| {
                may_be_a_program(path)
                    && other.depth > own.depth
                    && other.exercises != own.exercises
                    && is_within(path)
            })
        };
        if own.depth > 0 && holds_anothers() {
            claims[place] = Claim::default();
        }
    }
    claims
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn assert_owners(is_from_canvas: bool, files: &[(&str, &[usize])]) {
        let names = |globs: &[&str]| Names::new(globs.iter().map(|&glob| glob.into()).collect());
        let sheet = [
            &["ej*1.*", "uno"][..],
            &["ej*2.*", "AÑO/*.c"],
            &["ej*11.*"],
            &["*z*2.c"],
        ];
        let sheet = sheet.map(|globs| names(globs).unwrap());
        let paths = Vec::from_iter(files.iter().map(|(path, _)| Path::new(path)));
        for ((path, owners), claim) in files.iter().zip(claims(&sheet, &paths, is_from_canvas)) {
            assert_eq!(claim.exercises, *owners, "{path}");
        }
    }

    #[test]
    fn the_nearest_name_and_then_the_fullest_glob_decide() {
        assert_owners(
            false,
            &[
                ("tp/Ejercicio 1.PY", &[0]),
                ("ej11.c", &[2]),
                ("tp/Uno/src/main.c", &[0]),
                ("tp/año/a.c", &[1]),
                ("tp/año/b/a.c", &[]),
                ("ej2 (1).c", &[1]),
                ("ej2-1.c", &[0]),
                ("ejz2.c", &[1, 3]),
                ("ej2-11.zip/ej1.c", &[0]),
                ("ej2-11.zip/util.h", &[]),
                ("uno/ej2.o", &[1]),
                ("uno/main.c", &[0]),
            ],
        );
    }

    #[test]
    fn the_number_that_canvas_adds_to_a_second_upload_is_no_exercises() {
        assert_owners(
            true,
            &[("ej2-1.c", &[1]), ("ej-1.c", &[0]), ("ej1.c", &[0])],
        );
    }
}
