//! The mutants of a reference, and how each is built.

use std::path::Path;

use encoding_rs::Encoding;

use super::mutate::{Edit, edits};
use super::tokens::Code;
use crate::console::text::decode_file;
use crate::grader::language::{Language, Tuning, Variant};
use crate::grader::model::{Context, Files, Result};
use crate::grader::pattern::Hints;
use crate::grader::runner::Runner;
use crate::grader::runner::reference::{self, AuthoringContext};
use crate::grader::sandbox::{Launcher, Program};
use crate::grader::submission::Treatment;
use crate::grader::workers;

/// Of a source that has more, this many are taken at even steps.
const MOST_MUTANTS: usize = 1000;

/// The reference's source, and the changes to it.
pub struct Mutants<'a> {
    context: &'a AuthoringContext,
    pub language: Language,
    tuning: &'static Tuning,
    files: Vec<File>,
    pub all: Vec<Mutant>,
}

struct File {
    /// The file's path in the exercise.
    name: String,
    text: String,
    encoding: &'static Encoding,
}

pub struct Mutant {
    file: usize,
    edit: Edit,
}

/// A mutant as a person reads it.
pub struct Change {
    pub file: String,
    pub line: usize,
    /// What is replaced, and by what.
    pub summary: String,
    /// The lines that it touches.
    pub before: String,
    pub after: String,
}

impl<'a> Mutants<'a> {
    /// Lists the mutants of the reference. Returns `None` if it has no source, as a built-in one does not.
    pub fn of(context: &'a AuthoringContext) -> Result<Option<Self>> {
        let Some(source) = context.reference.source() else {
            return Ok(None);
        };
        let builder = reference::builder(&context.exercise, &context.launcher);
        let Some(language) = source.choice.main.language() else {
            return Ok(None);
        };
        let (mut files, mut all) = (Vec::new(), Vec::new());
        for (name, bytes) in &context.exercise.reference.contents {
            if !source.choice.code().any(|entry| entry.path.ends_with(name)) {
                continue;
            }
            let (decoded, file) = (decode_file(bytes), files.len());
            let text = decoded.text.trim_start_matches('\u{FEFF}');
            let edits = edits(&Code::read(text, language.profile()));
            all.extend(edits.into_iter().map(|edit| Mutant { file, edit }));
            files.push(File {
                name: name.clone(),
                text: text.into(),
                encoding: decoded.encoding,
            });
        }
        if files.is_empty() {
            return Ok(None);
        }
        let count = all.len();
        let is_taken = |at: usize| at * MOST_MUTANTS % count < MOST_MUTANTS;
        let variant = (context.exercise.settings).audited_or(Variant::Garbage, Some(language));
        let unchanged = builder.build_variant(&source.choice, variant, false)?;
        let (_, tuning) = unchanged
            .context("the reference does not build with the options that its mutants need")?;
        Ok(Some(Self {
            context,
            language,
            tuning,
            files,
            all: (0..)
                .zip(all)
                .filter_map(|(at, mutant)| is_taken(at).then_some(mutant))
                .collect(),
        }))
    }

    /// The constants of the source.
    pub fn hints(&self) -> Hints {
        let mut hints = Hints::default();
        for file in &self.files {
            Code::read(&file.text, self.language.profile()).add_constants(&mut hints);
        }
        hints
    }

    /// Writes each in a numbered folder of its own inside `folder`, and gives those names.
    pub fn write(&self, folder: &Path) -> Result<Vec<(String, Change)>> {
        let (mut files, mut changes) = (Files::default(), Vec::new());
        for (number, mutant) in (1..).zip(&self.all) {
            let name = format!("{number:04}");
            for (file, bytes) in self.source(mutant).contents {
                files.contents.insert(format!("{name}/{file}"), bytes);
            }
            changes.push((name, self.change(mutant)));
        }
        files.write_new(folder)?;
        Ok(changes)
    }

    /// The reference's files, with the mutant's change.
    fn source(&self, mutant: &Mutant) -> Files {
        let (file, Edit { place, text: new }) = (&self.files[mutant.file], &mutant.edit);
        let (mut files, mut text) = (self.context.exercise.reference.clone(), file.text.clone());
        text.replace_range(place.clone(), new);
        let bytes = file.encoding.encode(&text).0.into();
        files.contents.insert(file.name.clone(), bytes);
        files
    }

    /// What `work` makes of each mutant that builds, on every core.
    pub fn each_viable<R: Send>(
        &self,
        work: impl Fn(Runner) -> Result<R> + Sync,
    ) -> Result<Vec<(&Mutant, R)>> {
        let (host, jobs) = (&self.context.launcher.host, self.context.jobs);
        let results = workers::map("Mutants", &self.all, jobs, &host.stop, |mutant, _| {
            // A launcher of its own takes the build off the disk again.
            let launcher = host.launcher(None)?;
            match self.build(mutant, &launcher)? {
                Some(program) => work(Runner::new(&launcher, &program)?).map(Some),
                None => Ok(None),
            }
        })?;
        let all = self.all.iter().zip(results);
        Ok(all.filter_map(|(own, made)| Some((own, made?))).collect())
    }

    /// Builds a mutant, or returns `None` if it does not compile. The program lasts as long as the `launcher`.
    fn build(&self, mutant: &Mutant, launcher: &Launcher) -> Result<Option<Program>> {
        let place = self
            .context
            .exercise
            .settings
            .reference_path()
            .unwrap_or(Path::new(""));
        let path = reference::lay_out(&self.source(mutant), &launcher.scratch)?.join(place);
        let builder = reference::builder(&self.context.exercise, launcher);
        let treatment = Treatment {
            tuning: Some(self.tuning),
            recodes: false,
        };
        match builder.choose(&path) {
            Ok(choice) => Ok(builder
                .try_build(&choice, treatment)?
                .map(Program::for_grading)),
            // The change may have taken away its `main`.
            Err(error) => error.into_rejection().map(|_| None),
        }
    }

    pub fn change(&self, mutant: &Mutant) -> Change {
        let (File { name, text, .. }, Edit { place, text: new }) =
            (&self.files[mutant.file], &mutant.edit);
        let start = text[..place.start].rfind('\n').map_or(0, |at| at + 1);
        let end = text[place.end..]
            .find('\n')
            .map_or(text.len(), |at| place.end + at);
        let on_one_line = |text: &str| Vec::from_iter(text.split_whitespace()).join(" ");
        let old = on_one_line(&text[place.clone()]);
        Change {
            file: name.clone(),
            line: 1 + text[..start].matches('\n').count(),
            summary: match new.is_empty() {
                true => format!("`{old}` is left out"),
                false => format!("`{old}` becomes `{}`", on_one_line(new)),
            },
            before: on_one_line(&text[start..end]),
            after: on_one_line(&[&text[start..place.start], new, &text[place.end..end]].concat()),
        }
    }
}
