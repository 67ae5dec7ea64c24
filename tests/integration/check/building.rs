//! What works on a student's own machine works in grading, or is explained.

use crate::check::c_main;
use crate::check::choosing::check;
use crate::support::workspace::Workspace;

const ADD: &str = "def add(a, b): return a + b";

#[test]
#[ignore = "slow"]
fn python_may_import_from_its_package_or_from_a_folder_above() {
    for (main, import, helper) in [
        ("src/main.py", "from src.calc import add", "src/calc.py"),
        (
            "tp 1/src/a.py",
            "from lib.calc import add",
            "tp 1/lib/calc.py",
        ),
        ("app/__main__.py", "from .calc import add", "app/calc.py"),
        ("app/app.py", "from .calc import add", "app/calc.py"),
        ("v1.0/ui/a.py", "from ..calc import add", "v1.0/calc.py"),
        ("__main__.py", "from .calc import add", "calc.py"),
        ("a.py", "from program.calc import add", "program/calc.py"),
    ] {
        let source = format!(
            "{import}\nimport sys\nif __name__ == '__main__': print(add(6, len(sys.argv)))"
        );
        check(&[(main, &source), (helper, ADD)]).is("passed");
    }
    let shadowed = "import random\nprint(random.randint(7, 7))";
    check(&[("random/a.py", shadowed)]).is("passed");
}

#[test]
fn a_name_that_finds_its_file_on_the_students_system_finds_it_here() {
    check(&[
        ("a.py", "import cálculo"),
        ("ca\u{301}lculo.py", "print(7)"),
    ])
    .is("passed");
    let includes = "#include \"Cálculo.H\"\n#include \"cálculo.h\"\n#include \"LIB\\siete.h\"\n";
    check(&[
        ("a.c", &format!("{includes}{}", c_main("puts(SUM);"))),
        ("ca\u{301}lculo.h", "#pragma once\nint once = 1;"),
        ("lib/siete.h", "#define SUM \"7\""),
    ])
    .is("passed");
}

#[test]
fn an_old_encoding_passes_whichever_the_golden_has() {
    let workspace = Workspace::with_sum();
    workspace.write(
        "s/a.c",
        format!("#include \"a.h\"\n{}", c_main("puts(WORD);")),
    );
    workspace.write("s/a.h", b"#define WORD \"A\xF1o\"");
    for golden in ["Año\n".as_bytes(), b"A\xF1o\n"] {
        workspace
            .write("ex/a.out", golden)
            .check(&["ex", "s"])
            .is("passed");
    }
}

#[test]
fn the_exercises_commands_run_in_the_folder_that_has_their_files() {
    let workspace = Workspace::with_sum();
    workspace
        .write(
            "s/tp/Makefile",
            "suma: src/a.c\n\tgcc -Iinclude src/a.c -o suma\n",
        )
        .write("s/tp/include/a.h", "#define SUM \"7\"")
        .write(
            "s/tp/src/a.c",
            format!("#include <a.h>\n{}", c_main("puts(SUM);")),
        );
    for build in ["['make']", "['gcc', '-Iinclude', 'src/a.c', '-o', 'suma']"] {
        workspace.write(
            "ex/exercise.toml",
            format!("build = {build}\nrun = ['./suma']"),
        );
        workspace.check(&["ex", "s"]).is("passed");
    }
}

#[test]
fn a_main_that_returns_nothing_ends_well_unless_it_says_otherwise() {
    let workspace = Workspace::with_sum();
    let check = |end: &str| {
        let source = format!(
            "#include <stdio.h>\n#include <stdlib.h>\nvoid main() {{ printf(\"%d\\n\", 7); {end} }} // fin"
        );
        workspace.write("a.c", source).check(&["ex", "a.c"])
    };
    check("").is("passed").says("int main(void)");
    check("return;").is("passed");
    check("exit(3);").is("crashed").says("código de salida 3");
    let strict = "source = 'a.c'\nbuild = ['gcc', '-Wall', '-Werror', 'a.c']\nrun = ['./a.out']";
    workspace.write("ex/exercise.toml", strict);
    check("").is("build-failed").says("-Werror=main");
}

#[test]
#[ignore = "slow"]
fn a_program_that_is_in_time_only_when_optimised_passes_and_an_endless_one_does_not() {
    let workspace = Workspace::with_sum();
    let check = |work: &str| {
        let source = c_main(&format!("alarm(60); {work} puts(\"7\");"));
        workspace
            .write("a.cpp", source)
            .check(&["ex", "a.cpp", "--cpu-seconds=0.2"])
    };
    let idle = "for (long i = 0; i < 1L << 50; i++);";
    check(idle).is("passed").says("-O2");
    check("for (unsigned i = 1; i != 0; i += 2);")
        .is("time-limit")
        .says("bucle que no termina");
    let own = "source = 'a.cpp'\nbuild = ['g++', 'a.cpp']\nrun = ['./a.out']";
    workspace.write("ex/exercise.toml", own);
    check(idle).is("time-limit");
}

#[test]
#[ignore = "slow"]
fn a_slow_program_is_not_told_of_an_endless_loop() {
    let workspace = Workspace::with_sum();
    workspace.write(
        "a.py",
        "import time\nwhile time.process_time() < 0.8: pass\nprint(7)",
    );
    let checked = workspace.check(&["ex", "a.py", "--cpu-seconds=0.4"]);
    checked.is("time-limit").says("demasiado lento");
    assert!(!checked.feedback().contains("bucle"));
}

#[test]
#[ignore = "slow"]
fn what_works_only_on_another_system_gets_a_sentence_on_what_to_use() {
    let workspace = Workspace::with_sum();
    workspace.write("ex/a.in", "3\n4\n");
    let check = |header: &str, between: &str| {
        let body = format!(
            "int a = 0, b = 0; scanf(\"%d\", &a); {between} scanf(\"%d\", &b); printf(\"%d\\n\", a + b);"
        );
        let source = format!("#include <{header}>\n{}", c_main(&body));
        workspace.write("a.c", source).check(&["ex", "a.c"])
    };
    check("stdio_ext.h", "__fpurge(stdin);")
        .is("wrong-answer")
        .says("Usas __fpurge(stdin)")
        .says("getchar()");
    check("conio.h", "")
        .is("build-failed")
        .says("Usas conio.h")
        .says("getchar()");
    check("stdio.h", "getch();")
        .is("build-failed")
        .says("Usas getch")
        .says("getchar()");
    check("Windows.h", "")
        .is("build-failed")
        .says("Usas Windows.h")
        .says("biblioteca estándar");
    for harmless in ["fflush(stdin);", "a++; /* __fpurge(stdin); */"] {
        assert!(!check("stdio.h", harmless).feedback().contains("Usas"));
    }
}
