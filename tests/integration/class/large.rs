//! A class of 300 with every kind of trouble, graded whole, killed half-way, and in shards.

use crate::class::classroom::{RIGHT, WRONG, moodle};
use crate::class::running::start_and_wait_for;
use crate::support::workspace::{Workspace, zip};

const STUDENTS: usize = 300;
const OPTIONS: [&str; 3] = [
    "--cpu-seconds=0.25",
    "--wall-seconds=100",
    "--output-mib=0.01",
];
const NAMES: [&str; 6] = [
    "Ana Ruiz",
    "=cmd|' x'!A0",
    "<img src=x>",
    "李 雷",
    "two\nlines",
    "ANA RUIZ",
];

/// A student's file, and the outcome that it earns.
fn delivery(id: usize) -> (Vec<u8>, &'static str, &'static str) {
    match (id % 100, id % 10) {
        (0, _) => (
            "#!/bin/sh\nwhile :; do :; done\n".into(),
            "sum",
            "time-limit",
        ),
        (1, _) => ("int main(void) {".into(), "sum.c", "build-failed"),
        (_, 0) => (
            "#!/bin/sh\nwhile :; do echo 'Número:'; done\n".into(),
            "sum",
            "output-limit",
        ),
        (_, 1) => (
            zip(&[("sum", RIGHT)])[..40].into(),
            "sum.zip",
            "bad-submission",
        ),
        (_, 2) => (zip(&[("deep/sum", RIGHT)]), "sum.zip", "passed"),
        (_, 3) => ("#!/bin/sh\nkill -SEGV $$\n".into(), "sum", "crashed"),
        (_, 4) => ("#!/bin/sh\necho '7 '\n".into(), "sum", "wording"),
        (_, 5) => (WRONG.into(), "sum", "wrong-answer"),
        _ => (RIGHT.into(), "sum", "passed"),
    }
}

fn class_of_300() -> Workspace {
    let file = |id: usize| {
        let (bytes, name, _) = delivery(id);
        (
            format!("{}/{name}", moodle(NAMES[id % NAMES.len()], id as u32)),
            bytes,
        )
    };
    let class = Workspace::with_sum();
    class.write("subs", zip(&Vec::from_iter((0..STUDENTS).map(file))));
    class
}

#[track_caller]
pub fn assert_same_files(class: &Workspace, unbroken: &Workspace) {
    assert_eq!(class.names("out"), unbroken.names("out"));
    for ((name, bytes), expected) in class
        .files("out")
        .into_iter()
        .zip(unbroken.files("out").into_values())
    {
        assert_eq!(
            String::from_utf8(bytes),
            String::from_utf8(expected),
            "{name:?}"
        );
    }
}

#[test]
#[ignore = "slow"]
fn whole_resumed_or_in_shards_it_gives_the_same_files() {
    let unbroken = class_of_300();
    unbroken.class(&OPTIONS).graded(STUDENTS);
    let rows = unbroken.grades();
    assert_eq!(rows.len(), STUDENTS);
    for row in rows {
        let id = row[0].rsplit_once('(').unwrap().1.trim_end_matches(')');
        assert_eq!(row[1], delivery(id.parse().unwrap()).2, "{}", row[0]);
    }
    assert_eq!(unbroken.files("out").len(), 2 * STUDENTS + 4);

    let killed = class_of_300();
    let mut child = start_and_wait_for(STUDENTS / 2, &killed, &OPTIONS);
    child.kill().unwrap();
    child.wait().unwrap();
    let done = killed
        .names("out/results")
        .iter()
        .filter(|name| name.ends_with(".json"))
        .count();
    killed.class(&OPTIONS).graded(STUDENTS - done);
    assert_same_files(&killed, &unbroken);

    let gathered = class_of_300();
    for shard in ["--shard=1/3", "--shard=2/3", "--shard=3/3"] {
        let machine = class_of_300();
        machine
            .class(&[&OPTIONS[..], &[shard]].concat())
            .graded(STUDENTS / 3);
        for (name, bytes) in machine.files("out") {
            assert!(name.starts_with("results"), "{name:?}");
            gathered.write(gathered.path("out").join(name), bytes);
        }
    }
    gathered.class(&OPTIONS).graded(0);
    assert_same_files(&gathered, &unbroken);
}
