//! A run as a terminal showed it.

use crate::import::{has_all, import};
use crate::support::workspace::Workspace;

const REFERENCE: &str = r#"printf 'Nombre%s: ' "$1"; read name; echo 'Dos números:'; read a; read b
echo; echo "$name: $((a + b))""#;

fn paste(reference: &str, text: &str) -> (Workspace, i32, String) {
    let workspace = Workspace::new();
    workspace.script("sol.sh", reference);
    let (code, said) = import(&workspace, "run.txt", text, &["--reference", "sol.sh"]);
    (workspace, code, said)
}

#[test]
fn what_was_typed_is_told_from_what_was_printed() {
    for text in [
        "Nombre: Ana Paz\nDos números:\n3\n4\n\nAna Paz: 7\n",
        "\r\n    Nombre:\u{A0}Ana Paz \r\n    Dos nu\u{301}meros: 3\r\n    4\r\n    Ana Paz: 7",
        "ana@lab:~/p1$ ./suma\nNombre: Ana Paz\nDos números:\n3\n4\nAna Paz: 7\nana@lab:~/p1$ \n",
    ] {
        let (workspace, code, said) = paste(REFERENCE, text);
        assert_eq!(code, 0, "{said}");
        assert_eq!(workspace.read("ex/run.in"), "Ana Paz\n3\n4\n");
        assert_eq!(
            workspace.read("ex/run.out"),
            "Nombre: Dos números:\n\nAna Paz: 7\n"
        );
        workspace.check(&["ex", "sol.sh"]).is("passed");
    }
}

#[test]
fn each_shell_prompt_starts_a_case_with_its_arguments() {
    let text = "$ ./a x\n1\n2\n^D\nx 2\n$ python3 a.py 'y z'\n^D\ny z 0\n";
    let (workspace, code, said) = paste("echo \"$1\" $(wc -l)", text);
    assert_eq!(code, 0, "{said}");
    let files =
        ["1.in", "1.args", "2.in", "2.out"].map(|name| workspace.read(format!("ex/run-{name}")));
    assert_eq!(files, ["1\n2\n", "x\n", "", "y z 0\n"]);
}

#[test]
fn a_run_that_the_reference_does_not_give_is_refused_at_its_line() {
    let start = "Nombre: A\nDos números:\n3\n4\n";
    for (reference, end, parts) in [
        (
            REFERENCE,
            "A: 8\n",
            ["line 5", "prints \"A: 7\", and the run has \"A: 8\""],
        ),
        (REFERENCE, "A: 7\nAdiós\n", ["line 6", "the reference ends"]),
        (REFERENCE, "", ["line 5", "the run has ended"]),
        ("while :; do read a; done", "", ["line 5", "goes on asking"]),
    ] {
        let (workspace, code, said) = paste(reference, &format!("{start}{end}"));
        has_all(&said, &parts);
        assert!(code == 2 && !workspace.path("ex").exists());
    }
}

#[test]
fn in_an_exercise_with_free_questions_the_new_case_has_them_too() {
    let workspace = Workspace::new();
    workspace
        .write("ex/exercise.toml", "questions = 'free'")
        .write("run.txt", "Edad: 3\nTienes 3\n");
    workspace.script("r.sh", "printf 'Edad: '; read n; echo Tienes $n");
    workspace
        .cotejo(&["import", "run.txt", "--out=ex", "--reference=r.sh"])
        .assert()
        .success();
    workspace
        .script("s.sh", "echo '¿Años?'; read n; echo Tienes $n")
        .check(&["ex", "s.sh"])
        .is("passed");
}
