//! `cotejo` beside a bare loop and other graders, on two cores, over a class, and at ten times the size.

mod measure;
mod peers;

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use measure::{
    TEN_TIMES, Target, caliz_source, compile_caliz, dist, peak_mebibytes, race, report, succeed,
};

const SHELL_LOOP: &str = r#"for script in "$1"/*.in; do timeout 2 "$2" < "$script" | cmp -s - "${script%.in}.out" || exit 1; done"#;

/// A folder of Cáliz cases, with goldens from `caliz`.
struct Cases {
    folder: PathBuf,
    scripts: Vec<PathBuf>,
}

impl Cases {
    fn write(folder: PathBuf, count: usize) -> Self {
        fs::create_dir(&folder).unwrap();
        let student = |n: usize| {
            format!(
                "S\n{}\n{}\n{}\n{}\n",
                17 + n % 9,
                n % 11,
                n / 3 % 11,
                ["M", "R", "B"][n % 3]
            )
        };
        let case = |n: usize| {
            let script = folder.join(format!("{n:05}.in"));
            fs::write(
                &script,
                String::from_iter((n..=n + n % 6).map(student)) + "N\n",
            )
            .unwrap();
            let golden = Command::new(dist("caliz"))
                .stdin(File::open(&script).unwrap())
                .output();
            fs::write(script.with_extension("out"), golden.unwrap().stdout).unwrap();
            script
        };
        let scripts = (0..count).map(case).collect();
        Self { folder, scripts }
    }

    /// The least that any grader must do: start the program on each script, and collect its output.
    fn bare_loop(&self, program: &Path) {
        for script in &self.scripts {
            let mut command = Command::new(program);
            command
                .env_clear()
                .stdin(File::open(script).unwrap())
                .stderr(Stdio::inherit());
            assert!(command.output().unwrap().status.success());
        }
    }

    fn check(&self, program: &Path, jobs: &str) -> Command {
        let mut cotejo = Command::new(dist("cotejo"));
        cotejo
            .args(["check", "--require-confinement", "--jobs", jobs])
            .arg(&self.folder)
            .arg("--")
            .arg(program);
        cotejo
    }

    /// Writes the same cases as trycmd wants them, and gives their pattern.
    fn for_trycmd(&self, program: &Path) -> PathBuf {
        let folder = self.folder.with_extension("trycmd");
        fs::create_dir(&folder).unwrap();
        for script in &self.scripts {
            let case = folder.join(script.file_name().unwrap());
            fs::copy(script, case.with_extension("stdin")).unwrap();
            fs::copy(script.with_extension("out"), case.with_extension("stdout")).unwrap();
            fs::write(
                case.with_extension("toml"),
                format!("bin.path = {program:?}\ntimeout = \"2s\"\n"),
            )
            .unwrap();
        }
        folder.join("*.toml")
    }
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let program = compile_caliz(folder.path());
    beside_peers(folder.path(), &program);
    many_cases(folder.path(), &program);
    many_groups(folder.path());
    long_transcript(folder.path());
    class(folder.path());
    large_class(folder.path());
}

fn beside_peers(root: &Path, program: &Path) {
    let cases = Cases::write(root.join("five-hundred"), 500);
    let mut shell = Command::new("sh");
    shell
        .args(["-c", SHELL_LOOP, "sh"])
        .arg(&cases.folder)
        .arg(program);
    let mut trycmd = Command::new(peers::trycmd());
    trycmd
        .arg(cases.for_trycmd(program))
        .env("RAYON_NUM_THREADS", "1");
    let mut oj = Command::new(peers::online_judge_tools());
    oj.args(["test", "--tle", "2", "--directory"])
        .arg(&cases.folder)
        .arg("--command")
        .arg(program);
    let [bare, one, two, trycmd, shell, oj] = race(
        11,
        [
            &mut || cases.bare_loop(program),
            &mut || succeed(&mut cases.check(program, "1")),
            &mut || succeed(&mut cases.check(program, "2")),
            &mut || succeed(&mut trycmd),
            &mut || succeed(&mut shell),
            &mut || succeed(&mut oj),
        ],
    );
    report(
        "500 cases: cotejo, one job / bare loop",
        one,
        bare,
        Target::AtMost(1.3),
    );
    for (name, time) in [
        ("trycmd", trycmd),
        ("shell loop", shell),
        ("online-judge-tools", oj),
    ] {
        report(
            &format!("500 cases: {name} / bare loop"),
            time,
            bare,
            Target::AtLeast(one / bare),
        );
    }
    report(
        "500 cases: one job / two jobs",
        one,
        two,
        Target::AtLeast(1.7),
    );
}

/// Compares the time and the peak memory of a job with those of one a tenth of its size.
fn ten_times(what: &str, rounds: usize, status: i32, mut job: impl FnMut(usize) -> Command) {
    let job = std::cell::RefCell::new(&mut job);
    let (mut small_peak, mut large_peak) = (0.0, 0.0);
    let [small, large] = race(
        rounds,
        [
            &mut || small_peak = peak_mebibytes(&mut job.borrow_mut()(0), status),
            &mut || large_peak = peak_mebibytes(&mut job.borrow_mut()(1), status),
        ],
    );
    report(&format!("{what}: time"), large, small, TEN_TIMES);
    report(&format!("{what}: MiB"), large_peak, small_peak, TEN_TIMES);
}

fn many_cases(root: &Path, program: &Path) {
    let sizes = [1000, 10_000].map(|count| Cases::write(root.join(count.to_string()), count));
    ten_times("10,000 cases / 1,000", 5, 0, |size| {
        sizes[size].check(program, "2")
    });
}

/// An imported exercise has a group for each case. Only one case is run, so this times the loading.
fn many_groups(root: &Path) {
    let sizes = [1000, 10_000].map(|count| {
        let folder = root.join(format!("imported-{count}"));
        let file = folder.with_extension("cases");
        let others = "case=\noutput=1\n".repeat(count - 1);
        fs::write(&file, format!("case=one\noutput=1\n{others}")).unwrap();
        let mut import = Command::new(dist("cotejo"));
        succeed(import.arg("import").arg(file).arg("--out").arg(&folder));
        let width = count.to_string().len();
        (folder, format!("{:0width$}-one", 1))
    });
    ten_times("loading 10,000 imported cases / 1,000", 5, 0, |size| {
        let (folder, case) = &sizes[size];
        let mut check = Command::new(dist("cotejo"));
        check.arg("check").arg(folder);
        check.args(["--case", case, "--", "echo", "1"]);
        check
    });
}

fn long_transcript(root: &Path) {
    let sizes = [100_000, 1_000_000].map(|lines| {
        let folder = root.join(format!("lines-{lines}"));
        fs::create_dir(&folder).unwrap();
        fs::write(folder.join("a.in"), "").unwrap();
        fs::write(folder.join("a.out"), "Línea 12\n".repeat(lines)).unwrap();
        // Only the wording differs, so the comparison must read both texts to their ends.
        fs::write(folder.join("printed"), "linea: 12\n".repeat(lines)).unwrap();
        Cases {
            folder,
            scripts: Vec::new(),
        }
    });
    ten_times("10 MB differing on every line / 1 MB", 5, 1, |size| {
        let mut check = sizes[size].check("cat".as_ref(), "1");
        check.arg(sizes[size].folder.join("printed"));
        check
    });
}

/// Writes a class whose sources all differ, and gives them.
fn write_class(folder: &Path, size: usize, source: &str, extension: &str) -> Vec<PathBuf> {
    fs::create_dir(folder).unwrap();
    let student = |n: usize| {
        let path = folder.join(format!("student-{n}.{extension}"));
        fs::write(&path, source.replace("NUMBER", &n.to_string())).unwrap();
        path
    };
    (0..size).map(student).collect()
}

fn grade_class(exercise: &Path, class: &Path, jobs: &str, afresh: bool) -> Command {
    let out = class.with_extension("out");
    if afresh && out.exists() {
        fs::remove_dir_all(&out).unwrap();
    }
    let mut cotejo = Command::new(dist("cotejo"));
    cotejo
        .args(["class", "--jobs", jobs])
        .arg(exercise)
        .arg(class)
        .arg("--out")
        .arg(out);
    cotejo
}

/// Fifty cases, so that what each student costs is not lost among what each case does.
fn class(root: &Path) {
    let (cases, class) = (Cases::write(root.join("fifty"), 50), root.join("class"));
    let source = fs::read_to_string(caliz_source()).unwrap() + "/* NUMBER */\n";
    let students = write_class(&class, 300, &source, "c");
    let compile_and_spawn = |share: &[PathBuf]| {
        for source in share {
            let program = root.join(source.file_stem().unwrap());
            succeed(
                Command::new("gcc")
                    .arg(source)
                    .arg("-o")
                    .arg(&program)
                    .arg("-lm"),
            );
            cases.bare_loop(&program);
        }
    };
    let [bare, first, again] = race(
        3,
        [
            &mut || {
                std::thread::scope(|scope| {
                    for half in students.chunks(students.len() / 2) {
                        scope.spawn(|| compile_and_spawn(half));
                    }
                });
            },
            &mut || succeed(&mut grade_class(&cases.folder, &class, "2", true)),
            &mut || succeed(&mut grade_class(&cases.folder, &class, "2", false)),
        ],
    );
    report(
        "class of 300: cotejo / compiling and spawning",
        first,
        bare,
        Target::AtMost(1.3),
    );
    report(
        "class of 300: unchanged re-run / first run",
        again,
        first,
        Target::AtMost(0.05),
    );
}

fn large_class(root: &Path) {
    let cases = Cases::write(root.join("three"), 3);
    let classes = [300, 3000].map(|size| {
        let class = root.join(format!("class-{size}"));
        write_class(&class, size, "#!/bin/sh\necho wrong NUMBER\n", "sh");
        class
    });
    ten_times("3,000 failing students / 300", 3, 0, |size| {
        grade_class(&cases.folder, &classes[size], "2", true)
    });
}
