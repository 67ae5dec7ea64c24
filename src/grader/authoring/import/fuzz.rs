//! What must hold of the readers of other graders' files, on any bytes.

use super::pasted::screen::Screen;
use super::{Activity, read};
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
    let draft = read(name, &text::read(bytes), &Activity::default());
    let Some(draft) = draft.ok().filter(|draft| !draft.cases.is_empty()) else {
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
