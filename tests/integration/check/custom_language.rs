//! A language that `exercise.toml` defines with `source`, `build` and `run`.

use crate::support::workspace::{Workspace, zip};

const AWK: &str = "source = 'main.awk'\nrun = ['awk', '-f', 'main.awk']\n";

#[test]
fn source_and_run_define_an_interpreted_language() {
    let workspace = Workspace::with_sum();
    workspace
        .write("ex/exercise.toml", AWK)
        .write("Suma.AWK", "\u{FEFF}{ print $1 + $2 }\r\n")
        .write("resta.awk", "{ print $1 - $2 }")
        .write(
            "s.zip",
            zip(&[("tp/suma.awk", "{ print 7 }"), ("tp/prueba.py", "print(8)")]),
        )
        .write("s.py", "print(7)");
    workspace.check(&["ex", "Suma.AWK"]).is("passed");
    workspace.check(&["ex", "resta.awk"]).is("wrong-answer");
    assert_eq!(
        workspace.check(&["ex", "s.zip"]).is("passed").report["graded"],
        "tp/suma.awk"
    );
    let other = workspace.check(&["ex", "s.py"]);
    other.is("bad-submission").says("pide un archivo .awk");
    workspace
        .check(&["ex", "s.py", "--any-language"])
        .is("passed");
}

#[test]
fn build_compiles_it_with_the_files_that_it_uses() {
    let workspace = Workspace::with_sum();
    let settings =
        "source = 'main.src'\nbuild = ['gcc', '-xc', 'main.src', '-o', 'p']\nrun = ['./p']";
    workspace
        .write("ex/exercise.toml", settings)
        .write(
            "s/tp.src",
            "#include <stdio.h>\n#include \"util.src\"\nint main(void) { puts(N); }",
        )
        .write("s/util.src", "#define N \"7\"");
    workspace.check(&["ex", "s"]).is("passed");
    workspace.write("s/util.src", "");
    workspace
        .check(&["ex", "s"])
        .is("build-failed")
        .says("main.src:3");
}

#[test]
fn a_text_file_is_graded_and_shown_for_a_class() {
    let workspace = Workspace::with_sum();
    workspace
        .write(
            "ex/exercise.toml",
            "source = 'respuesta.txt'\nrun = ['cat', 'respuesta.txt']",
        )
        .write("subs/ana.txt", "7\n")
        .write("subs/luis/mi respuesta.txt", "7 o más\n");
    let mut class = workspace.cotejo(&["class", "ex", "subs", "--out", "notas"]);
    class.assert().success();
    let grades = workspace.read("notas/grades.csv");
    assert!(
        grades.contains("ana,passed,100") && grades.contains("luis,wrong-answer,0"),
        "{grades}"
    );
    assert!(
        workspace
            .read("notas/index.html")
            .matches("7 o más")
            .count()
            > 1
    );
}

#[test]
#[ignore = "slow"]
fn its_reference_may_be_in_that_language_or_in_one_of_ours() {
    for (name, source) in [
        ("r.awk", "{ print $1 + $2 }"),
        ("r.py", "print(sum(map(int, input().split())))"),
    ] {
        let workspace = Workspace::new();
        let keys = format!("reference = '{name}'\n[generate]\ncases = 3\ndraws = 9");
        workspace
            .write("ex/exercise.toml", AWK.to_owned() + &keys)
            .write(format!("ex/{name}"), source)
            .write("ex/casos.gen", "{1..9} {1..9}\n")
            .write("s.awk", "{ print $1 * $2 }");
        workspace.cotejo(&["generate", "ex"]).assert().success();
        let checked = workspace.check(&["ex", "s.awk"]);
        assert_eq!(checked.is("wrong-answer").report["counterexample"], "1 1\n");
    }
}

#[test]
fn an_interpreter_that_the_machine_lacks_gives_no_grade() {
    let workspace = Workspace::with_sum();
    workspace
        .write(
            "ex/exercise.toml",
            "source = 'main.zz'\nrun = ['no-such-tool', 'main.zz']",
        )
        .write("s.zz", "");
    workspace
        .check(&["ex", "s.zz"])
        .is_refused("cannot find no-such-tool");
}

#[test]
fn the_file_with_the_exercises_name_is_graded_whatever_the_others_say_of_it() {
    for name in ["main.awk", "ex.awk", "main.awk.txt"] {
        let workspace = Workspace::with_sum();
        let other = if name.ends_with(".txt") {
            "s/notas.md"
        } else {
            "s/prueba.awk"
        };
        workspace
            .write("ex/exercise.toml", AWK)
            .write(format!("s/{name}"), "{ print 7 }")
            .write(other, "# de \"main.awk\" y \"ex.awk\"\n{ print 8 }");
        assert_eq!(
            workspace.check(&["ex", "s"]).is("passed").report["graded"],
            name
        );
    }
}

#[test]
fn in_a_sheet_a_program_gets_the_modules_that_it_names() {
    let workspace = Workspace::new();
    for exercise in ["uno", "dos"] {
        let settings =
            "source = 'main.src'\nbuild = ['gcc', '-xc', 'main.src', '-o', 'p']\nrun = ['./p']";
        let program = "#include <stdio.h>\n#include \"util.src\"\nint main(void) { puts(N); }";
        workspace
            .write(format!("{exercise}/exercise.toml"), settings)
            .write(format!("{exercise}/a.in"), "")
            .write(format!("{exercise}/a.out"), "7\n")
            .write(format!("subs/ana/{exercise}.src"), program);
    }
    workspace
        .write("subs/ana/util.src", "#define N \"7\"")
        .write("subs/luis/uno.src", "");
    workspace
        .cotejo(&["class", "uno", "dos", "subs", "--out", "notas"])
        .assert()
        .success();
    assert!(
        workspace
            .read("notas/grades.csv")
            .contains("ana,100,100,100")
    );
}
