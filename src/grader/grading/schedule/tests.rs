//! What may and may not change a score, with a function in the program's place.

use std::collections::BTreeMap;
use std::time::Duration;

use proptest::prelude::*;

use super::*;
use crate::grader::exercise::{Exercise, Goldens, Origin};
use crate::grader::grading::score;
use crate::grader::model::{Case, End, Files, Limits, Stopped};
use crate::grader::runner::{Observed, StandIn};

/// Each case is a name and a script, and its golden is `7`.
fn exercise(settings: &str, cases: &[(impl AsRef<str>, impl AsRef<str>)]) -> Exercise {
    let mut files = Files::from_iter([("exercise.toml".into(), settings.into())]);
    for (name, script) in cases {
        let name = name.as_ref();
        files
            .contents
            .insert(format!("{name}.in"), script.as_ref().into());
        files.contents.insert(format!("{name}.out"), "7\n".into());
    }
    let (origin, overrides) = (Origin::Folder("ex".into()), Default::default());
    Exercise::from_files(
        origin,
        files,
        Goldens::Required,
        overrides,
        &Default::default(),
    )
    .unwrap()
}

/// It does what the first word of its script says.
fn obey(script: &str) -> (End, String) {
    match script.split(' ').next() {
        Some("hang") => (End::CpuLimit, String::new()),
        Some("flood") => (End::OutputLimit, String::new()),
        Some("wrong") => (End::Exited(0), "8\n".into()),
        Some("sloppy") => (End::Exited(0), "7.\n".into()),
        _ => (End::Exited(0), "7\n".into()),
    }
}

fn total(exercise: &Exercise, results: &Results) -> i64 {
    (score::total(&exercise.rules, &results.outcomes, 80.0) * 1e4).round() as i64
}

/// A hang takes five seconds of a made-up clock, and any other run one.
struct Hurried(Duration);

impl Executor for Hurried {
    fn run(&mut self, case: &Case, limits: Limits) -> Result<Observed> {
        let mut observed = StandIn(obey).run(case, limits)?;
        let seconds = if observed.run.end == End::CpuLimit {
            5
        } else {
            1
        };
        observed.run.time.wall = Duration::from_secs(seconds);
        let left = self.0.checked_sub(observed.run.time.wall);
        self.0 = left.ok_or(Stopped::Deadline)?;
        Ok(observed)
    }
}

fn within(seconds: u64, exercise: &Exercise) -> Results {
    let start = || Ok(Hurried(Duration::from_secs(seconds)));
    let judge = Judge::new(&exercise.settings, false).unwrap();
    try_all(&exercise.rules, &judge, start, 1, |_, _| ()).unwrap()
}

fn rules_of(words: &'static [&'static str]) -> impl Strategy<Value = Vec<Vec<String>>> {
    let script = (prop::sample::select(words), " {0,3}").prop_map(|(w, pad)| format!("{w}{pad}"));
    prop::collection::vec(prop::collection::vec(script, 1..4), 1..7)
}

/// The nth rule weighs n + 1. `names` are drawn on for folders and cases, and for the order of the groups.
fn named(rules: &[Vec<String>], names: &[usize]) -> Exercise {
    let (mut names, mut groups, mut cases) = (names.iter(), BTreeMap::new(), Vec::new());
    for (weight, scripts) in (1..).zip(rules) {
        let folder = names.next().unwrap();
        let group = format!("[[group]]\nname = '{folder}'\nweight = {weight}\n");
        groups.insert(names.next(), group);
        let case = |script| (format!("{folder}/{}", names.next().unwrap()), script);
        cases.extend(scripts.iter().map(case));
    }
    exercise(&String::from_iter(groups.into_values()), &cases)
}

#[test]
fn big_cases_do_not_speak_for_small_ones_nor_a_trivial_one_for_all() {
    let big = (0..3).map(|n| (format!("a{n}"), format!("hang {n}00000000")));
    let small = (0..7).map(|n| (format!("b{n}"), format!("right {n}")));
    let slow = exercise("", &Vec::from_iter(big.chain(small)));
    assert_eq!(total(&slow, &within(99, &slow)), 70_0000);

    let trivial = (0..3).map(|n| (format!("a{n}"), "hang".to_owned()));
    let usual = (0..7).map(|n| (format!("b{n}"), format!("right {n}")));
    let fussy = exercise("", &Vec::from_iter(trivial.chain(usual)));
    assert_eq!(total(&fussy, &within(99, &fussy)), 70_0000);
}

#[test]
fn a_program_that_keeps_hitting_its_limits_is_graded_whenever_the_deadline_comes() {
    let hangs = (0..9).map(|n| (format!("h{n}"), format!("hang {n}")));
    let endless = exercise("", &Vec::from_iter(hangs.clone()));
    let first = ("a".to_owned(), "ok".to_owned());
    let mostly = exercise("", &Vec::from_iter(hangs.chain([first])));
    for (exercise, seconds) in [(&endless, 6), (&endless, 12), (&mostly, 12), (&mostly, 24)] {
        let results = within(seconds, exercise);
        assert!(results.ran_out_of_time && !results.is_undecided);
    }
    assert!(within(7, &mostly).is_undecided);
}

#[test]
fn nothing_is_said_to_be_untried_when_all_was_tried() {
    let endless = exercise("", &[("a", "hang 1"), ("b", "hang 2"), ("c", "hang 3")]);
    let results = within(15, &endless);
    assert!(!results.gave_up && !results.ran_out_of_time);
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn names_order_and_jobs_never_change_a_score(
        rules in rules_of(&["hang", "hang", "flood", "wrong", "sloppy", "ok", "right"]),
        names in Just(Vec::from_iter(0..30)).prop_shuffle(),
        jobs in 1..5_usize,
    ) {
        let grade = |names: &[usize], jobs| {
            let exercise = named(&rules, names);
            let results = try_all(&exercise.rules, &Judge::default(), || Ok(StandIn(obey)), jobs, |_, _| ());
            total(&exercise, &results.unwrap())
        };
        prop_assert_eq!(grade(&names, jobs), grade(&Vec::from_iter(0..30), 1));
    }

    #[test]
    fn a_deadline_gives_the_true_score_or_none(
        rules in rules_of(&["wrong", "sloppy", "right"]),
        seconds in 0..15_u64,
    ) {
        let exercise = named(&rules, &Vec::from_iter(0..30));
        let (cut, whole) = (within(seconds, &exercise), within(99, &exercise));
        prop_assert!(!whole.is_undecided);
        prop_assert!(cut.is_undecided || total(&exercise, &cut) == total(&exercise, &whole));
    }
}
