//! Which file of a submission is the program.

use crate::check::c_main;
use crate::support::workspace::{Checked, Workspace, zip};

const PYTHON: &str = "print(7)\n";
const CALLS_ADD: &str =
    "#include <stdio.h>\nint add(int, int);\nint main(void) { printf(\"%d\\n\", add(3, 4)); }\n";
const ADD: &str = "int add(int a, int b) { return a + b; }\n";

/// Checks these files as a folder and as a zip, which must agree.
pub fn check(files: &[(&str, &str)]) -> Checked {
    let workspace = Workspace::with_sum();
    for (name, contents) in files {
        workspace.write(format!("s/{name}"), contents);
    }
    let zipped = workspace.write("s.zip", zip(files)).check(&["ex", "s.zip"]);
    let checked = workspace.check(&["ex", "s"]);
    assert_eq!(zipped.report, checked.report);
    checked
}

#[track_caller]
fn passes_alone(files: &[(&str, &str)], graded: &str) {
    let checked = check(files);
    assert_eq!(checked.is("passed").report["graded"], graded);
    assert_eq!(checked.feedback(), "");
}

#[test]
#[ignore = "slow"]
fn a_tools_files_are_known_by_what_they_are_and_not_by_their_names() {
    passes_alone(
        &[
            ("ejercicio.py", PYTHON),
            ("env/pyvenv.cfg", ""),
            ("env/bin/activate_this.py", "x = 1"),
            ("env/lib/python3.11/site-packages/pip/__main__.py", "x = 2"),
            (
                "setup.py",
                "from setuptools import setup\nimport ejercicio\nsetup()",
            ),
        ],
        "ejercicio.py",
    );
    passes_alone(&[("setup.py", PYTHON)], "setup.py");
    let java = "package target; class A { public static void main(String[] a) { System.out.println(7); } }";
    passes_alone(&[("target/A.java", java)], "target/A.java");
    passes_alone(
        &[
            ("a.py", PYTHON),
            ("Cargo.toml", ""),
            ("target/b.rs", "fn main() {}"),
        ],
        "a.py",
    );
}

#[test]
#[ignore = "slow"]
fn a_copy_of_a_helper_counts_once() {
    passes_alone(
        &[("a.c", CALLS_ADD), ("calc.c", ADD), ("calc (1).c", ADD)],
        "a.c",
    );
    let includes = format!("#include \"calc.c\"\n{CALLS_ADD}");
    passes_alone(&[("a.c", &includes), ("calc.c", ADD), ("c.c", ADD)], "a.c");
    passes_alone(
        &[
            ("a (1).py", "import calc"),
            ("a.py", "import calc"),
            ("calc.py", PYTHON),
            ("calc (1).py", PYTHON),
        ],
        "a.py",
    );
}

#[test]
#[ignore = "slow"]
fn what_another_program_uses_is_not_the_program() {
    let main = "package tp; class Inicio { public static void main(String[] a) { System.out.println(Ex.add(3, 4)); } }";
    let helper = "package tp; class Ex { static int add(int a, int b) { return a + b; }\n\
                  /* Inicio calls it. */ public static void main(String[] a) { System.out.println(\"Inicio\"); } }";
    passes_alone(
        &[("tp/Main.java", main), ("tp/Ex.java", helper)],
        "tp/Main.java",
    );
    passes_alone(
        &[
            ("a.rs", "mod ex; fn main() { println!(\"{}\", ex::SUM) }"),
            ("ex.rs", "pub const SUM: i32 = 7; fn main() {}"),
        ],
        "a.rs",
    );
}

#[test]
fn programs_that_use_each_other_go_by_their_names() {
    let checked = check(&[
        ("a.py", "def f():\n import ex"),
        ("ex.py", "import a\nprint(7)"),
        ("old.py", "print(8)"),
    ]);
    assert_eq!(checked.is("passed").report["graded"], "ex.py");
}

#[test]
#[ignore = "slow"]
fn a_guess_that_passes_nothing_is_refused_with_both_names() {
    check(&[("suma.py", PYTHON), ("main.py", "print('Hi, PyCharm')")])
        .is("bad-submission")
        .says("probamos main.py, que no suma puntos, pero también está suma.py");
    check(&[("borrador.py", "print(8)"), ("main.py", PYTHON)])
        .is("passed")
        .says("también tiene: borrador.py");

    let (workspace, right) = (Workspace::with_sum(), c_main("puts(\"7\");"));
    workspace.write("s/suma.zip", zip(&[("suma.c", &right)]));
    for scrap in [&*c_main(""), "int main() { oops }"] {
        let checked = workspace.write("s/prueba.c", scrap).check(&["ex", "s"]);
        checked
            .is("bad-submission")
            .says("prueba.c")
            .says("suma.zip/suma.c");
    }
    let copy = c_main("puts(\"8\");");
    workspace
        .write("s/prueba.c", &copy)
        .write("s/suma.zip", zip(&[("suma.c", &copy)]));
    workspace.check(&["ex", "s"]).is("wrong-answer");
}

#[test]
#[ignore = "slow"]
fn every_format_names_the_file_graded_and_its_rivals() {
    let workspace = Workspace::with_sum();
    workspace
        .write("s/ex.py", "print(8)")
        .write("s/ex (1).py", PYTHON);
    assert_eq!(
        workspace.check(&["ex", "s"]).is("wrong-answer").report["graded"],
        "ex.py"
    );
    for format in ["text", "junit", "gradescope", "vpl"] {
        let text = workspace.feedback(&["ex", "s", "--lang=en", "--format", format]);
        assert!(
            text.contains("File graded: ex.py") && text.contains("also has: ex (1).py"),
            "{text}"
        );
    }
}

#[test]
fn source_saved_as_text_counts_if_there_is_no_other() {
    let main = "#include \"calc.h\"\n#include <stdio.h>\nint main(void) { puts(SUM); }";
    passes_alone(
        &[("s.c.txt", main), ("calc.h.txt", "#define SUM \"7\"")],
        "s.c.txt",
    );
    passes_alone(&[("a.py", PYTHON), ("b.py.txt", "print(8)")], "a.py");
}
