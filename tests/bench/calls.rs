//! A hundred calls of a function, beside a hundred scripts for the main program that calls it. Each is graded with its build.

mod measure;

use std::fs;
use std::process::Command;

use measure::{Target, dist, race, report, succeed};

const CASES: usize = 100;

const PROGRAMS: [(&str, &str); 4] = [
    (
        "main.py",
        "def doble(n):\n    return 2 * n\n\nprint(doble(int(input())))\n",
    ),
    (
        "main.c",
        "#include <stdio.h>\nint doble(int n) { return 2 * n; }\n\
         int main(void) { int n; if (scanf(\"%d\", &n) == 1) printf(\"%d\\n\", doble(n)); }\n",
    ),
    (
        "Main.java",
        "public class Main { static int doble(int n) { return 2 * n; }\n\
         public static void main(String[] words) { System.out.println(doble(new java.util.Scanner(System.in).nextInt())); } }\n",
    ),
    (
        "main.psc",
        "Funcion r <- doble(n)\nr <- 2 * n\nFinFuncion\nAlgoritmo a\nLeer n\nEscribir doble(n)\nFinAlgoritmo\n",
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
    for (name, source) in PROGRAMS {
        fs::write(name, source).unwrap();
        let check = |exercise| {
            succeed(Command::new(dist("cotejo")).args(["check", exercise, name, "--jobs=1"]))
        };
        let [calls, scripts] = race(9, [&mut || check("calls"), &mut || check("scripts")]);
        report(
            &format!("{name}: 100 calls / 100 scripts"),
            calls,
            scripts,
            Target::AtMost(1.0),
        );
    }
}
