//! Checkers and interactors: the teacher's program decides.

use crate::support::workspace::Workspace;

/// Any two numbers that add up to the script's are right.
const CHECKER: &str = r#"read wanted < "$1"; read a b
[ "$((${a:-0} + ${b:-0}))" = "$wanted" ] && exit 42
printf '%s + %s no es %s \033[2J%s\n' "$a" "$b" "$wanted" "$4" > "$3teammessage.txt"
echo secreto > "$3judgemessage.txt"; exit 43"#;

/// The program has seven tries at the script's number.
const HOST: &str = r#"read secret < "$1"; echo "del 1 al 100"
for try in 1 2 3 4 5 6 7; do
    read guess || exit 43
    [ "$guess" -ge 1 ] 2>/dev/null || { echo "eso no vale" > "$3teammessage.txt"; exit 43; }
    [ "$guess" = "$secret" ] && { echo bien; exit 42; }
    [ "$guess" -lt "$secret" ] && echo mayor || echo menor
done
echo "demasiados intentos" > "$3teammessage.txt"; exit 43"#;

const GUESSER: &str = r#"read title; low=1; high=100
while guess=$(((low + high) / 2)); echo $guess; read reply; [ "$reply" != bien ]; do
    [ "$reply" = mayor ] && low=$((guess + 1)) || high=$((guess - 1))
done"#;

fn exercise(key: &str, checker: &str) -> Workspace {
    let workspace = Workspace::new();
    let settings =
        format!("{key} = 'juez.sh'\nchecker_args = ['fin']\n[limits]\ncpu_seconds = 0.3");
    workspace
        .write("ex/exercise.toml", settings)
        .script("ex/juez.sh", checker);
    workspace
        .write("ex/a.in", "10\n")
        .write("ex/a.out", "5 5\n");
    workspace
}

fn graded(workspace: &Workspace, program: &str) -> crate::support::workspace::Checked {
    workspace.script("s.sh", program).check(&["ex", "s.sh"])
}

#[test]
fn a_checker_takes_any_right_answer_and_its_message_is_shown_as_text() {
    let workspace = exercise("checker", CHECKER);
    graded(&workspace, "echo 1 9").is("passed");
    let wrong = graded(&workspace, "echo 1 8");
    wrong
        .is("wrong-answer")
        .says("│ 1 + 8 no es 10 ")
        .says("[2Jfin")
        .says("│ 5 5");
    assert!(!wrong.feedback().contains('\x1B') && !wrong.report.to_string().contains("secreto"));
    graded(&workspace, ":").is("wrong-answer");
    graded(&workspace, "echo 1 9; exit 3").is("crashed");
}

#[test]
fn a_checker_may_be_one_groups_and_needs_no_golden() {
    let workspace = exercise("checker", CHECKER);
    workspace.write(
        "ex/exercise.toml",
        "[[group]]\nname = 'libre'\nchecker = 'juez.sh'",
    );
    workspace.write("ex/libre/b.in", "10\n");
    assert_eq!(
        graded(&workspace, "echo 1 9").case_outcomes(),
        ["passed", "wrong-answer"]
    );
}

#[test]
fn a_checker_is_built_apart_from_the_exercises_commands_and_support() {
    let workspace = exercise("checker", CHECKER);
    workspace.write(
        "ex/exercise.toml",
        "checker = 'juez'\nlanguages = ['python']\nsource = 's.py'\nrun = ['python3', 's.py']",
    );
    workspace.write("ex/juez/codes.h", "#define YES 42\n").write(
        "ex/juez/juez.c",
        "#include <stdio.h>\n#include \"codes.h\"\nint main(void) { return getchar() == 'x' ? YES : 43; }",
    );
    workspace
        .write("s.py", "print('x')")
        .check(&["ex", "s.py"])
        .is("passed");
    workspace
        .write("ex/juez/codes.h", "")
        .check(&["ex", "s.py"])
        .is_refused("checker juez: it does not build");
}

#[test]
#[ignore = "slow"]
fn a_checker_that_fails_gives_no_grade() {
    for key in ["checker", "interactor"] {
        for (checker, cause) in [
            (
                "echo vaya >&2; exit 0",
                "exit code 0 on case a; it must exit with 42",
            ),
            ("kill -SEGV $$", "dies of SIGSEGV"),
            ("while :; do :; done", "at its time limit"),
            ("exec yes", "does not stop writing"),
        ] {
            let checked = graded(&exercise(key, checker), "cat > /dev/null; echo 5 5");
            checked.is_refused(&format!("the {key} juez.sh"));
            checked.is_refused(cause);
        }
    }
}

#[test]
fn a_mistake_in_the_keys_is_named() {
    let workspace = exercise("checker", CHECKER);
    for (settings, cause) in [
        ("checker = 'falta.py'", "checker falta.py is no file"),
        ("support = ['falta.h']", "support falta.h is no file"),
        (
            "support = ['lib']\nreference = 'lib/r.c'",
            "the reference lies in the support lib",
        ),
        ("interactor = '../juez.sh'", "inside the exercise"),
        ("checker = 'juez.sh'\ninteractor = 'juez.sh'", "keep one of"),
    ] {
        graded(workspace.write("ex/exercise.toml", settings), ":").is_refused(cause);
    }
}

#[test]
fn an_interactor_talks_to_the_program_and_the_student_is_shown_the_conversation() {
    let workspace = exercise("interactor", HOST);
    graded(&workspace, GUESSER).is("passed");
    graded(&workspace, &format!("sleep 0.4; {GUESSER}")).is("passed");
    let stubborn = graded(&workspace, "while read line; do echo 50; done");
    stubborn
        .is("wrong-answer")
        .says("│ del 1 al 100\n  │ 50\n  │ menor\n")
        .says("demasiados intentos");
    assert!(!stubborn.feedback().contains("10⏎"));
}

#[test]
#[ignore = "slow"]
fn whoever_fails_first_decides_the_outcome() {
    let workspace = exercise("interactor", HOST);
    for (program, outcome) in [
        ("echo -1; while :; do :; done", "wrong-answer"),
        ("echo -1; exit 3", "wrong-answer"),
        ("echo 50", "wrong-answer"),
        ("echo 50; exit 3", "crashed"),
        ("echo 10; exit 3", "crashed"),
        ("echo 10; while :; do :; done", "time-limit"),
    ] {
        graded(&workspace, program).is(outcome);
    }
    let listener = exercise("interactor", "cat > /dev/null; exit 43");
    graded(&listener, "exec yes").is("output-limit");
}

#[test]
#[ignore = "slow"]
fn two_programs_that_wait_for_each_other_are_told_so() {
    let workspace = exercise("interactor", HOST);
    let unflushed = "#include <stdio.h>\nint main(void) { char s[99]; printf(\"10\"); while (fgets(s, 99, stdin)); }";
    let checked = workspace.write("s.c", unflushed).check(&["ex", "s.c"]);
    checked.is("time-limit").says("esperando el uno al otro");
}

#[test]
#[ignore = "slow"]
fn the_time_that_an_interactor_takes_is_not_the_programs() {
    let workspace = exercise(
        "interactor",
        "timeout 0.9 sh -c 'while :; do :; done'; echo hola; read a; exit 42",
    );
    workspace.script("s.sh", "read a; echo adios");
    workspace
        .check(&["ex", "s.sh", "--wall-seconds=0.5"])
        .is("passed");
}

#[test]
#[ignore = "slow"]
fn generated_cases_and_their_shrinking_go_by_the_checker() {
    let workspace = exercise("checker", CHECKER);
    let settings =
        |key| format!("{key} = 'juez.sh'\nreference = 'r.sh'\n[generate]\ncases = 6\ndraws = 20");
    workspace
        .write("ex/exercise.toml", settings("checker"))
        .write("ex/casos.gen", "{1..100}\n");
    let generate = |reference: &str| {
        workspace.script("ex/r.sh", reference);
        workspace.cotejo(&["generate", "ex"]).output().unwrap()
    };
    let refused = generate("read n; echo $n $((n > 20))");
    let said = String::from_utf8_lossy(&refused.stderr);
    assert!(
        said.contains("is rejected") && said.contains("21⏎"),
        "{said}"
    );
    assert!(generate("read n; echo $n 0").status.success());
    graded(&workspace, "read n; echo 0 $n").is("passed");
    let wrong = graded(&workspace, "read n; echo $((n > 30)) $n");
    assert_eq!(wrong.is("wrong-answer").report["counterexample"], "31\n");

    workspace
        .write("ex/exercise.toml", settings("interactor"))
        .script("ex/juez.sh", HOST);
    assert!(generate(GUESSER).status.success());
    let wrong = graded(&workspace, &GUESSER.replace("high=100", "high=60"));
    assert_eq!(wrong.is("wrong-answer").report["counterexample"], "61\n");
}

#[test]
fn a_groups_checker_judges_its_shrunk_scripts_and_its_failure_there_costs_no_grade() {
    let workspace = Workspace::new();
    workspace.write(
        "ex/exercise.toml",
        "reference = 'r.sh'\n[[group]]\nname = 'g'\nchecker = 'juez.sh'",
    );
    workspace
        .script("ex/r.sh", "read n; echo $n 0")
        .write("ex/g.gen", "{1..100}\n");
    workspace
        .script("ex/juez.sh", CHECKER)
        .write("ex/g/a.in", "90\n")
        .write("ex/g/a.out", "90 0\n");
    let program = "read n; echo $((n > 30)) $n";
    assert_eq!(graded(&workspace, program).report["counterexample"], "31\n");
    workspace.script(
        "ex/juez.sh",
        "grep -q 90 \"$1\" || exit 1; read a b; [ $a = 90 ] && exit 42; exit 43",
    );
    let checked = graded(&workspace, program);
    assert!(
        checked
            .is("wrong-answer")
            .stderr
            .contains("shown as they are")
    );
}

#[test]
fn what_a_failing_checker_says_of_a_hidden_case_is_left_out() {
    let workspace = Workspace::new();
    workspace
        .write("ex/exercise.toml", "checker = 'juez.sh'")
        .script("ex/juez.sh", "cat \"$1\" >&2");
    let checked = graded(workspace.write("ex/secret/a.in", "clave\n"), ":");
    checked.is_refused("the case is hidden");
    assert!(!checked.stderr.contains("clave"));
}
