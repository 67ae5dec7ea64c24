//! A sheet whose files must be found by what they do, beside the same files named by their numbers.
//! Every exercise reads one number, so no program is ruled out by crashing on another's input.

mod measure;

use std::process::Command;

use measure::{Target, dist, race, report, succeed, write};

/// A file name that tells Cotejo nothing, and the result as a Python expression.
const TASKS: [(&str, &str); 8] = [
    ("square", "n * n"),
    ("parity", "'even' if n % 2 == 0 else 'odd'"),
    ("binary", "format(n, 'b')"),
    ("triangle", "n * (n + 1) // 2"),
    ("digits", "sum(map(int, str(n)))"),
    ("reversed", "int(str(n)[::-1])"),
    ("circle", "round(6.2832 * n, 2)"),
    ("factors", "sum(n % d == 0 for d in range(1, n + 1))"),
];

fn main() {
    let folder = tempfile::tempdir().unwrap();
    std::env::set_current_dir(&folder).unwrap();
    for cases in [100, 15] {
        write_sheet(&format!("sheet-{cases}"), cases);
    }
    for (kind, wrong) in [("right", 0), ("mixed", 2)] {
        let (numbered, named) = (format!("{kind}-numbered"), format!("{kind}-named"));
        for (place, (name, result)) in TASKS.iter().enumerate() {
            let bug = if place < wrong { "n += n % 7 == 0" } else { "" };
            let source = format!("n = int(input('Number? '))\n{bug}\nprint('It is', {result})\n");
            write(format!("{numbered}/ex{}.py", place + 1), &source);
            write(format!("{named}/{name}.py"), &source);
        }
        for cases in [100, 15] {
            let sheet = format!("sheet-{cases}");
            let (mut by_number, mut by_behaviour) = (0.0, 0.0);
            let [slow, quick] = race(
                7,
                [&mut || by_behaviour = score(&sheet, &named), &mut || {
                    by_number = score(&sheet, &numbered)
                }],
            );
            assert_eq!(by_behaviour, by_number);
            report(
                &format!("{cases} cases, {wrong} of 8 wrong: by behaviour / by number"),
                slow,
                quick,
                Target::AtMost(2.0),
            );
        }
    }
}

fn write_sheet(sheet: &str, cases: usize) {
    for (place, (_, result)) in TASKS.iter().enumerate() {
        let exercise = format!("{sheet}/task-{}", place + 1);
        let settings = format!(
            "reference = 'reference.py'\ncompare = 'results'\ncredit = 'cases'\n\
             [generate]\ncases = {cases}\n"
        );
        let reference = format!("n = int(input('Type a number: '))\nprint('Result:', {result})\n");
        write(format!("{exercise}/exercise.toml"), &settings);
        write(format!("{exercise}/reference.py"), &reference);
        write(format!("{exercise}/cases.gen"), "{1..9999}\n");
    }
    succeed(Command::new(dist("cotejo")).args(["generate", sheet]));
}

fn score(sheet: &str, delivery: &str) -> f64 {
    let mut check = Command::new(dist("cotejo"));
    check.args(["check", sheet, delivery, "--jobs=1", "--format=json"]);
    let output = check.env_remove("LD_LIBRARY_PATH").output().unwrap();
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    report["score"].as_f64().unwrap()
}
