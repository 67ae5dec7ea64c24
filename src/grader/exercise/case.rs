//! Puts each case together from the files that share its name.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, bail, ensure};

use super::part::{Part, part_of};
use super::saved::Reader;
use super::{Comparisons, Goldens, Settings, environment};
use crate::grader::call::{Call, CallResult, Ending};
use crate::grader::compare::{Questions, compile_expression};
use crate::grader::language::uncaught::Uncaught;
use crate::grader::model::CALL_RESULT;
use crate::grader::model::{Case, Files, Input, Status};
use crate::grader::text;
use crate::grader::warnings::Warnings;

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
        let is_call = parts.contains_key(&Part::Call);
        ensure!(
            !is_call || !parts.contains_key(&Part::Input),
            "{name}.in and {name}.call cannot be one case; rename one"
        );
        if !parts.contains_key(&Part::Input) && !needs_no_script && !is_call {
            // `a.out` is what a compiler calls the teacher's reference program.
            let strays = parts
                .values()
                .filter(|(path, _)| path.rsplit('/').next() != Some("a.out"));
            if let Some((path, _)) = strays.min() {
                warnings.add(format!("{path} is ignored: there is no {name}.in"));
            }
            continue;
        }
        let mut case = blank(name, settings, comparisons);
        case.name = name.into();
        case.checker.take_if(|_| is_call);
        case.input.files.executables = given_to(name, &files.executables);
        case.input.files.empty_folders = given_to(name, &files.empty_folders);
        for (part, (path, bytes)) in parts {
            case.add(part, path, bytes, &mut reader)
                .with_context(|| path.clone())?;
        }
        if is_call && case.after.contains_key(CALL_RESULT) {
            if case.expected.is_empty() {
                case.expected.push(case.expect(Vec::new()));
            }
        } else if is_call {
            ensure!(
                goldens != Goldens::Required,
                "{name}.call has no result: write {name}.value, or let `cotejo record` do it"
            );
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

/// An empty case with all that the settings say of the case or the folder `name`.
pub fn blank(name: &str, settings: &Settings, comparisons: &Comparisons) -> Case {
    Case {
        is_hidden: settings.groups.hides(name),
        comparison: comparisons.of(name).clone(),
        checker: settings.checker_of(name),
        run: settings.groups.run_of(name),
        limit_settings: settings.limits,
        ..Case::default()
    }
}

/// Selects the `paths` that are in the `.before/` of the case `name`, and makes them relative to that folder.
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
            Part::Call => {
                let call = text::composed(text::read(&bytes).trim());
                Call::parse(&call)?;
                (self.input.stdin, self.input.is_call) = ((call + "\n").into(), true);
            }
            Part::Golden(_) if self.input.is_call && bytes.is_empty() => {
                self.expected.push(self.expect(bytes));
                self.golden_files.push(path.into());
            }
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
            Part::Seed => self.input.stored_seed = Some(Input::parse_seed(&bytes)?),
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
            // Another tool's `NAME.value` beside a script is no part of the case.
            Part::After(CALL_RESULT) if !self.input.is_call => {}
            Part::After(CALL_RESULT) => {
                let result = CallResult::parse(&text::composed(&text::read(&bytes)))?;
                ensure!(
                    matches!(
                        result.ending,
                        Ending::Returns(_) | Ending::Nothing | Ending::Raises(_)
                    ),
                    "line 1: expected a value, `nothing` or `raises` and an error"
                );
                self.expect_file(CALL_RESULT, result.to_string().into());
            }
            Part::After(file) => self.expect_file(file, bytes),
            Part::Deleted => {}
        }
        Ok(())
    }
}
