//! A case: an input, and everything that a right program does with it.

use std::cmp::min_by_key;
use std::collections::BTreeMap;
use std::sync::Arc;

use crate::grader::compare::{Comparison, Expectation, Key, Matcher, Questions};
use crate::grader::digest::hash;
use crate::grader::language::uncaught::Uncaught;
use crate::grader::model::{Checker, CheckerKind, Input, LimitSettings, Limits, Result, Status};

/// The name under which the result of a call stands among the files that a program leaves. It is stored as `NAME.value`.
pub const CALL_RESULT: &str = "(value)";

/// Where a program is started for a case. Each has a build of its own.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum EntryPoint {
    #[default]
    Main,
    /// Our driver, which calls one function.
    Driver,
    /// The `run` command of the case's group.
    Command(Vec<String>),
}

#[derive(Clone, Default)]
pub struct Case {
    /// The case's path in the exercise, without a suffix.
    pub name: String,
    /// Students may learn its name and its outcome, and nothing else of it.
    pub is_hidden: bool,
    pub input: Input,
    /// The script as its file has it, where that differs. To pass with either is enough.
    pub saved_input: Option<Vec<u8>>,
    /// The goldens of stdout. An output passes if it matches any one.
    pub expected: Vec<Expectation>,
    /// The files that those came from.
    pub golden_files: Vec<String>,
    pub status: Status,
    pub stderr: Option<Expectation>,
    /// The uncaught error from which that exit code may come.
    pub uncaught: Option<Uncaught>,
    /// The files that the program must leave, by their paths.
    pub after: BTreeMap<String, Expectation>,
    /// How its stdout is compared. The masks are also for its stderr and its files.
    pub comparison: Comparison,
    /// The program that decides whether stdout is right, in place of the goldens.
    pub checker: Option<Arc<Checker>>,
    /// The exercise's limits, from which [`Self::limits`] works out those of this case.
    pub limit_settings: LimitSettings,
    /// The `run` command of its group, if that has its own.
    pub run: Option<Vec<String>>,
}

impl Case {
    pub fn entry_point(&self) -> EntryPoint {
        match &self.run {
            _ if self.input.is_call => EntryPoint::Driver,
            Some(command) => EntryPoint::Command(command.clone()),
            None => EntryPoint::Main,
        }
    }

    /// Whether this is a call in which the function prints nothing, so that there is no text to read.
    pub fn is_a_silent_call(&self) -> bool {
        self.input.is_call && self.golden_size() == 0
    }

    /// Whether this is a call that must return, with nothing printed and no file written.
    pub fn only_returns(&self) -> bool {
        let returns = |(name, result): (&String, &Expectation)| {
            name == CALL_RESULT && !result.golden.starts_with(b"raises")
        };
        self.is_a_silent_call() && self.after.iter().all(returns)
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

    /// Tries this case. If that leaves some `distance` from passing, and its script had to be converted, as from CRLF, it
    /// is tried again with the script as it was saved. Returns the nearer of the two.
    pub fn try_either_script<T>(
        &self,
        mut try_with: impl FnMut(&Self) -> Result<T>,
        distance: impl Fn(&T) -> usize,
    ) -> Result<T> {
        let first = try_with(self)?;
        let Some(saved) = self.saved_input.clone().filter(|_| distance(&first) > 0) else {
            return Ok(first);
        };
        let mut as_saved = self.clone();
        as_saved.input.stdin = saved;
        Ok(min_by_key(first, try_with(&as_saved)?, distance))
    }

    /// What holds a program to `golden` in this case.
    pub fn expect(&self, golden: Vec<u8>) -> Expectation {
        if self.input.is_call && golden.is_empty() {
            return Matcher::Exact.expect(golden);
        }
        let golden = match self.comparison.matcher.takes_an_expression() {
            true => regex::escape(String::from_utf8_lossy(&golden).trim()).into(),
            false => golden,
        };
        self.comparison.expect(golden, &self.typed())
    }

    /// Whether its output is judged by its results, which takes a reading of the program.
    pub fn reads_results(&self) -> bool {
        self.comparison.reads_results() && self.checker.is_none() && !self.is_a_silent_call()
    }

    /// Lets its comparisons know what all the goldens of its exercise teach.
    pub fn set_key(&mut self, key: &Arc<Key>) {
        let goldens = self.expected.iter_mut().map(|one| &mut one.comparison);
        goldens
            .chain([&mut self.comparison])
            .for_each(|comparison| comparison.key = key.clone());
    }

    /// Whether prompts are left out of the comparison. They never are for a call, or for a checker, which sees the whole output.
    pub fn has_free_questions(&self) -> bool {
        self.comparison.has_free_questions && self.checker.is_none() && !self.input.is_call
    }

    pub fn goldens(&self) -> Vec<&[u8]> {
        self.expected.iter().map(|one| &one.golden[..]).collect()
    }

    /// Stores where the prompts are in each golden, in the order of the goldens.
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

    /// Whether the case has no arguments, variables or files, and expects nothing of stderr.
    pub fn is_only_a_script(&self) -> bool {
        self.input.is_only_a_script()
            && self.after.is_empty()
            && self.stderr.is_none()
            && self.uncaught.is_none()
    }

    /// Whether each of the two would pass a program that does what the other expects.
    pub fn expects_as(&self, other: &Self) -> bool {
        let passes = |case: &Self, right: &Expectation| {
            case.expected.iter().any(|own| own.accepts(&right.golden))
        };
        self.status == other.status
            && self.files_left().eq(other.files_left())
            && other.expected.iter().all(|right| passes(self, right))
            && self.expected.iter().all(|right| passes(other, right))
    }

    /// The name and the golden of each file that the program must leave.
    pub fn files_left(&self) -> impl Iterator<Item = (&String, &Vec<u8>)> {
        self.after
            .iter()
            .map(|(name, expected)| (name, &expected.golden))
    }

    /// For each right output, a hash that two cases share if one run would pass both.
    pub fn gists(&self) -> impl Iterator<Item = u64> {
        self.expected
            .iter()
            .map(|expected| hash((expected.gist(), self.files_left().collect::<Vec<_>>())))
    }

    /// Holds a program to leaving `golden` in the file `name`.
    pub fn expect_file(&mut self, name: &str, golden: Vec<u8>) {
        let comparison = if name == CALL_RESULT {
            Matcher::Exact.into()
        } else {
            self.comparison.for_file(&golden)
        };
        self.after
            .insert(name.into(), comparison.expect(golden, b""));
    }

    /// The limits of one run. A long script earns more time, and a long golden more output.
    pub fn limits(&self) -> Limits {
        let stderr = self.stderr.as_ref().map_or(0, |errors| errors.golden.len());
        self.limit_settings
            .for_run(&self.input.stdin, self.golden_size(), stderr)
    }

    /// The size of the longest right output.
    pub fn golden_size(&self) -> usize {
        self.expected
            .iter()
            .map(|expected| expected.golden.len())
            .max()
            .unwrap_or(0)
    }

    /// The case's arguments and its script, which a program may repeat in its output.
    pub fn typed(&self) -> Vec<u8> {
        let arguments = self.input.args.iter().map(String::as_bytes);
        Vec::from_iter(arguments.chain([&self.input.stdin[..]])).join(&b'\n')
    }
}
