//! The file of questions beside each golden, from `record` and `capture`.

use crate::comparing::{FREE, printing, questions, said};
use crate::support::workspace::Workspace;

const AGE: &str =
    "printf 'Edad: '; read n; [ $n -ge 18 ] && echo 'Eres mayor' || echo 'Eres menor'";

#[test]
#[ignore = "slow"]
fn a_correction_lasts_while_its_golden_does() {
    let workspace = Workspace::new();
    workspace.write("ex/exercise.toml", FREE);
    workspace.write("ex/a.in", "20\n").script("r.sh", AGE);
    let record = || said(&workspace, &["record", "ex", "--", "./r.sh"]);
    assert!(record().contains("new      a.questions"));
    assert_eq!(questions(&workspace, "a"), ["1 \"Edad: \""]);
    printing(&workspace, "Años\nEres mayor\n").is("passed");

    workspace.write("ex/a.questions", "1 \"Edad: Eres \"");
    record();
    assert_eq!(questions(&workspace, "a"), ["1 \"Edad: Eres \""]);
    workspace.script("r.sh", &AGE.replace("Edad", "Años"));
    assert!(record().contains("changed  a.questions"));
    assert_eq!(questions(&workspace, "a"), ["1 \"Años: \""]);
}

#[test]
#[ignore = "slow"]
fn a_finished_line_is_a_question_only_if_it_does_not_vary() {
    let workspace = Workspace::new();
    let program = "echo Nombre; read x; echo Primero; while read n; do echo Aviso >&2; [ $n = 4 ] && echo par || echo impar; done";
    workspace
        .write("ex/exercise.toml", FREE)
        .write("ex/a.in", "ana\n4\n3\n")
        .write("ex/b.in", "eva\n3\n")
        .script("r.sh", program);
    said(&workspace, &["record", "ex", "--", "./r.sh"]);
    assert_eq!(
        questions(&workspace, "a"),
        ["1 \"Nombre\"", "2 \"Primero\""]
    );
    let own = "read x; while printf '> '; read n; do [ $n = 4 ] && echo par || echo impar; done";
    workspace
        .script("own.sh", own)
        .check(&["ex", "own.sh"])
        .is("passed");
    printing(&workspace, "par\nimpar\n").is("wrong-answer");
}

#[test]
#[ignore = "slow"]
fn questions_go_on_past_the_answers_that_are_typed() {
    let workspace = Workspace::new();
    let script = String::from_iter((1..=320).map(|number| format!("{number}\n")));
    let double = "while read n; do echo \"Doble $((n * 2))\"; done";
    workspace
        .write("ex/exercise.toml", FREE)
        .write("ex/a.in", script)
        .script("r.sh", &double.replace("while", "while printf 'Dato: ';"))
        .script("own.sh", double);
    said(&workspace, &["record", "ex", "--", "./r.sh"]);
    workspace.check(&["ex", "own.sh"]).is("passed");
}

#[test]
fn capture_notes_the_questions_under_its_groups_key() {
    let workspace = Workspace::new();
    workspace
        .write("ex/exercise.toml", format!("[[group]]\nname = 'g'\n{FREE}"))
        .script("r.sh", AGE);
    let mut capture = workspace.cotejo(&["capture", "ex/g/a", "--", "./r.sh"]);
    capture.write_stdin("9\n").assert().success();
    assert_eq!(questions(&workspace, "g/a"), ["1 \"Edad: \""]);
    printing(&workspace, "Eres menor\n").is("passed");
}

#[test]
#[ignore = "slow"]
fn a_result_that_reads_as_a_request_is_no_question_if_the_reference_never_asks() {
    let reference = "read n; [ $n = 0 ] && echo 'Input is zero' || echo \"$n is positive\"; $BYE";
    for (scripts, farewell) in [
        (&["0"][..], ":"),
        (&["0", "1"], ":"),
        (&["0", "1"], "echo Bye"),
    ] {
        let workspace = Workspace::new();
        workspace
            .write("ex/exercise.toml", FREE)
            .script("r.sh", &reference.replace("$BYE", farewell))
            .script(
                "s.sh",
                &format!("read n; [ $n = 0 ] || echo \"$n is positive\"; {farewell}"),
            );
        for script in scripts {
            workspace.write(format!("ex/{script}.in"), format!("{script}\n"));
        }
        said(&workspace, &["record", "ex", "--", "./r.sh"]);
        workspace.check(&["ex", "r.sh"]).is("passed");
        workspace.check(&["ex", "s.sh"]).is("wrong-answer");
    }
}

#[test]
#[ignore = "slow"]
fn verdicts_that_all_read_as_requests_are_results_too() {
    let workspace = Workspace::new();
    let program =
        "read n; [ $n -lt 0 ] && echo 'Input is invalid' || { echo 'Input is valid'; echo $n; }";
    workspace
        .write("ex/exercise.toml", FREE)
        .write("ex/a.in", "-1\n")
        .write("ex/b.in", "2\n")
        .script("r.sh", program)
        .script("s.sh", &program.replace("is valid", "is invalid"));
    for selection in [&["--case", "b"][..], &[]] {
        said(
            &workspace,
            &[&["record", "ex"], selection, &["--", "./r.sh"]].concat(),
        );
    }
    workspace.check(&["ex", "r.sh"]).is("passed");
    workspace.check(&["ex", "s.sh"]).is("wrong-answer");
}
