//! What must hold of the readers of other graders' files, on any bytes.

use super::pasted::screen::Screen;
use super::{Activity, Draft, jutge, ostep, read};
use crate::grader::exercise::{Exercise, Goldens, Origin, package};
use crate::grader::model::Files;
use crate::grader::text;

fn load(files: Files) -> anyhow::Result<Exercise> {
    let (origin, warnings) = (Origin::Folder("fuzz".into()), Default::default());
    Exercise::from_files(
        origin,
        files,
        Goldens::Required,
        Default::default(),
        &warnings,
    )
}

/// Whatever is imported loads with all its cases, and each can judge an output: the file itself.
fn imports(name: &str, bytes: &[u8]) {
    loads(
        read(name, &text::read(bytes), &Activity::default()).ok(),
        name,
        bytes,
    );
}

fn loads(draft: Option<Draft>, name: &str, bytes: &[u8]) {
    let Some(draft) = draft.filter(|draft| !draft.cases.is_empty()) else {
        return;
    };
    let exercise = load(draft.exercise(name)).unwrap();
    assert_eq!(exercise.cases().count(), draft.cases.len());
    for expected in exercise.cases().flat_map(|case| &case.expected) {
        if let Some(mismatch) = expected.mismatch(bytes) {
            assert!(mismatch.difference.actual.offset <= bytes.len());
        }
    }
}

pub fn vpl_cases(bytes: &[u8]) {
    imports("a.cases", bytes);
}

/// Gives each of `names` one of the parts of `bytes`.
fn folder_of(names: &[&str], bytes: &[u8]) -> Files {
    let parts = bytes.splitn(names.len(), |&byte| byte == 0);
    names
        .iter()
        .zip(parts)
        .map(|(name, part)| (name.to_string(), part.into()))
        .collect()
}

pub fn jutge_problem(bytes: &[u8]) {
    let names = [
        "handler.yml",
        "scores.yml",
        "b.ops",
        "sample.inp",
        "sample.cor",
        "b.inp",
        "b.cor",
    ];
    loads(jutge::read(&folder_of(&names, bytes)).ok(), "jutge", bytes);
}

pub fn ostep_tests(bytes: &[u8]) {
    let files = folder_of(
        &[
            "1.run", "1.rc", "1.desc", "1.in", "1.out", "1.err", "1.other", "1.pre",
        ],
        bytes,
    );
    loads(
        ostep::read(&files, &mut |_, files| Ok(files.clone())).ok(),
        "ostep",
        bytes,
    );
}

pub fn autograding(bytes: &[u8]) {
    imports("a.json", bytes);
}

pub fn workflow(bytes: &[u8]) {
    imports("a.yml", bytes);
}

/// NUL parts a pasted text from what a program prints before each wait. What is typed is in that text.
pub fn pasted_run(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let (pasted, turns) = text.split_once('\0').unwrap_or((&text, ""));
    for mut screen in Screen::all(pasted) {
        for printed in turns.split('\0') {
            let typed = screen.follow(printed).ok().and_then(|()| screen.typed());
            assert!(typed.is_none_or(|line| line.matches('\n').count() == 1));
        }
        let _ = screen.finish();
        assert!(screen.line() <= pasted.lines().count() + 1);
    }
}

/// The parts are `problem.yaml`, a group's file, a case's file, a golden and an output. In a package that
/// is accepted, a golden passes.
pub fn contest_package(bytes: &[u8]) {
    let mut parts = bytes.splitn(5, |&byte| byte == 0);
    let mut files = |names: &[&str]| {
        let file = |name: &&str| (name.to_string(), parts.next().unwrap_or_default().into());
        Files::from_iter(names.iter().map(file))
    };
    let own = files(&[
        "problem.yaml",
        "data/secret/g/test_group.yaml",
        "data/secret/g/a.yaml",
    ]);
    let cases = files(&["data/secret/g/a.ans", "data/secret/g/a.in"]);
    let Ok(cases) = package::exercise(cases, own, &[]) else {
        return;
    };
    for case in load(cases).iter().flat_map(Exercise::cases) {
        let expected = &case.expected[0];
        expected.mismatch(&case.input.stdin);
        let padded = [&expected.golden[..], b" x"].concat();
        assert!(
            expected.mismatch(&expected.golden).is_none() && expected.mismatch(&padded).is_some()
        );
    }
}
