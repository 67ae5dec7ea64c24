//! A case, and how it is put together from the files that share its name.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};

use super::part::{Part, part_of};
use super::saved::Reader;
use super::{Checker, CheckerKind, Comparisons, Files, Input, Settings, Status, environment};
use crate::grader::compare::{Comparison, Expectation, Questions, compile_expression};
use crate::grader::language::uncaught::Uncaught;
use crate::grader::text;
use crate::grader::warnings::Warnings;

#[derive(Clone, Default)]
pub struct Case {
    /// Its path in the exercise, without a suffix.
    pub name: String,
    /// Students may learn its name and its outcome, and nothing else of it.
    pub is_hidden: bool,
    pub input: Input,
    /// The script as its file has it, where that differs. To pass with either is enough.
    pub saved_input: Option<Vec<u8>>,
    /// Any one of them is right.
    pub expected: Vec<Expectation>,
    /// The files that those came from.
    pub golden_files: Vec<String>,
    pub status: Status,
    pub stderr: Option<Expectation>,
    /// The uncaught error from which that exit code may come.
    pub uncaught: Option<Uncaught>,
    pub after: Vec<(String, Expectation)>,
    /// How its stdout is compared. The masks are also for its stderr and its files.
    pub comparison: Comparison,
    /// It decides on stdout, in place of the goldens.
    pub checker: Option<Arc<Checker>>,
}

/// Whether every case must have its golden yet.
#[derive(Clone, Copy, PartialEq)]
pub enum Goldens {
    Required,
    /// Those that it has are kept byte for byte.
    ToBeRecorded,
    /// Nor need there be any case.
    ToBeGenerated,
}

/// The cases in `files`, in name order, with `2` before `10`.
pub fn assemble(
    files: Files,
    settings: &Settings,
    comparisons: &Comparisons,
    goldens: Goldens,
    warnings: &Warnings,
) -> Result<Vec<Case>> {
    let (paths, contents): (Vec<_>, Vec<_>) = files.contents.into_iter().unzip();
    let mut reader = Reader::new(settings, goldens);
    let mut by_case = BTreeMap::<_, BTreeMap<_, _>>::new();
    for (path, bytes) in paths.iter().zip(contents) {
        let Some((name, part)) = part_of(path) else {
            continue;
        };
        if let Some((twin, _)) = by_case.entry(name).or_default().insert(part, (path, bytes)) {
            bail!("{twin} and {path} are the same part of one case; keep one");
        }
    }
    let mut cases = Vec::new();
    for (name, parts) in by_case {
        let is_awaited = parts.contains_key(&Part::Golden(0)) || goldens == Goldens::ToBeRecorded;
        let needs_no_script = parts.contains_key(&Part::Arguments) && is_awaited;
        if !parts.contains_key(&Part::Input) && !needs_no_script {
            // `a.out` is what a compiler calls the teacher's reference program.
            let strays = parts
                .values()
                .filter(|(path, _)| path.rsplit('/').next() != Some("a.out"));
            if let Some((path, _)) = strays.min() {
                warnings.add(format!("{path} is ignored: there is no {name}.in"));
            }
            continue;
        }
        let mut case = Case {
            name: name.into(),
            is_hidden: settings.groups.hides(name),
            comparison: comparisons.of(name).clone(),
            checker: settings.checker_of(name),
            ..Case::default()
        };
        case.input.files.executables = given_to(name, &files.executables);
        case.input.files.empty_folders = given_to(name, &files.empty_folders);
        for (part, (path, bytes)) in parts {
            case.add(part, path, bytes, &mut reader)
                .with_context(|| path.clone())?;
        }
        ensure!(
            !case.expected.is_empty() || case.checker.is_some() || goldens != Goldens::Required,
            "{name}.in has no golden: write {name}.out, or let `cotejo record` do it"
        );
        if let Some(surprise) = environment::surprise(&case.input.env) {
            warnings.add(format!("{name}.env: {surprise}"));
        }
        cases.push(case);
    }
    cases.sort_by(|one, other| alphanumeric_sort::compare_str(&one.name, &other.name));
    reader.report(warnings);
    Ok(cases)
}

/// Those of `paths` that are in the `.before/` of the case `name`, as paths inside that folder.
fn given_to(name: &str, paths: &BTreeSet<String>) -> BTreeSet<String> {
    let folder = format!("{name}.before/");
    let from_there = paths.range(folder.clone()..);
    from_there
        .map_while(|path| Some(path.strip_prefix(&folder)?.into()))
        .collect()
}

impl Case {
    fn add(&mut self, part: Part, path: &str, bytes: Vec<u8>, reader: &mut Reader) -> Result<()> {
        match part {
            Part::Input => (self.input.stdin, self.saved_input) = reader.script(path, bytes),
            Part::Golden(number) => {
                let comparison = self.comparison.for_golden(number);
                let expected = reader.golden(path, bytes, &comparison, &self.typed());
                if comparison.matcher.takes_an_expression() {
                    compile_expression(&expected.golden)?;
                }
                self.expected.push(expected);
                self.golden_files.push(path.into());
            }
            Part::Questions(number) => {
                let is_its = |file: &String| {
                    part_of(file).is_some_and(|(_, part)| part == Part::Golden(number))
                };
                let place = self.golden_files.iter().position(is_its);
                if let Some(place) = place.filter(|_| self.comparison.has_free_questions) {
                    let expected = &mut self.expected[place];
                    expected.questions = match Questions::from_file(&bytes, &expected.golden) {
                        Err(_) if reader.goldens != Goldens::Required => None,
                        questions => Some(questions?),
                    };
                }
            }
            Part::Arguments => {
                let text = text::read(&bytes);
                ensure!(
                    !text.contains('\0'),
                    "an argument holds a NUL byte; save the file as UTF-8"
                );
                self.input.args = text
                    .trim_end_matches('\n')
                    .lines()
                    .map(Into::into)
                    .collect();
            }
            Part::Environment => self.input.env = environment::parse(&bytes)?,
            Part::Status => self.status = Status::parse(&bytes)?,
            Part::Stderr => {
                let whole = self
                    .comparison
                    .only_masks_and(self.comparison.matcher.for_stderr());
                let expected = reader.golden(path, bytes, &whole, b"");
                // A runtime's report names files and lines, which no two programs share.
                match Uncaught::of(&expected.golden).filter(|_| self.status.is_failure()) {
                    Some((error, _)) => self.uncaught = Some(error),
                    None => self.stderr = Some(expected),
                }
            }
            Part::Before(file) => _ = self.input.files.contents.insert(file.into(), bytes),
            Part::After(file) => {
                let expected = self.comparison.for_file(&bytes).expect(bytes, b"");
                self.after.push((file.into(), expected));
            }
            Part::Deleted => {}
        }
        Ok(())
    }

    /// The file of a golden that asks for only part of the output, as another grader's regular expression does.
    /// `record` never replaces one: the whole output in its place would fail right programs.
    pub fn partial_golden(&self) -> Option<&String> {
        let place = self.expected.iter().position(|expected| {
            let matcher = &expected.comparison.matcher;
            matcher.is_another_graders() && !matcher.reads_all_text()
        });
        self.golden_files.get(place?)
    }

    /// This case with its script as the file has it, if that differs: with CRLF, for one.
    pub fn as_saved(&self) -> Option<Self> {
        let saved = self.saved_input.clone()?;
        let mut case = self.clone();
        case.input.stdin = saved;
        Some(case)
    }

    /// What holds a program to `golden` in this case.
    pub fn expect(&self, golden: Vec<u8>) -> Expectation {
        let golden = match self.comparison.matcher.takes_an_expression() {
            true => regex::escape(String::from_utf8_lossy(&golden).trim()).into(),
            false => golden,
        };
        self.comparison.expect(golden, &self.typed())
    }

    /// Its arguments and its script, which a program may repeat.
    fn typed(&self) -> Vec<u8> {
        let arguments = self.input.args.iter().map(String::as_bytes);
        Vec::from_iter(arguments.chain([&self.input.stdin[..]])).join(&b'\n')
    }

    /// A checker sees the whole output.
    pub fn has_free_questions(&self) -> bool {
        self.comparison.has_free_questions && self.checker.is_none()
    }

    pub fn goldens(&self) -> Vec<&[u8]> {
        self.expected.iter().map(|one| &one.golden[..]).collect()
    }

    /// One for each of its goldens.
    pub fn set_questions(&mut self, questions: Vec<Questions>) {
        for (expected, questions) in self.expected.iter_mut().zip(questions) {
            expected.questions = Some(questions);
        }
    }

    pub fn checker_with(&self, kind: CheckerKind) -> Option<&Checker> {
        self.checker
            .as_deref()
            .filter(|checker| checker.kind == kind)
    }

    /// It has no arguments, variables or files, and expects nothing of stderr.
    pub fn is_only_a_script(&self) -> bool {
        self.input.is_only_a_script()
            && self.after.is_empty()
            && self.stderr.is_none()
            && self.uncaught.is_none()
    }

    /// Whether each of the two would pass a program that does what the other expects.
    pub fn expects_as(&self, other: &Self) -> bool {
        let passes = |case: &Self, right: &Expectation| {
            case.expected
                .iter()
                .any(|own| own.mismatch(&right.golden).is_none())
        };
        self.status == other.status
            && other.expected.iter().all(|right| passes(self, right))
            && self.expected.iter().all(|right| passes(other, right))
    }

    /// The size of the longest right output.
    pub fn golden_size(&self) -> usize {
        self.expected
            .iter()
            .map(|expected| expected.golden.len())
            .max()
            .unwrap_or(0)
    }
}
