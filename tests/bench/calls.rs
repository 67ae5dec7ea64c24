//! A hundred calls of a function, beside a hundred scripts for the main program that calls it. Each is graded with its build.
//! A function that may keep state has no batch, and is measured apart.

mod measure;

use std::fs;
use std::process::Command;

use measure::{Target, dist, race, report, succeed};

const CASES: usize = 100;

/// What a driver may add to a run of its own for each call.
const WITHOUT_A_BATCH: Target = Target::AtMost(1.15);

/// A file's name, its source, and what to add to it so that it may keep state. PSeInt has no such thing.
const PROGRAMS: [(&str, &str, Option<&str>); 4] = [
    (
        "main.py",
        "def doble(n):\n    return 2 * n\n\nprint(doble(int(input())))\n",
        Some("def otra(lista=[]): pass\n"),
    ),
    (
        "main.c",
        "#include <stdio.h>\nint doble(int n) { return 2 * n; }\n\
         int main(void) { int n; if (scanf(\"%d\", &n) == 1) printf(\"%d\\n\", doble(n)); }\n",
        Some("int global;\n"),
    ),
    (
        "Main.java",
        "public class Main { static int doble(int n) { return 2 * n; }\n\
         public static void main(String[] words) { System.out.println(doble(new java.util.Scanner(System.in).nextInt())); } }\n",
        Some("class Otra { static int global; }\n"),
    ),
    (
        "main.psc",
        "Funcion r <- doble(n)\nr <- 2 * n\nFinFuncion\nAlgoritmo a\nLeer n\nEscribir doble(n)\nFinAlgoritmo\n",
        None,
    ),
];

fn main() {
    let folder = tempfile::tempdir().unwrap();
    std::env::set_current_dir(&folder).unwrap();
    for exercise in ["calls/cases", "scripts/cases"] {
        fs::create_dir_all(exercise).unwrap();
    }
    for n in 0..CASES {
        fs::write(format!("calls/cases/{n}.call"), format!("doble({n})\n")).unwrap();
        fs::write(format!("scripts/cases/{n}.in"), format!("{n}\n")).unwrap();
        for golden in [
            format!("calls/cases/{n}.value"),
            format!("scripts/cases/{n}.out"),
        ] {
            fs::write(golden, format!("{}\n", 2 * n)).unwrap();
        }
    }
    for (name, source, state) in PROGRAMS {
        compare(name, source, "", Target::AtMost(1.0));
        if let Some(state) = state {
            let source = format!("{source}{state}");
            compare(name, &source, ", with state", WITHOUT_A_BATCH);
        }
    }
}

fn compare(name: &str, source: &str, remark: &str, target: Target) {
    fs::write(name, source).unwrap();
    let check = |exercise| {
        succeed(Command::new(dist("cotejo")).args(["check", exercise, name, "--jobs=1"]))
    };
    let [calls, scripts] = race(9, [&mut || check("calls"), &mut || check("scripts")]);
    let what = format!("{name}{remark}: 100 calls / 100 scripts");
    report(&what, calls, scripts, target);
}
