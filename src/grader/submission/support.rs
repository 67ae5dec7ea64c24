//! The teacher's files, which are laid beside the student's program for its build.

use std::collections::HashSet;
use std::path::Path;

use super::choose::Choice;
use super::entry::{Entry, folded};
use crate::grader::exercise::Exercise;
use crate::grader::language::Language;
use crate::grader::model::{Files, Result, rejection};
use crate::grader::sandbox::Scratch;
use crate::grader::text;

/// What `choose` finds among the student's own files, with the teacher's added.
pub fn choose_beside(
    entries: Vec<Entry>,
    exercise: &Exercise,
    scratch: &Scratch,
    choose: impl Fn(&[Entry]) -> Result<Choice>,
) -> Result<Choice> {
    let support = &exercise.support;
    // A student's copy of one is out of date or edited, wherever it lies and whatever its capitals.
    let name = |path: &Path| folded(&path.file_name().unwrap_or_default().to_string_lossy());
    let names =
        HashSet::<String>::from_iter(support.contents.keys().map(|path| name(path.as_ref())));
    let (copies, own): (Vec<_>, Vec<_>) = entries
        .into_iter()
        .partition(|entry| names.contains(&name(&entry.name)));
    let is_source = |entry: &&Entry| entry.language().is_some();
    if let (Some(copy), None) = (copies.iter().find(is_source), own.iter().find(is_source)) {
        let file = copy.shown();
        let rejection = rejection!(
            "El ejercicio trae su propio {file}, que sustituye al tuyo. Pon tu código en un archivo con otro nombre.",
            "The exercise brings its own {file}, which takes the place of yours. Put your code in a file of another name."
        );
        return Err(rejection.into());
    }
    let main = linked_main(support);
    let mut choice = match main {
        Some((_, language)) if !exercise.runs_own_main() => choose_parts(own, language, choose)?,
        _ => choose(&own)?,
    };
    choice.teachers_main = main.map(|(file, _)| file.into());
    add(choice, support, scratch)
}

/// The teacher's source with a `main`, in a language whose programs can have only one.
pub fn linked_main(support: &Files) -> Option<(&str, Language)> {
    support.contents.iter().find_map(|(name, bytes)| {
        let language = Language::of(name.as_ref()).filter(|own| !own.objects.is_empty())?;
        (language.has_main)(&text::read(bytes)).then_some((&**name, language))
    })
}

/// The student's sources with no `main` are all parts of one program, and the topmost stands for them.
fn choose_parts(
    entries: Vec<Entry>,
    language: Language,
    choose: impl Fn(&[Entry]) -> Result<Choice>,
) -> Result<Choice> {
    let is_part = |entry: &&Entry| {
        let lacks_main = || {
            entry
                .read_text()
                .is_ok_and(|text| !(language.has_main)(&text))
        };
        entry.language() == Some(language) && !entry.is_test() && lacks_main()
    };
    let place = |entry: &&Entry| (entry.depth, entry.name.components().count());
    let Some(first) = entries.iter().filter(is_part).min_by_key(place).cloned() else {
        return choose(&entries);
    };
    let is_other_source = |entry: &Entry| entry.language().is_some() && entry.path != first.path;
    let (others, rest): (Vec<_>, Vec<_>) = entries.into_iter().partition(is_other_source);
    let mut choice = choose(&rest)?;
    choice.entries.extend(
        others
            .into_iter()
            .filter(|entry| entry.depth == first.depth),
    );
    Ok(choice)
}

fn add(mut choice: Choice, support: &Files, scratch: &Scratch) -> Result<Choice> {
    let folder = scratch.private_folder()?;
    support.write(&folder)?;
    choice
        .entries
        .extend(support.contents.iter().map(|(name, bytes)| Entry {
            name: choice.main.folder().join(name),
            path: folder.join(name),
            size: bytes.len() as u64,
            depth: choice.main.depth,
            saved_as: None,
            is_support: true,
            is_custom_source: false,
        }));
    Ok(choice)
}
