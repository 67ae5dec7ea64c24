//! How a chosen source is built and run: with the exercise's commands, or with its language's.

use std::path::Path;

use super::choose::Choice;
use crate::grader::exercise::Settings;
use crate::grader::language::{Language, OUTPUT, Tuning, Variant};

const MAKEFILES: [&str; 3] = ["Makefile", "makefile", "GNUmakefile"];

/// How a build departs from the one that the exercise asks for.
#[derive(Clone, Copy, Default)]
pub struct Treatment<'a> {
    pub tuning: Option<&'a Tuning>,
    /// Every source becomes UTF-8, even one that builds as it is.
    pub recodes: bool,
}

#[derive(Clone)]
pub(super) struct Recipe<'a> {
    pub choice: &'a Choice,
    pub language: Language,
    /// The exercise's `build` command, or `None` for the language's usual one.
    pub build: Option<Vec<String>>,
    pub run: Option<&'a [String]>,
    /// The name that the exercise gives the main file.
    pub rename: Option<&'a str>,
    pub treatment: Treatment<'a>,
    /// What goes before and after the main source.
    pub wrapping: [&'a str; 2],
}

impl<'a> Recipe<'a> {
    /// None for an executable.
    pub fn new(
        choice: &'a Choice,
        settings: &'a Settings,
        treatment: Treatment<'a>,
    ) -> Option<Self> {
        let language = choice.main.language()?;
        let (source, build) = (settings.source.as_deref(), settings.build.as_ref());
        // A command such as `make` would not pass the options on to the compiler.
        let takes_options = build.is_none_or(|words| words[0] == language.tool)
            || treatment
                .tuning
                .is_none_or(|tuning| tuning.options.is_empty());
        // The exercise's own commands are for the languages that it expects.
        let named = source.and_then(|name| Language::of(name.as_ref()));
        let languages = settings.languages.as_ref();
        let is_expected = takes_options
            && named.is_none_or(|named| named == language)
            && languages.is_none_or(|all| all.contains(&language));
        Some(Self {
            choice,
            language,
            build: build.filter(|_| is_expected).cloned(),
            run: settings.run.as_deref().filter(|_| is_expected),
            rename: source.filter(|_| is_expected),
            treatment,
            wrapping: ["", ""],
        })
    }

    /// The first word of the build command.
    pub fn tool(&self) -> &str {
        let own = self.build.as_ref();
        own.map_or(self.language.tool, |words| &words[0])
    }

    /// What is added to the build command. An exercise's own command is graded with nothing added.
    pub fn tuning(&self) -> &'a Tuning {
        let usual = (self.language.tunings)(Variant::Usual).first();
        let tuning = self
            .treatment
            .tuning
            .or(usual.filter(|_| self.build.is_none()));
        tuning.unwrap_or(&Tuning::NONE)
    }

    /// What the build makes, where nothing of the student's may lie.
    pub fn output(&self) -> Option<&str> {
        let own = self.run.and_then(|words| words.first()?.strip_prefix("./"));
        let (before, after) = self.language.options;
        own.or([before, after].concat().contains(&OUTPUT).then_some(OUTPUT))
    }

    /// The words of the exercise's commands that may be the student's files.
    fn named_files(&self) -> Vec<&str> {
        let words = self.build.as_deref().into_iter().chain(self.run).flatten();
        let words = words.map(|word| word.trim_start_matches("./"));
        let implied = MAKEFILES.into_iter().filter(|_| self.tool() == "make");
        let is_input = |word: &&str| !word.is_empty() && Some(*word) != self.output();
        words.chain(implied).filter(is_input).collect()
    }

    /// The folder of the submission in which the commands are run. The exercise's need the one that
    /// has the files which they name; the language's, the one that holds all the code.
    pub fn root(&self) -> &'a Path {
        let (home, entries) = (self.choice.main.folder(), &self.choice.entries);
        if self.run.is_none() {
            let code = || {
                entries
                    .iter()
                    .filter(|entry| entry.is_code_of(self.language))
            };
            let holds_all = |folder: &&Path| code().all(|entry| entry.name.starts_with(folder));
            return home.ancestors().find(holds_all).unwrap_or(home);
        }
        let named = self.named_files();
        if self
            .rename
            .is_some_and(|name| !name.contains('/') && named.contains(&name))
        {
            return home;
        }
        let missing = |folder: &&Path| {
            let is_there = |path: &Path| entries.iter().any(|entry| entry.name == path);
            named
                .iter()
                .filter(|name| !is_there(&folder.join(name)))
                .count()
        };
        home.ancestors().min_by_key(missing).unwrap_or(home)
    }
}
