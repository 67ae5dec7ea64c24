//! Every form of submission, and every reason to refuse one.

use std::fs;

use crate::check::c_main;
use crate::support::binary;
use crate::support::workspace::{Checked, Workspace, caliz_with, zip};

const C: &str = "#include <stdio.h>\n#include <math.h>\nint main(void) { double a, b; scanf(\"%lf %lf\", &a, &b); printf(\"año %.0f\\n\", pow(a + b, b - a)); }\n";
const CPP: &str = "#include <iostream>\nint main() { int a, b; std::cin >> a >> b; std::cout << \"año \" << a + b << '\\n'; }\n";
const PYTHON: &str = "print('año', sum(map(int, input().split())))\n";
const RUST: &str = "fn main() { let text = std::io::read_to_string(std::io::stdin()).unwrap();\nprintln!(\"año {}\", text.split_whitespace().map(|n| n.parse::<i32>().unwrap()).sum::<i32>()); }\n";
const JAVA: &str = "package tp;\npublic class Suma { public static void main(String[] a) { var in = new java.util.Scanner(System.in);\nSystem.out.println(\"año \" + (in.nextInt() + in.nextInt())); } }\n";

fn workspace() -> Workspace {
    let workspace = Workspace::with_sum();
    workspace.write("ex/a.out", "año 7\n");
    workspace
}

#[test]
#[ignore = "slow"]
fn source_in_each_language_is_built_and_a_syntax_error_is_the_students() {
    let workspace = workspace();
    for (name, source) in [
        ("a.c", C),
        ("-o.cpp", CPP),
        ("mi suma.py", PYTHON),
        ("tp 1.rs", RUST),
        ("otro.java", JAVA),
    ] {
        let path = format!("./{name}");
        workspace
            .write(name, source)
            .check(&["ex", &path])
            .is("passed");
        workspace
            .write(name, format!("{source}) oops"))
            .check(&["ex", &path])
            .is("build-failed")
            .says("oops");
    }
}

#[test]
#[ignore = "slow"]
fn source_as_windows_editors_save_it_is_built() {
    let workspace = workspace();
    let marked = |source: &str| format!("\u{FEFF}{}", source.replace('\n', "\r\n"));
    let utf16 =
        |source: &str| Vec::from_iter(marked(source).encode_utf16().flat_map(u16::to_le_bytes));
    let legacy = |source: &str| Vec::from_iter(source.chars().map(|c| c as u8));
    for (name, bytes) in [
        ("a.c", utf16(C)),
        ("a.c", legacy(C)),
        ("a.cpp", legacy(CPP)),
        ("Suma.java", legacy(JAVA)),
        ("a.py", utf16(PYTHON)),
        ("a.py", legacy(PYTHON)),
        ("Suma.java", marked(JAVA).into()),
    ] {
        workspace
            .write(name, bytes)
            .check(&["ex", name])
            .is("passed");
    }
}

#[test]
fn a_program_may_span_files() {
    let workspace = workspace();
    workspace.write("c/src/a.c", "#include \"say.h\"\nint main(void) { say(); }");
    workspace.write("c/src/say.h", "void say(void);");
    workspace.write(
        "c/src/say.c",
        "#include <stdio.h>\nvoid say(void) { puts(\"año 7\"); }",
    );
    workspace
        .write("py/tp.py", "from util import say\nsay()")
        .write("py/util.py", "def say(): print('año 7')");
    workspace.check(&["ex", "c"]).is("passed");
    workspace.check(&["ex", "py"]).is("passed");
}

#[test]
fn an_executable_is_run_unless_there_is_source_beside_it() {
    let workspace = workspace();
    workspace
        .write("no-mode", "#!/usr/bin/env sh\r\necho año 7")
        .check(&["ex", "no-mode"])
        .is("passed");
    workspace
        .script("both/a", "echo año 7")
        .write("both/a.c", c_main(""));
    workspace.check(&["ex", "both"]).is("wrong-answer");
    workspace
        .write("foreign", "\x7FELF for another machine")
        .check(&["ex", "foreign"])
        .is("bad-submission");
    let ours = binary("caliz");
    workspace
        .check(&[
            "caliz",
            ours.to_str().unwrap(),
            "--any-language",
            "--strict",
        ])
        .is("passed");
}

#[test]
fn caliz_takes_only_c_source_unless_any_language_is_allowed() {
    let workspace = Workspace::new();
    workspace
        .write("caliz.py", "print('Alumno? No hay campeón :(')")
        .script("caliz", "true");
    for submission in ["caliz.py", "caliz"] {
        workspace
            .check(&["caliz", submission])
            .is("bad-submission")
            .says("solo admite código fuente en C");
    }
    workspace
        .check(&["caliz", "caliz.py", "--any-language", "--case=lista-vacia"])
        .is("passed");
}

#[test]
fn when_only_werror_blocks_the_build_the_logic_is_checked_as_advice() {
    let workspace = Workspace::new();
    workspace.write(
        "tp.c",
        caliz_with(&[("int entered = 0;", "int entered = 0, unused;")]),
    );
    let checked = workspace.check(&["caliz", "tp.c"]);
    checked.is("build-failed").says("unused").says("-Werror");
    assert_eq!(checked.report["score"], 0.0);
    assert!(
        checked
            .case_outcomes()
            .iter()
            .all(|&outcome| outcome == "passed")
    );
}

#[test]
fn copies_of_one_program_are_one_and_two_programs_are_refused() {
    let workspace = workspace();
    workspace
        .write("s/a.c", C)
        .write("s/copia/a.c", C.replace('\n', "\r\n"));
    workspace.check(&["ex", "s"]).is("passed");
    workspace
        .write("s/b.py", PYTHON)
        .check(&["ex", "s"])
        .is("bad-submission")
        .says("a.c y b.py");
    workspace
        .write("s/ex.py", PYTHON)
        .check(&["ex", "s"])
        .is("passed");
}

#[test]
fn a_zip_may_sit_in_a_folder_or_in_a_zip_and_have_old_names() {
    let workspace = workspace();
    let mut inner = zip(&[("tp a?o/a.c", C)]);
    for byte in inner
        .windows(3)
        .enumerate()
        .filter(|(_, name)| name == b"a?o")
        .map(|(at, _)| at + 1)
        .collect::<Vec<_>>()
    {
        inner[byte] = 0xA4;
    }
    workspace
        .write("s/ENTREGA.ZIP", &inner)
        .check(&["ex", "s"])
        .is("passed");
    workspace
        .write("outer", zip(&[("a.zip", &inner)]))
        .check(&["ex", "outer"])
        .is("passed");
}

#[test]
#[ignore = "slow"]
fn what_cannot_be_graded_is_refused_with_its_cause() {
    let workspace = workspace();
    let whole = zip(&[("a.c", C)]);
    let crowd = Vec::from_iter((0..10_001).map(|n| (format!("{n}.txt"), "")));
    for (bytes, cause) in [
        (
            zip(&[("informe.pdf", ""), ("a.txt", C)]),
            "a.txt, informe.pdf",
        ),
        (zip(&[("", ""); 0]), "vacía"),
        (whole[..whole.len() / 2].into(), "No se puede abrir el zip"),
        (Vec::new(), "No se puede abrir el zip"),
        (zip(&[("a.c", C), ("../../x", "")]), "se sale de su carpeta"),
        (zip(&[("a.c", C), ("/x", "")]), "se sale de su carpeta"),
        (zip(&[("a.c", C), ("..\\x", "")]), "se sale de su carpeta"),
        (zip(&[("a", ""), ("a/b.c", C)]), "No se puede abrir el zip"),
        (zip(&[("a.c", vec![b' '; (64 << 20) + 1])]), "64 MiB"),
        (zip(&[("a.c", vec![b' '; (4 << 20) + 1])]), "4 MiB"),
        (zip(&crowd), "10000 archivos"),
    ] {
        workspace
            .write("s.zip", bytes)
            .check(&["ex", "s.zip"])
            .is("bad-submission")
            .says(cause);
    }
}

#[test]
fn neither_a_link_nor_an_exercise_inside_the_submission_brings_a_golden_along() {
    let workspace = Workspace::with_sum();
    let includes = |path| c_main(&format!("printf(\"%d\\n\",\n#include \"{path}\"\n);"));
    workspace.write("s/a.c", includes("golden"));
    std::os::unix::fs::symlink(workspace.path("ex/a.out"), workspace.path("s/golden")).unwrap();
    workspace.check(&["ex", "s"]).is("build-failed");
    fs::remove_dir_all(workspace.path("s")).unwrap();
    workspace
        .write("a.c", includes("ex/a.out"))
        .check(&["ex", "."])
        .is("build-failed");
}

#[test]
#[ignore = "slow"]
fn a_command_works_as_typed() {
    let workspace = workspace();
    workspace
        .write("sol.py", "import sumas\nsumas.run()")
        .write("sumas.py", format!("def run(): {PYTHON}"));
    workspace
        .check(&["ex", "--", "python3", "sol.py"])
        .is("passed");
    workspace
        .script("sol.sh", "echo año 7")
        .check(&["ex", "--", "./sol.sh"])
        .is("passed");
    let mut from_elsewhere =
        workspace.cotejo(&["check", "--format=json", ".", "--", "sh", "../sol.sh"]);
    Checked::from_run(from_elsewhere.current_dir(workspace.path("ex"))).is("passed");

    workspace.write(
        "Suma.java",
        JAVA.replace("package tp;", "").replace('ñ', "\\u00f1"),
    );
    assert_cmd::Command::new("javac")
        .arg("Suma.java")
        .current_dir(workspace.root())
        .assert()
        .success();
    workspace.check(&["ex", "--", "java", "Suma"]).is("passed");
}

#[test]
fn a_toolchain_works_wherever_it_is_installed_and_a_broken_one_is_never_the_students_fault() {
    let workspace = workspace();
    let check = |args: &[&str]| {
        let path = format!("{}:/usr/bin:/bin", workspace.path("sdk/bin").display());
        Checked::from_run(
            workspace
                .cotejo(&["check", "--format=json", "ex"])
                .args(args)
                .env("PATH", path),
        )
    };
    let needs = |file: &str, then: &str| format!(". {}\n{then}", workspace.path(file).display());
    workspace
        .write("sdk/lib/prelude", "")
        .write("elsewhere/prelude", "")
        .write("a.c", C)
        .write("a.x", "echo año 7");

    workspace.script(
        "sdk/bin/interpret",
        &needs("sdk/lib/prelude", "exec sh \"$@\""),
    );
    check(&["--", "interpret", "a.x"]).is("passed");
    workspace.script(
        "sdk/bin/interpret",
        &needs("elsewhere/prelude", "exec sh \"$@\""),
    );
    check(&["--", "interpret", "a.x"]).is_refused("cannot run under confinement");
    check(&["--allow-read=elsewhere", "--", "interpret", "a.x"]).is("passed");

    workspace.script(
        "sdk/bin/gcc",
        &needs("elsewhere/prelude", "exec /usr/bin/gcc \"$@\""),
    );
    check(&["a.c"]).is_refused("gcc cannot build even an empty program");
    check(&["--", "no-such-tool"]).is_refused("cannot find no-such-tool");
    check(&["missing.c"]).is_refused("missing.c");
    check(&["--", "sh", "missing.py"]).is_refused("missing.py");
    Checked::from_run(workspace.cotejo(&["check", "ex", "a.c"]).env("PATH", ""))
        .is_refused("cannot find gcc");
}

#[test]
#[ignore = "slow"]
fn ordinary_layouts_build() {
    let workspace = workspace();
    workspace
        .write(
            "c/src/a.c",
            "#include \"../include/say.h\"\nint main(void) { say(); }",
        )
        .write("c/include/say.h", "void say(void);");
    workspace.write("c/src/SAY.C", "#include <stdio.h>\n// Called by main().\nvoid say(void) { puts(\"año 7\"); /* main() */ }");
    workspace
        .write("c/notes/draft.c", "not even C")
        .check(&["ex", "c"])
        .is("passed");
    workspace.write(
        "j/app/A.java",
        "package app; class A { public static void main(String[] a) { util.B.say(); } }",
    );
    workspace.write("j/util/B.java", "package util; public class B { public static void say() { System.out.println(\"año 7\"); } }");
    workspace.check(&["ex", "j"]).is("passed");

    workspace
        .write("c/src/a.c", "#include \"say.h\"\nint main(void) { say(); }")
        .write("c/src/tempCodeRunnerFile.c", "say(");
    workspace.write("j/app/ATest.java", "import org.junit.Test;");
    workspace
        .write("py/tp.py", PYTHON)
        .write("py/test_tp.py", "import tp");
    for submission in ["c", "j", "py"] {
        workspace.check(&["ex", submission]).is("passed");
    }

    let source = caliz_with(&[]);
    workspace
        .write("beside/caliz.c", &source)
        .write("beside/caliz/notas.txt", "");
    workspace
        .write("zipped/tp.zip", zip(&[("caliz.c", &source)]))
        .write("zipped/test.py", "");
    for submission in ["beside", "zipped"] {
        workspace
            .check(&["caliz", submission, "--case=un-alumno"])
            .is("passed");
    }
}

#[test]
fn a_script_may_name_only_an_interpreter() {
    let workspace = workspace();
    workspace
        .write("a", "#!/usr/bin/env cargo\n")
        .check(&["ex", "a"])
        .is("bad-submission");
    workspace
        .write("a", "#!/usr/bin/env python0.1\n")
        .check(&["ex", "a"])
        .is_refused("cannot find python0.1");
}
