//! Grading, shrinking and the grouping of mistakes, with a function in the program's place. No process is started.

use super::mistakes::{Mistake, group};
use super::{Meter, Shrinker};
use crate::grader::exercise::{Exercise, Goldens, Origin};
use crate::grader::grading::Judge;
use crate::grader::grading::schedule::{Results, try_all};
use crate::grader::model::{End, Files};
use crate::grader::runner::StandIn;
use crate::grader::runner::reference::Oracle;

const OK: End = End::Exited(0);

fn grade(exercise: &Exercise, program: impl Fn(&str) -> (End, String) + Sync) -> Results {
    let start = || Ok(StandIn(&program));
    try_all(&exercise.rules, &Judge::default(), start, 1, |_, _| ()).unwrap()
}

/// Grades `program` on three rules, and returns for each broken one the number of the rule that has its example.
fn examples(program: impl Fn(&str, i32, i32) -> (End, String) + Sync) -> Vec<usize> {
    let files = [("Ana", 5, 3), ("Luis", 40, 2), ("Mar", 7, 7)].map(|(name, a, b)| {
        let golden = format!("{name}, la suma es {}\nLa resta es {}\n", a + b, a - b);
        [
            (format!("{name}.in"), format!("{name} {a} {b}").into()),
            (format!("{name}.out"), golden.into()),
        ]
    });
    let files: Files = files.into_iter().flatten().collect();
    let exercise = Exercise::from_files(
        Origin::Folder("ex".into()),
        files,
        Goldens::Required,
        Default::default(),
        &Default::default(),
    )
    .unwrap();
    let results = grade(&exercise, |script| {
        let words: Vec<_> = script.split(' ').collect();
        program(
            words[0],
            words[1].parse().unwrap(),
            words[2].parse().unwrap(),
        )
    });
    let mistakes = group::<StandIn<fn(&str) -> _>>(&results.failures, None).unwrap();
    let owner = |(rule, mistake)| match mistake {
        Mistake::Own(_) => rule,
        Mistake::SameAs(first) => first,
    };
    mistakes.into_iter().map(owner).collect()
}

fn says(name: &str, sum: i32, difference: i32) -> (End, String) {
    (
        OK,
        format!("{name}, la suma es {sum}\nLa resta es {difference}\n"),
    )
}

#[test]
fn one_bug_that_breaks_three_rules_is_one_mistake() {
    assert!(examples(|name, a, b| says(name, a + b, a - b)).is_empty());
    assert_eq!(examples(|name, a, b| says(name, a * b, a - b)), [0, 0, 0]);
    assert_eq!(
        examples(|_, _, _| (End::Signalled(11), String::new())),
        [0, 0, 0]
    );
}

#[test]
fn failures_in_other_places_or_with_other_outcomes_are_other_mistakes() {
    assert_eq!(
        examples(|name, a, b| says(name, (a + b).min(9), a * b)),
        [0, 1, 1]
    );
    let hangs_on_a_tie = |name: &str, a, b| {
        if a == b {
            (End::CpuLimit, String::new())
        } else {
            says(name, 0, 0)
        }
    };
    assert_eq!(examples(hangs_on_a_tie), [0, 0, 2]);
}

#[test]
fn an_example_is_shrunk_for_as_long_as_its_key_holds() {
    let builtin = crate::grader::builtin::named("caliz").unwrap();
    let exercise = Exercise::load(
        Origin::Builtin(builtin),
        Goldens::Required,
        Default::default(),
        &Default::default(),
    )
    .unwrap();
    // It always crowns the first student.
    let program = |_: &str| (OK, "El campeón es el número 1 :)\n".to_owned());
    let (results, judge) = (grade(&exercise, program), Judge::default());
    let (patterns, oracle) = (
        exercise.patterns().unwrap(),
        Oracle::built_in(&exercise, builtin),
    );
    let mut shrinker = Shrinker::new(
        &judge,
        &patterns,
        oracle,
        StandIn(program),
        results.slowest,
        Meter::Runs,
    );
    let mut scripts = Vec::new();
    for mistake in group(&results.failures, Some(&mut shrinker))
        .unwrap()
        .into_values()
    {
        if let Mistake::Own(failure) = mistake {
            scripts.push(
                String::from_utf8(failure.case.input.stdin)
                    .unwrap()
                    .replace('\n', " "),
            );
        }
    }
    // A wrong number needs two students. It does not shrink on to `N`, where there is no champion at all.
    assert_eq!(scripts, ["S 1 S 17 0 0 M N ", "N "]);
}
