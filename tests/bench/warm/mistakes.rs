//! Where a class spends its time: programs that fail, a sheet in Java, an endless program, and `generate`.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::measure::{Target, dist, report, succeed, write};
use crate::{JAVA, JVM_OPTIONS, PYTHON, both, in_turns, python, setting, timed, write_cases};

/// An exercise of the sheet: its answer in Rust, in Java, and in Java with a mistake.
type Task = (fn([i32; 3]) -> i32, &'static str, &'static str);

const TASKS: [Task; 10] = [
    (|[a, b, c]| a + b + c, "a + b + c", "a + b"),
    (
        |[a, b, c]| a.max(b).max(c),
        "Math.max(a, Math.max(b, c))",
        "Math.max(a, b)",
    ),
    (
        |[a, b, c]| a.min(b).min(c),
        "Math.min(a, Math.min(b, c))",
        "a < b ? a : c",
    ),
    (
        |[a, b, c]| (a + b + c) / 3,
        "(a + b + c) / 3",
        "a + b + c / 3",
    ),
    (|[a, b, c]| a * b * c, "a * b * c", "a * b + c"),
    (|[a, b, _]| (a - b).abs(), "Math.abs(a - b)", "a - b"),
    (
        |[a, b, c]| a * 3600 + b * 60 + c,
        "a * 3600 + b * 60 + c",
        "a * 360 + b * 60 + c",
    ),
    (
        |[a, b, c]| a % 2 + b % 2 + c % 2,
        "a % 2 + b % 2 + c % 2",
        "a / (b % 2)",
    ),
    (
        |[a, b, c]| b * b - 4 * a * c,
        "b * b - 4 * a * c",
        "b * 2 - 4 * a * c",
    ),
    (|[a, b, _]| 2 * (a + b), "2 * (a + b)", "2 * a + b"),
];

fn java_for(answer: &str, author: &str) -> String {
    format!(
        "import java.util.Scanner;\n// {author}\npublic class Main {{ public static void main(String[] words) {{
            Scanner in = new Scanner(System.in);
            System.out.print(\"Tres enteros: \");
            int a = in.nextInt(), b = in.nextInt(), c = in.nextInt();
            System.out.println(\"Resultado: \" + ({answer}));
        }} }}\n"
    )
}

fn cotejo(words: &[&str], status: i32) {
    let mut cotejo = Command::new(dist("cotejo"));
    let output = cotejo.args(words).env_remove("LD_LIBRARY_PATH").output();
    let output = output.unwrap();
    assert_eq!(output.status.code(), Some(status), "{output:?}");
}

/// The peer: builds the program in `folder` and starts it on each script, with the grader's quick options.
fn bare_loop(folder: &Path, source: &str, scripts: &[PathBuf], python: &str) {
    let mut run = vec![python, source];
    if source.ends_with(".java") {
        let options = JVM_OPTIONS.map(|option| format!("-J{option}"));
        let mut javac = Command::new("javac");
        succeed(
            javac
                .args(options)
                .arg("-d")
                .arg("bare")
                .arg(folder.join(source)),
        );
        run = [
            &["java"],
            &JVM_OPTIONS[..],
            &["-cp", "../../../bare", "Main"],
        ]
        .concat();
    }
    for script in scripts {
        let mut program = Command::new(run[0]);
        program.args(&run[1..]).current_dir(folder);
        let output = program.stdin(File::open(script).unwrap()).output().unwrap();
        assert!(!output.stdout.is_empty(), "{output:?}");
    }
}

pub fn all_failing() {
    let (scripts, python) = (write_cases("failing", 100), python());
    let folder = Path::new("wrong/one/program");
    for (name, source, target) in [("main.py", PYTHON, 4.0), ("Main.java", JAVA, 6.0)] {
        let path = folder.join(name);
        write(&path, source.replace("El mayor es ", "El mayor es 1"));
        let (bare, graded) = in_turns(
            || bare_loop(folder, name, &scripts, &python),
            || cotejo(&["check", "failing", path.to_str().unwrap()], 1),
        );
        both(
            &format!("{name}, all failing: loop / cotejo"),
            bare,
            graded,
            target,
        );
    }
}

/// Each exercise has 20 cases, a pattern and a reference, so a mistake is shrunk. The loop's time grows in step with
/// the class, so it is run for `LOOP_STUDENTS` of them and scaled.
pub fn java_sheet() {
    const STUDENTS: usize = 30;
    let mut scripts = vec![Vec::new(); TASKS.len()];
    for (number, (answer, right, wrong)) in TASKS.into_iter().enumerate() {
        let name = format!("ej{}", number + 1);
        let folder = Path::new("sheet").join(&name);
        let settings = "reference = 'Main.java'\ncompare = 'results'\n";
        write(folder.join("exercise.toml"), settings);
        write(folder.join("Main.java"), java_for(right, "reference"));
        write(folder.join("casos.gen"), "{1..99} {1..99} {1..99}\n");
        for case in 1..=20 {
            let numbers @ [a, b, c] = [case * 37, case * case * 11, case * 58].map(|n| n % 99 + 1);
            let script = folder.join(format!("casos/{case}.in"));
            write(&script, format!("{a} {b} {c}\n"));
            let golden = format!("Tres enteros: Resultado: {}\n", answer(numbers));
            write(script.with_extension("out"), golden);
            scripts[number].push(script);
        }
        for student in 0..STUDENTS {
            let own = if (student + number) % 5 == 0 {
                wrong
            } else {
                right
            };
            let path = format!("students/s{student}/{name}/Main.java");
            write(path, java_for(own, &format!("student {student}")));
        }
    }
    let sample = setting("LOOP_STUDENTS", 3);
    let bare = timed(|| {
        for student in 0..sample {
            for (number, scripts) in scripts.iter().enumerate() {
                let folder = format!("students/s{student}/ej{}", number + 1);
                bare_loop(folder.as_ref(), "Main.java", scripts, "");
            }
        }
    });
    let graded = timed(|| cotejo(&["class", "sheet", "students", "--out", "grades"], 0));
    let bare = bare.map(|time| time * STUDENTS as f64 / sample as f64);
    both(
        "30 Java students, 10 exercises: loop / cotejo",
        bare,
        graded,
        10.0,
    );
}

pub fn endless() {
    const LIMIT: f64 = 2.0;
    write_cases("one", 1);
    let source = "#include <stdio.h>\nint main(void) { unsigned n = 0; scanf(\"%u\", &n); while (n != 7) n += 2; }";
    write("endless/main.c", source);
    let [_, cpu] = timed(|| cotejo(&["check", "one", "endless/main.c"], 1));
    report(
        "an endless C program: CPU / its limit",
        cpu,
        LIMIT,
        Target::AtMost(2.5),
    );
}

pub fn java_generate() {
    let generate = |folder: &str, options: &[&str]| {
        write(
            format!("{folder}/exercise.toml"),
            "reference = 'Main.java'\n",
        );
        write(
            format!("{folder}/Main.java"),
            java_for(TASKS[1].1, "reference"),
        );
        write(
            format!("{folder}/casos.gen"),
            "{-999..999} {-999..999} {-999..999}\n",
        );
        timed(|| cotejo(&[&["generate", folder], options].concat(), 0))
    };
    let (cold, warm) = (generate("made-cold", &["--cold"]), generate("made", &[]));
    both("generate from Java: with --cold / without", cold, warm, 3.0);
}
