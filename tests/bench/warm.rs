//! Grading on one core, with the build, beside a loop that only starts the program for each case; and a
//! class in Python, with warm starts and without. Each is given by the clock, and by CPU time, which a
//! busy machine disturbs less. `STUDENTS` sets the size of the class, `ROUNDS` the turns, and
//! `ONLY` picks one part by its name in `main`.

mod measure;
#[path = "warm/mistakes.rs"]
mod mistakes;

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use measure::{Target, dist, report, succeed};

const JVM_OPTIONS: [&str; 3] = [
    "-XX:+UseSerialGC",
    "-XX:TieredStopAtLevel=1",
    "-XX:-UsePerfData",
];

const PYTHON: &str = "numbers = [int(word) for word in input().split()]
print(f\"El mayor es {max(numbers)}\")
";
const JAVA: &str = r#"import java.util.Scanner;
public class Main {
    public static void main(String[] words) {
        Scanner in = new Scanner(System.in);
        System.out.println("El mayor es " + Math.max(in.nextInt(), Math.max(in.nextInt(), in.nextInt())));
    }
}"#;
const C: &str = r#"#include <stdio.h>
int main(void) {
    int a, b, c;
    if (scanf("%d %d %d", &a, &b, &c) != 3) return 1;
    if (b > a) a = b;
    printf("El mayor es %d\n", c > a ? c : a);
}"#;

/// Seconds by the clock, and of CPU in the processes that were waited for.
type Times = [f64; 2];

fn main() {
    let folder = tempfile::tempdir().unwrap();
    std::env::set_current_dir(&folder).unwrap();
    let parts: [(&str, fn()); 6] = [
        ("right", || on_one_core(right_programs)),
        ("failing", || on_one_core(mistakes::all_failing)),
        ("sheet", || on_one_core(mistakes::java_sheet)),
        ("endless", || on_one_core(mistakes::endless)),
        ("generate", || on_one_core(mistakes::java_generate)),
        ("class", class),
    ];
    for (name, part) in parts {
        if std::env::var("ONLY").ok().is_none_or(|only| only == name) {
            part();
        }
    }
}

/// The interpreter itself, and not a version manager's script.
fn python() -> String {
    let mut ask = Command::new("python3");
    ask.args(["-c", "import sys; print(sys.executable, end='')"]);
    String::from_utf8(ask.output().unwrap().stdout).unwrap()
}

fn right_programs() {
    let scripts = write_cases("ex", 200);
    for (name, source) in [("main.py", PYTHON), ("Main.java", JAVA), ("main.c", C)] {
        fs::write(name, source).unwrap();
    }
    succeed(Command::new("javac").arg("Main.java"));
    succeed(Command::new("gcc").args(["main.c", "-o", "main"]));
    let java = [&["java"], &JVM_OPTIONS[..], &["-Xms8m", "Main"]].concat();
    beside_a_loop(&scripts, "main.py", &[&python(), "main.py"], 5.0);
    beside_a_loop(&scripts, "Main.java", &java, 8.0);
    let start = || check("main.c", &[]);
    let (cold, warm) = in_turns(|| check("main.c", &["--cold"]), start);
    both("main.c: with --cold / without", cold, warm, 0.95);
    // The build alone takes about as long as this loop, so the row before is the one with a target.
    beside_a_loop(&scripts, "main.c", &["./main"], 0.0);
}

#[cfg(target_os = "linux")]
fn on_one_core(work: impl FnOnce()) {
    use rustix::thread::{CpuSet, sched_getaffinity, sched_getcpu, sched_setaffinity};
    let (all, mut one) = (sched_getaffinity(None).unwrap(), CpuSet::new());
    one.set(sched_getcpu());
    sched_setaffinity(None, &one).unwrap();
    work();
    sched_setaffinity(None, &all).unwrap();
}

#[cfg(not(target_os = "linux"))]
fn on_one_core(work: impl FnOnce()) {
    work();
}

fn write_cases(exercise: &str, count: usize) -> Vec<PathBuf> {
    fs::create_dir_all(format!("{exercise}/cases")).unwrap();
    let case = |n: usize| {
        let (script, [a, b, c]) = (
            PathBuf::from(format!("{exercise}/cases/{n}.in")),
            [n, n * 7 % 191, n * 13 % 197],
        );
        fs::write(&script, format!("{a} {b} {c}\n")).unwrap();
        let golden = format!("El mayor es {}\n", a.max(b).max(c));
        fs::write(script.with_extension("out"), golden).unwrap();
        script
    };
    (0..count).map(case).collect()
}

fn check(source: &str, options: &[&str]) {
    let mut cotejo = Command::new(dist("cotejo"));
    cotejo.args(["check", "ex", source, "--require-confinement", "--jobs=1"]);
    succeed(cotejo.args(options));
}

fn beside_a_loop(scripts: &[PathBuf], source: &str, command: &[&str], target: f64) {
    let start = |script: &PathBuf| {
        let mut program = Command::new(command[0]);
        succeed(
            program
                .args(&command[1..])
                .stdin(File::open(script).unwrap()),
        );
    };
    let (bare, graded) = in_turns(|| scripts.iter().for_each(start), || check(source, &[]));
    both(
        &format!("{source}: a bare loop / cotejo"),
        bare,
        graded,
        target,
    );
}

/// A fifth of the class has a bug, which is then shrunk.
fn class() {
    let students = setting("STUDENTS", 300);
    fs::create_dir("mayor").unwrap();
    for (name, text) in [
        ("exercise.toml", "reference = 'mayor.py'\n"),
        ("mayor.py", PYTHON),
        ("tres.gen", "{-999..999} {-999..999} {-999..999}\n"),
    ] {
        fs::write(Path::new("mayor").join(name), text).unwrap();
    }
    succeed(Command::new(dist("cotejo")).args(["generate", "mayor"]));
    for student in 0..students {
        let largest = match student % 10 {
            0 => "max(numbers + [0])",
            5 => "max(numbers[:2])",
            _ => "max(numbers)",
        };
        let source = format!("# {student}\n{}", PYTHON.replace("max(numbers)", largest));
        fs::create_dir_all(format!("class/{student}")).unwrap();
        fs::write(format!("class/{student}/main.py"), source).unwrap();
    }
    let grade = |out: &str, options: &[&str]| {
        let mut cotejo = Command::new(dist("cotejo"));
        timed(|| {
            succeed(
                cotejo
                    .args(["class", "mayor", "class", "--out", out])
                    .args(options),
            )
        })
    };
    let (cold, warm) = (grade("cold", &["--cold"]), grade("warm", &[]));
    for result in fs::read_dir("cold/results").unwrap() {
        let name = result.unwrap().file_name();
        let [cold, warm] = ["cold/results", "warm/results"]
            .map(|out| fs::read(Path::new(out).join(&name)).unwrap());
        assert!(cold == warm, "{} differs", name.display());
    }
    both(
        &format!("{students} students: with --cold / without"),
        cold,
        warm,
        1.0,
    );
}

fn setting(name: &str, usual: usize) -> usize {
    std::env::var(name).map_or(usual, |number| number.parse().unwrap())
}

/// The medians of each.
fn in_turns(one: impl Fn(), other: impl Fn()) -> (Times, Times) {
    let rounds = Vec::from_iter((0..setting("ROUNDS", 3)).map(|_| [timed(&one), timed(&other)]));
    let median = |who: usize, what: usize| {
        let mut times = Vec::from_iter(rounds.iter().map(|round| round[who][what]));
        times.sort_by(f64::total_cmp);
        times[rounds.len() / 2]
    };
    ([median(0, 0), median(0, 1)], [median(1, 0), median(1, 1)])
}

fn timed(work: impl FnOnce()) -> Times {
    let (cpu, start) = (childrens_cpu(), Instant::now());
    work();
    [start.elapsed().as_secs_f64(), childrens_cpu() - cpu]
}

/// In `stat`, these are the 14th and 15th fields after the name, in hundredths of a second.
fn childrens_cpu() -> f64 {
    let stat = fs::read_to_string("/proc/self/stat").unwrap();
    let ticks = stat
        .rsplit(')')
        .next()
        .unwrap()
        .split_whitespace()
        .skip(13)
        .take(2);
    ticks
        .map(|ticks| ticks.parse::<f64>().unwrap() / 100.0)
        .sum()
}

fn both(what: &str, slow: Times, quick: Times, target: f64) {
    for (at, measure) in ["clock", "CPU"].into_iter().enumerate() {
        report(
            &format!("{what}, {measure}"),
            slow[at],
            quick[at],
            Target::AtLeast(target),
        );
    }
}
