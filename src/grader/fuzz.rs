//! What must hold of the grader's parsers, on any bytes. NUL separates the parts of an input.

pub use crate::grader::authoring::import::fuzz::{
    autograding, contest_package, jutge_problem, ostep_tests, pasted_run, vpl_cases, workflow,
};
pub use crate::grader::call::fuzz::calls;
pub use crate::grader::class::fuzz::{
    adjustments, canvas_gradebook, canvas_names, moodle_names, page_change, worksheet,
};
use crate::grader::compare::{Comparison, Matcher, Mode, Questions, Tolerance, Wordings, key_of};
use crate::grader::exercise::{Exercise, Goldens, Origin};
use crate::grader::grading::feedback::screen;
use crate::grader::language::Language;
use crate::grader::language::uncaught::{Crash, Uncaught};
use crate::grader::model::Files;
pub use crate::grader::pattern::fuzz::patterns;
pub use crate::grader::regression::fuzz::edits;
pub use crate::grader::regression::transcript::fuzz::transcripts;

/// A Python file or a notebook is cut into pieces that keep their lines.
pub fn sheets(bytes: &[u8]) {
    let python = crate::grader::submission::notebook::python_of(&String::from_utf8_lossy(bytes));
    crate::grader::sheet::fuzz(python.as_ref().map_or(bytes, String::as_bytes));
}

/// The parts are phrases (one a line), a golden and an output. A golden always passes, a looser mode
/// passes what `exact` does, and any difference can be drawn as plain text.
pub fn phrases(bytes: &[u8]) {
    let mut parts = bytes.splitn(3, |&byte| byte == 0);
    let [list, golden, actual] = [(); 3].map(|()| parts.next().unwrap_or_default());
    let list = Vec::from_iter(String::from_utf8_lossy(list).lines().map(String::from));
    for mode in [Mode::Exact, Mode::Spacing, Mode::Phrases] {
        let Ok(comparison) = Matcher::new(mode, &list) else {
            continue;
        };
        assert!(comparison.mismatch(golden, golden).is_none());
        if let Some(questions) = comparison.phrases() {
            let is_kept = questions.mismatch(golden, actual).is_none();
            assert_eq!(questions.rewording(golden, actual).is_none(), is_kept);
        }
        let Some(mismatch) = comparison.mismatch(golden, actual) else {
            assert!(mode != Mode::Exact || golden == actual);
            continue;
        };
        let difference = mismatch.difference;
        assert!(mismatch.is_wording || !difference.cause.is_cosmetic());
        for (spot, text) in [(difference.expected, golden), (difference.actual, actual)] {
            assert!(
                text[..spot.offset].ends_with(&spot.before)
                    && text[spot.offset..].starts_with(&spot.after)
            );
            assert!(!screen::pointed("", &spot).0.contains(char::is_control));
        }
    }
}

/// The first byte picks the keys. The parts are a script, a golden, its file of questions or of wordings, and an output.
/// A golden always passes, a difference has a place in both texts, and questions survive being stored.
pub fn comparisons(bytes: &[u8]) {
    let Some((&keys, bytes)) = bytes.split_first() else {
        return;
    };
    let mut parts = bytes.splitn(4, |&byte| byte == 0);
    let [script, golden, file, actual] = [(); 4].map(|()| parts.next().unwrap_or_default());
    crate::grader::compare::outline_of_expression(golden);
    let questions = Questions::from_file(file, golden).unwrap_or_default();
    if str::from_utf8(golden).is_ok() {
        Questions::from_file(&questions.to_file(golden), golden).unwrap();
    }
    let wordings = Wordings::parse(&String::from_utf8_lossy(file)).unwrap_or_default();
    for mode in [
        Mode::Exact,
        Mode::Tokens,
        Mode::Numbers,
        Mode::Results,
        Mode::Phrases,
    ] {
        let comparison = Comparison {
            has_free_questions: keys & 1 != 0,
            any_order: keys & 2 != 0,
            tolerance: (keys & 4 != 0).then_some(Tolerance::default()),
            ..Matcher::new(mode, &["a {word}".into()]).unwrap().into()
        };
        let mut expected = comparison.expect(golden.into(), script);
        expected.questions = comparison.has_free_questions.then(|| questions.clone());
        expected.comparison.key = key_of([&expected].into_iter(), wordings.clone()).into();
        assert!(expected.mismatch(golden).is_none());
        if let Some(mismatch) = expected.mismatch(actual) {
            let difference = mismatch.difference;
            assert_eq!(mismatch.is_wording, difference.cause.is_cosmetic());
            for (spot, text) in [(difference.expected, golden), (difference.actual, actual)] {
                assert!(text[..spot.offset].ends_with(&spot.before));
                assert!(text[spot.offset..].starts_with(&spot.after));
            }
        }
    }
}

/// Each part is a file: its name, and after a newline its contents. An exercise that loads has a
/// golden for every case, and no two cases with one name.
pub fn fixtures(bytes: &[u8]) {
    let file = |part: &[u8]| {
        let (name, contents) = part.split_at(memchr::memchr(b'\n', part).unwrap_or(part.len()));
        (String::from_utf8_lossy(name).into(), contents.into())
    };
    let files: Files = bytes.split(|&byte| byte == 0).map(file).collect();
    let origin = Origin::Folder("fuzz".into());
    let Ok(exercise) = Exercise::from_files(
        origin,
        files,
        Goldens::Required,
        Default::default(),
        &Default::default(),
    ) else {
        return;
    };
    let mut names = std::collections::HashSet::new();
    for case in exercise.cases() {
        assert!(!case.expected.is_empty() && names.insert(&case.name));
        case.limits();
    }
}

/// The bytes are a program's stderr. The summary of an error that they report reads as that error.
pub fn uncaught(stderr: &[u8]) {
    assert!(Crash::of(stderr).is_none_or(|crash| !crash.error.contains('\n')));
    if let Some((error, before)) = Uncaught::of(stderr) {
        assert!(stderr.starts_with(before));
        error.is_end_of_input(stderr);
        assert_eq!(Uncaught::of(&error.summary()).unwrap().0, error);
    }
}

/// The bytes are a source, and what a sanitizer or a compiler said. A fault is only ever put in that source.
pub fn memory_reports(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let (source, said) = text.split_once('\0').unwrap_or(("", &text));
    (Language::C.may_read_unset)(source);
    let line = |name: &str, number: usize| {
        let line = source.lines().nth(number.checked_sub(1)?);
        line.filter(|_| name == "a.c").map(Into::into)
    };
    for fault in (Language::C.memory_faults)(said, &line) {
        assert!(
            fault
                .place
                .is_none_or(|(name, number)| line(&name, number).is_some())
        );
    }
}
