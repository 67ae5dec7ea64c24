//! Finds the one program among a submission's files.
//!
//! The rule, which the manual and the feedback repeat: a program is a source that has a start and that
//! no other program uses. Among several, one outside an archive comes first, then the one that is named
//! after the exercise, then one with its language's usual name, then a renamed copy of either. An
//! executable counts only if there is no source. A language for drafts counts only if there is neither, or
//! if only the draft is named after the exercise.

use std::collections::{BTreeSet, HashSet};
use std::path::PathBuf;

use super::entry::{Entry, Packing, SOURCE_LIMIT, folded};
use super::gather::{SIZE_LIMIT, original_stem};
use super::starts::Sources;
use crate::grader::language::Companions;
use crate::grader::language::{Language, Tuning, Variant};
use crate::grader::model::{Rejection, Result, rejection, require};
use crate::grader::source::SourceFile;
use crate::grader::text::split_at_word;

const NAMES_SHOWN: usize = 8;
/// ELF, a script, and Mach-O.
const EXECUTABLE_MAGIC: [&[u8]; 3] = [b"\x7FELF", b"#!", b"\xCF\xFA\xED\xFE"];

#[derive(Clone)]
pub struct Choice {
    /// A source, or else an executable.
    pub main: Entry,
    /// The files that go with it, itself among them.
    pub entries: Vec<Entry>,
    /// The names of the sources that it is known to use.
    pub(super) used: HashSet<PathBuf>,
    /// The first few other files that could have been the program.
    pub rivals: Vec<String>,
    /// Why the choice is only a guess, if a rival lost to a file that is not named after the exercise.
    pub doubt: Option<Rejection>,
    /// The support file that has the `main`, so that the student's is set aside.
    pub teachers_main: Option<String>,
}

impl Choice {
    /// The program's sources and headers, without unit tests.
    pub fn code(&self) -> impl Iterator<Item = &Entry> {
        let is_code = |entry: &Entry| {
            self.main
                .language()
                .is_some_and(|own| entry.is_code_of(own))
        };
        let entries = self.entries.iter();
        entries.filter(move |entry| is_code(entry) && !entry.is_test())
    }

    /// The sources that make up the program, the main one first. Another program that lies beside it is no part.
    pub(super) fn parts(&self) -> Vec<&Entry> {
        let Some(language) = self.main.language() else {
            return Vec::new();
        };
        let is_linked = |entry: &Entry| {
            language.companions != Companions::None
                && entry
                    .read_text()
                    .is_ok_and(|text| !(language.has_main)(&text))
        };
        let others = self.code().filter(|entry| entry.path != self.main.path);
        let others = others.filter(|entry| {
            entry.is_support || self.used.contains(&entry.name) || is_linked(entry)
        });
        [&self.main].into_iter().chain(others).collect()
    }

    /// The outline of each of those sources. There is none for an executable, or for a language with no grammar.
    pub fn outlines(&self) -> Vec<SourceFile> {
        let grammar = self.main.language().and_then(|language| language.grammar);
        let of_entry = |entry: &Entry| {
            let (grammar, text) = (grammar?, entry.read_text().ok()?);
            // A PSeInt file with only functions does not parse until it is given a main block.
            let outline = grammar
                .outline(&text)
                .or_else(|| grammar.outline(&grammar.without_main(&text, &HashSet::new())))?;
            Some(SourceFile {
                name: entry.shown(),
                outline,
                is_support: entry.is_support,
            })
        };
        self.parts()
            .into_iter()
            .map(of_entry)
            .collect::<Option<_>>()
            .unwrap_or_default()
    }

    pub(super) fn leave_out_teachers_main(&mut self) {
        if let Some(name) = self.teachers_main.take() {
            self.entries
                .retain(|entry| !(entry.is_support && entry.name.ends_with(&name)));
        }
    }

    /// Whether some of its code is not UTF-8, and reaches the compiler so.
    pub fn keeps_old_encoding(&self) -> bool {
        let is_kept = |bytes: Vec<u8>| {
            let language = self.main.language();
            str::from_utf8(&bytes).is_err() && language.is_some_and(|own| !(own.is_recoded)(&bytes))
        };
        self.code().flat_map(Entry::read).any(is_kept)
    }
}

/// `stem` is the exercise's name for the program.
pub(super) fn choose(
    entries: &[Entry],
    allowed: Option<&[Language]>,
    stem: &str,
) -> Result<Choice> {
    let is_allowed = |entry: &&Entry| entry.language_among(allowed).is_some();
    let (mut drafts, mut sources): (Vec<_>, Vec<_>) = entries
        .iter()
        .filter(is_allowed)
        .partition(|entry| entry.may_be_draft());
    let mut others = sources.clone();
    if allowed.is_none() && !drafts.is_empty() {
        others.extend(executables(entries, None)?);
    }
    // The files that lose because of their language, and are still named to the student.
    let mut passed_over = Vec::new();
    if others.is_empty() {
        sources = std::mem::take(&mut drafts);
    } else if drafts.iter().any(|draft| is_version_of(draft, stem))
        && !others.iter().any(|other| may_be_the_program(other, stem))
    {
        sources = prefer(std::mem::take(&mut drafts), |draft| {
            is_version_of(draft, stem)
        });
        passed_over = others;
    }
    let size: u64 = sources.iter().map(|entry| entry.size).sum();
    require(size <= SIZE_LIMIT, || Rejection::too_large(SIZE_LIMIT))?;
    let (mut programs, mut layers) = (Vec::new(), Vec::new());
    for depth in BTreeSet::from_iter(sources.iter().map(|entry| entry.depth)) {
        let layer = sources.iter().copied().filter(|entry| entry.depth == depth);
        let layer = Sources::read(&Vec::from_iter(layer))?;
        programs.extend(layer.programs());
        layers.push(layer);
    }
    if programs.is_empty() {
        // The compiler will say what is missing.
        programs = prefer(sources, |entry| !entry.is_test());
    }
    if programs.is_empty() {
        programs = executables(entries, allowed)?;
    }
    let main = best(&programs, stem)?.ok_or_else(|| no_program(entries))?;

    if !is_called(main, stem) {
        passed_over.extend(drafts.iter().filter(|draft| !is_called(draft, main.stem())));
    }
    let mut rivals = Vec::new();
    for other in programs
        .into_iter()
        .chain(passed_over)
        .chain(unopened(entries))
    {
        if rivals.len() < NAMES_SHOWN && !is_copy(main, other)? {
            rivals.push(other.shown());
        }
    }
    let doubt = rivals.first().filter(|_| !is_called(main, stem));
    let doubt = doubt.map(|other| unclear_choice(&main.shown(), other));
    let goes_with_it = |entry: &&Entry| {
        entry.depth == main.depth || (entry.depth < main.depth && entry.language().is_none())
    };
    let used = layers.iter().flat_map(|layer| layer.used_by(main));
    Ok(Choice {
        main: main.clone(),
        entries: entries.iter().filter(goes_with_it).cloned().collect(),
        used: used.map(|entry| entry.name.clone()).collect(),
        doubt,
        rivals,
        teachers_main: None,
    })
}

/// The one that the rule puts first. Those that tie with it must be its copies.
fn best<'a>(programs: &[&'a Entry], stem: &str) -> Result<Option<&'a Entry>> {
    let rank = |entry: &Entry| {
        let usual = entry.language().map_or(&[][..], |own| own.usual_main);
        (
            entry.depth,
            !is_called(entry, stem),
            !usual.iter().any(|stem| is_called(entry, stem)),
            !is_version_of(entry, stem),
            !usual.iter().any(|stem| is_version_of(entry, stem)),
        )
    };
    let Some(&first) = programs.iter().min_by_key(|entry| rank(entry)) else {
        return Ok(None);
    };
    let mut best = first;
    for &other in programs.iter().filter(|entry| rank(entry) == rank(first)) {
        require(is_copy(first, other)?, || {
            let (one, other) = (first.shown(), other.shown());
            rejection!(
                "Hay dos programas distintos, {one} y {other}. Entrega solo uno.",
                "There are two different programs, {one} and {other}. Hand in only one."
            )
        })?;
        // A copy's name is the original's with something added.
        if other.folder() == best.folder() && other.stem().len() < best.stem().len() {
            best = other;
        }
    }
    Ok(Some(best))
}

fn executables<'a>(entries: &'a [Entry], allowed: Option<&[Language]>) -> Result<Vec<&'a Entry>> {
    let mut executables = Vec::new();
    for entry in entries {
        executables.extend(entry.starts_with_any(&EXECUTABLE_MAGIC)?.then_some(entry));
    }
    let other_source = entries.iter().find(|entry| entry.language().is_some());
    if let (Some(allowed), Some(file)) = (allowed, other_source.or(executables.first().copied())) {
        require(unopened(entries).next().is_none(), || no_program(entries))?;
        let named = |own: &Language| format!("{} (.{})", own.name, own.extensions[0]);
        let named: Vec<_> = allowed.iter().map(named).collect();
        let (file, allowed) = (file.shown(), named.join(", "));
        let rejection = rejection!(
            "Este ejercicio solo admite código fuente en {allowed}, y entregaste {file}",
            "This exercise takes only source code in {allowed}, and you handed in {file}"
        );
        return Err(rejection.into());
    }
    Ok(executables)
}

fn unopened(entries: &[Entry]) -> impl Iterator<Item = &Entry> {
    let entries = entries.iter();
    entries.filter(|entry| Packing::of(&entry.name).is_some())
}

fn no_program(entries: &[Entry]) -> Rejection {
    let names: Vec<_> = entries.iter().take(NAMES_SHOWN).map(Entry::shown).collect();
    let files = names.join(", ");
    match unopened(entries).next().map(Entry::shown) {
        Some(file) => rejection!(
            "No se puede abrir {file}. Entrega tus archivos en un solo zip, o sin comprimir.",
            "The archive {file} cannot be opened. Hand in your files in a single zip, or as they are."
        ),
        None if entries.is_empty() => {
            rejection!("La entrega está vacía.", "The submission is empty.")
        }
        None => rejection!(
            "La entrega no tiene código fuente. Contiene: {files}",
            "The submission has no source code. It holds: {files}"
        ),
    }
}

fn is_called(entry: &Entry, stem: &str) -> bool {
    folded(entry.stem()) == folded(stem)
}

/// Whether `entry` is called `stem`, or as a copy of such a file is: `suma-1.py`.
fn is_version_of(entry: &Entry, stem: &str) -> bool {
    let original = original_stem(entry.stem());
    is_called(entry, stem) || original.is_some_and(|original| folded(original) == folded(stem))
}

/// Whether the name of `entry` suggests that it was written from the draft `suma.psc`, for the `stem`
/// `suma`: `main.c`, `suma.py` or `tp1_suma_final.py`, but not `prueba.py`.
fn may_be_the_program(entry: &Entry, stem: &str) -> bool {
    let (name, stem) = (folded(entry.stem()), folded(stem));
    let has_word = |word: &str| split_at_word(&name, word, char::is_alphabetic).is_some();
    has_word(&stem) || has_word("main")
}

/// Narrows `entries` to those that pass `test`, unless none does.
fn prefer(mut entries: Vec<&Entry>, test: impl Fn(&Entry) -> bool) -> Vec<&Entry> {
    if entries.iter().any(|entry| test(entry)) {
        entries.retain(|entry| test(entry));
    }
    entries
}

fn is_copy(one: &Entry, other: &Entry) -> Result<bool> {
    Ok(match (one.language(), other.language()) {
        _ if one.path == other.path => true,
        _ if one.size.max(other.size) > SOURCE_LIMIT => false,
        (Some(_), Some(_)) => one.read_text()? == other.read_text()?,
        _ => one.size == other.size && one.read()? == other.read()?,
    })
}

impl Choice {
    /// The sets of options that build a `variant` of this source, to be tried in turn. An executable has none.
    pub fn tunings(&self, variant: Variant) -> &'static [Tuning] {
        let language = self.main.language();
        language.map_or(&[], |language| (language.tunings)(variant))
    }
}

fn unclear_choice(tried: &str, other: &str) -> Rejection {
    rejection!(
        "No está claro cuál es tu programa: probamos {tried}, que no suma puntos, pero también está {other}. Entrega solo uno.",
        "It is not clear which is your program: we tried {tried}, which earns no points, but there is also {other}. Hand in only one."
    )
}
