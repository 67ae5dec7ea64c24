//! Finds the teacher's drivers that only hidden cases run, which students must not get.

use std::collections::HashSet;
use std::path::Path;

use crate::grader::exercise::Exercise;
use crate::grader::language::Language;
use crate::grader::submission::linked_main;
use crate::grader::text;

/// The names of the support files that a hidden case starts and that nothing visible needs.
/// `visible_settings` is the `exercise.toml` that students get, without its list of support files.
pub fn hidden<'a>(exercise: &'a Exercise, visible_settings: &str) -> HashSet<&'a str> {
    let support = &exercise.support.contents;
    let commands = |is_hidden: bool| {
        let cases = exercise.cases().filter(|case| case.is_hidden == is_hidden);
        HashSet::<String>::from_iter(cases.filter_map(|case| Some(case.run.as_ref()?.join(" "))))
    };
    let (hidden_commands, mut visible_commands) = (commands(true), commands(false));
    visible_commands.extend(exercise.settings.run.iter().map(|run| run.join(" ")));
    // In C, a group's command starts the teacher's `main` without naming its file.
    let groups_main = linked_main(&exercise.support).filter(|_| exercise.runs_own_main());
    let starts = |commands: &HashSet<String>, file: &str| {
        commands.iter().any(|command| mentions(command, stem(file)))
    };
    let is_driver = |file: &str| match groups_main {
        Some((main, _)) if main == file => {
            (exercise.cases()).all(|case| case.is_hidden || case.run.is_none())
        }
        _ => starts(&hidden_commands, file) && !starts(&visible_commands, file),
    };
    let mut drivers = HashSet::from_iter(support.keys().map(|file| &**file));
    drivers.retain(|file| is_driver(file) && !mentions(visible_settings, name(file)));
    loop {
        let is_needed = |file: &&str| {
            let mut kept = support.iter().filter(|(own, _)| !drivers.contains(&***own));
            kept.any(|(own, bytes)| uses(own, &text::read(bytes), file))
        };
        match drivers.iter().copied().find(is_needed) {
            Some(needed) => drivers.remove(needed),
            None => return drivers,
        };
    }
}

/// Whether the file `user`, with this `source`, names or imports `file`.
fn uses(user: &str, source: &str, file: &str) -> bool {
    let imports = Language::of(user.as_ref()).map(|language| (language.imports)(source));
    mentions(source, name(file)) || imports.is_some_and(|names| names.contains(&stem(file)))
}

/// Whether `text` has `word`, and not only inside a longer one.
fn mentions(text: &str, word: &str) -> bool {
    let is_in_a_word = |letter: char| letter.is_alphanumeric() || "_-".contains(letter);
    text::split_at_word(text, word, is_in_a_word).is_some()
}

fn name(file: &str) -> &str {
    file.rsplit('/').next().unwrap_or(file)
}

fn stem(file: &str) -> &str {
    let stem = Path::new(file).file_stem();
    stem.and_then(|stem| stem.to_str()).unwrap_or(file)
}
