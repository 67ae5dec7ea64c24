//! A class of 300 with a sheet of ten exercises: killed half-way, in shards, and after a correction.

use crate::class::classroom::moodle;
use crate::class::large::assert_same_files;
use crate::class::running::{command_of, wait_for};
use crate::class::sheet::{printing, sheet};
use crate::support::PATIENCE;
use crate::support::workspace::{Workspace, zip};

const STUDENTS: usize = 300;
const EXERCISES: [&str; 10] = [
    "ej1", "ej2", "ej3", "ej4", "ej5", "ej6", "ej7", "ej8", "ej9", "ej10",
];

/// What a student prints for exercise `n`, if they hand it in.
fn answer(student: usize, n: usize) -> Option<usize> {
    match (student * 7 + n * n) % 23 {
        0 => None,
        1 | 2 => Some(0),
        _ => Some(n),
    }
}

fn term() -> Workspace {
    let (class, mut files) = (sheet(EXERCISES.len()), Vec::new());
    for student in 0..STUDENTS {
        let folder = moodle(&format!("Estudiante {student:03}"), student as u32);
        for n in 1..=EXERCISES.len() {
            let file = |answer| (format!("{folder}/Ejercicio{n}.sh"), printing(answer));
            files.extend(answer(student, n).map(file));
        }
    }
    class.write("subs", zip(&files));
    class
}

fn grade(class: &Workspace, args: &[&str]) -> crate::class::classroom::Ran {
    let mut command = assert_cmd::Command::from_std(command_of(class, &EXERCISES, args));
    crate::class::classroom::Ran::of(command.timeout(5 * PATIENCE)).ok()
}

#[track_caller]
fn assert_grades(class: &Workspace, golden: impl Fn(usize) -> usize) {
    let row = |student| {
        let is_right = |&n: &usize| answer(student, n) == Some(golden(n));
        let scores = (1..=10).map(|n| 100 * usize::from(is_right(&n)));
        let scores = [10 * (1..=10).filter(is_right).count()]
            .into_iter()
            .chain(scores);
        let name = format!("Estudiante {student:03}");
        Vec::from_iter(
            [name]
                .into_iter()
                .chain(scores.map(|score| score.to_string())),
        )
    };
    assert_eq!(class.grades(), Vec::from_iter((0..STUDENTS).map(row)));
}

#[test]
#[ignore = "slow"]
fn resumed_or_in_shards_it_gives_the_same_files_and_a_correction_costs_one_exercise() {
    let all = STUDENTS * EXERCISES.len();
    let killed = term();
    let mut child = wait_for(all / 10, &killed, command_of(&killed, &EXERCISES, &[]));
    child.kill().unwrap();
    child.wait().unwrap();
    let names = killed.names("out/results");
    let left = all - names.iter().filter(|name| name.ends_with(".json")).count();
    assert!(left > 0);
    // A kill may leave the draft of one result.
    for draft in names.iter().filter(|name| name.ends_with(".part")) {
        std::fs::remove_file(killed.path("out/results").join(draft)).unwrap();
    }
    grade(&killed, &[])
        .graded(left)
        .says(&format!("Graded {left} because there was no result"));
    assert_grades(&killed, |n| n);
    assert_eq!(killed.names("out/feedback").len(), STUDENTS);

    // The third shard is lost.
    let gathered = term();
    for shard in ["--shard=1/3", "--shard=2/3"] {
        let machine = term();
        grade(&machine, &[shard]).graded(all / 3);
        for (name, bytes) in machine.files("out") {
            assert!(name.starts_with("results"), "{name:?}");
            gathered.write(gathered.path("out").join(name), bytes);
        }
    }
    grade(&gathered, &[]).says("Graded 1000 because there was no result");
    assert_same_files(&gathered, &killed);

    gathered.write("ej3/a.out", "0\n");
    grade(&gathered, &[])
        .graded(STUDENTS)
        .says("Graded 300 (ej3) because the exercise changed");
    assert_grades(&gathered, |n| if n == 3 { 0 } else { n });
}
