//! What a folder of cases may hold, and what makes it unusable.

use crate::support::workspace::{Workspace, caliz_with};
use crate::support::{binary, fixtures};

#[test]
#[ignore = "slow"]
fn our_three_programs_pass_their_own_fixtures_byte_for_byte() {
    for program in ["caliz", "treinta", "minijuegos"] {
        let (exercise, ours) = (fixtures().join(program), binary(program));
        let args = [
            exercise.to_str().unwrap(),
            "--compare=exact",
            "--",
            ours.to_str().unwrap(),
        ];
        Workspace::new().check(&args).is("passed");
    }
}

#[test]
fn arguments_status_stderr_and_files_are_all_checked() {
    let workspace = Workspace::with_sum();
    workspace
        .write("ex/a.args", "dos palabras\r\n7\r\n")
        .write("ex/a.status", "3\n")
        .write("ex/a.err", "ojo\n");
    workspace
        .write("ex/a.before/d/.antes", "1")
        .write("ex/a.after/d/luego", "1");
    let right =
        "test \"$1\" = 'dos palabras' && echo $2; echo ojo >&2; cp d/.antes d/luego; exit 3";
    workspace
        .script("p", right)
        .check(&["ex", "p"])
        .is("passed");
    for (old, new, outcome, words) in [
        ("exit 3", "", "wrong-answer", "debía ser 3"),
        (
            "echo ojo",
            "echo oreja",
            "wrong-answer",
            "salida de errores",
        ),
        (
            "cp d/.antes d/luego",
            "echo 2 >d/luego",
            "wrong-answer",
            "del archivo d/luego",
        ),
        (
            "cp d/.antes",
            "ln -s .antes",
            "wrong-answer",
            "debía dejar el archivo d/luego",
        ),
    ] {
        workspace
            .script("p", &right.replace(old, new))
            .check(&["ex", "p"])
            .is(outcome)
            .says(words);
    }
}

#[test]
fn any_alternative_golden_is_right() {
    let workspace = Workspace::with_sum();
    workspace.write("ex/a.alt1.out", "siete\n");
    for (printed, outcome) in [
        ("7", "passed"),
        ("siete", "passed"),
        ("Siete", "wording"),
        ("8", "wrong-answer"),
    ] {
        workspace.check(&["ex", "--", "echo", printed]).is(outcome);
    }
}

#[test]
fn a_hidden_group_shows_its_outcome_and_nothing_else() {
    let workspace = Workspace::new();
    workspace
        .write("ex/data/sample/1.in", "a long visible script\n")
        .write("ex/data/sample/1.ans", "x\n");
    workspace
        .write("ex/data/secret/1.in", "zorro\n")
        .write("ex/data/secret/1.ans", "nutria\n");
    workspace
        .write("ex/own/1.in", "zorro\n")
        .write("ex/own/1.out", "nutria\n");
    workspace.write(
        "ex/exercise.toml",
        "[[group]]\nname = 'own'\nvisibility = 'hidden'",
    );
    let checked = workspace.check(&["ex", "--", "cat"]);
    assert_eq!(checked.case_outcomes(), ["wrong-answer"; 3]);
    assert_eq!(checked.report["counterexample"], "a long visible script\n");
    let everything = checked.report.to_string() + &workspace.feedback(&["ex", "--", "cat"]);
    assert!(!everything.contains("zorro") && !everything.contains("nutria"));
    assert!(
        workspace
            .check(&["ex", "--", "echo", "x"])
            .is("wrong-answer")
            .report["counterexample"]
            .is_null()
    );
}

#[test]
fn an_exercise_may_have_its_own_build() {
    let workspace = Workspace::with_sum();
    let settings = "source = 'suma.c'\nbuild = ['sh', '-c', 'gcc -DN=7 suma.c -o s && chmod +x s']\nrun = ['./s']";
    workspace
        .write("ex/exercise.toml", settings)
        .write("tp.c", crate::check::c_main("printf(\"%d\\n\", N);"));
    workspace.check(&["ex", "tp.c"]).is("passed");
    workspace.write("ex/exercise.toml", settings.replace("./s", "./other"));
    workspace.check(&["ex", "tp.c"]).is_refused("made no other");
}

#[test]
fn settings_are_read_however_an_editor_saved_them() {
    let workspace = Workspace::with_sum();
    workspace.write("ex/a.out", "Año 7\n");
    let clean = "compare = 'phrases'\nphrases = ['Año {n}']\n";
    let marked = format!("\u{FEFF}{}", clean.replace('\n', "\r\n"));
    let utf16 = Vec::from_iter(marked.encode_utf16().flat_map(u16::to_le_bytes));
    for bytes in [
        utf16,
        marked.into(),
        Vec::from_iter(clean.chars().map(|c| c as u8)),
    ] {
        workspace
            .write("ex/exercise.toml", bytes)
            .check(&["ex", "--", "echo", "Pues Año 7"])
            .is("passed");
    }
}

#[test]
fn a_faulty_exercise_gives_no_grade_and_names_the_place() {
    for (file, contents, cause) in [
        ("b.in", "", "b.in has no golden"),
        ("a.ans", "", "a.ans and a.out"),
        ("a.status", "uno", "a.status: it must hold an exit code"),
        ("exercise.toml", "\ncompar = 'exact'", "line 2"),
        ("exercise.toml", "[limits]\ncpu = 1", "unknown field `cpu`"),
        (
            "exercise.toml",
            "format = 2\nnew = 1",
            "format 2 is unknown",
        ),
        (
            "exercise.toml",
            "compare = 'phrases'",
            "list them in exercise.toml",
        ),
        (
            "exercise.toml",
            "[limits]\ncpu_seconds = nan",
            "cpu_seconds must be above 0",
        ),
        (
            "exercise.toml",
            "compare = 'phrases'\nphrases = ['Typo {n}']",
            "no golden holds",
        ),
        ("exercise.toml", "wording_credit = 101", "from 0 to 100"),
        ("exercise.toml", "build = ['make']", "build needs run"),
        (
            "exercise.toml",
            "[[group]]\nname = 'typo'",
            "\"typo\" is no folder with cases",
        ),
        (
            "exercise.toml",
            "[[group]]\nname = 'a'\nweight = 0",
            "weight 0",
        ),
    ] {
        let workspace = Workspace::with_sum();
        workspace
            .write(format!("ex/{file}"), contents)
            .check(&["ex", "--", "true"])
            .is_refused(cause);
    }
    let workspace = Workspace::with_sum();
    workspace
        .write("empty/README.md", "")
        .check(&["empty", "--", "true"])
        .is_refused("no cases");
    workspace
        .check(&["./caliz", "--", "true"])
        .is_refused("not a folder");
    workspace
        .check(&["ex", "--case=b", "--", "true"])
        .is_refused("no case b");
    std::fs::File::create(workspace.path("ex/a.in"))
        .unwrap()
        .set_len(257 << 20)
        .unwrap();
    workspace.check(&["ex", "--", "true"]).is_refused("256 MiB");
}

#[test]
fn a_stray_golden_is_warned_of() {
    let workspace = Workspace::with_sum();
    workspace.write("ex/b.out", "");
    let checked = workspace.check(&["ex", "--", "echo", "7"]);
    assert!(checked.is("passed").stderr.contains("b.out is ignored"));
}

#[test]
#[ignore = "slow"]
fn new_writes_a_usable_exercise_and_overwrites_nothing() {
    let workspace = Workspace::with_sum();
    workspace.cotejo(&["new", "ex"]).assert().success();
    workspace.check(&["ex", "--", "echo", "7"]).is("passed");
    workspace
        .write("ex/exercise.toml", "# mine")
        .cotejo(&["new", "ex"])
        .assert()
        .code(2);
    assert_eq!(workspace.read("ex/exercise.toml"), "# mine");

    workspace
        .cotejo(&["new", "caliz", "--from", "caliz"])
        .assert()
        .success();
    workspace
        .write("a.c", caliz_with(&[("Ingrese", "Dime")]))
        .check(&["./caliz", "a.c"])
        .is("passed");
    workspace
        .write("a.c", caliz_with(&[("AGE 17", "AGE 18")]))
        .check(&["./caliz", "a.c"])
        .is("crashed");
}

#[test]
fn a_wrong_build_command_is_the_teachers_fault_and_a_wrong_makefile_the_students() {
    let workspace = Workspace::with_sum();
    workspace.write("s/a.c", crate::check::c_main("puts(\"7\");"));
    workspace.write(
        "ex/exercise.toml",
        "build = ['gcc', 'a.c', '-std=c3000']\nrun = ['./a.out']",
    );
    workspace.check(&["ex", "s"]).is_refused("-std=c3000");
    workspace.write("ex/exercise.toml", "build = ['make']\nrun = ['./a']");
    workspace
        .write("s/Makefile", "a: a.c")
        .check(&["ex", "s"])
        .is("passed");
    workspace
        .write("s/Makefile", "all:")
        .check(&["ex", "s"])
        .is("build-failed")
        .says("no file a was made");
}
