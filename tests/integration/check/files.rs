//! Cases with files, exit codes and goldens that are not plain text.

use crate::support::workspace::Workspace;

#[test]
fn a_text_file_is_compared_as_the_output_is() {
    let workspace = Workspace::new();
    workspace
        .write("ex/a.in", "")
        .write("ex/a.out", "")
        .write("ex/a.after/notas.csv", "ana,7.5\nluis,9\n")
        .write(
            "s.py",
            "import csv\nwith open('notas.csv', 'w', newline='') as f:\n    \
             csv.writer(f).writerows([['ana', 7.5], ['luis', 9]])",
        )
        .script("near.sh", "printf 'ana,7.501\\nluis,9\\n' > notas.csv");
    workspace.check(&["ex", "s.py"]).is("wording");
    workspace.write("ex/exercise.toml", "compare = 'spacing'");
    workspace.check(&["ex", "s.py"]).is("passed");
    workspace.check(&["ex", "near.sh"]).is("wrong-answer");
    workspace.write("ex/exercise.toml", "tolerance = 0.01");
    workspace.check(&["ex", "near.sh"]).is("passed");
}

#[test]
fn a_difference_in_binary_data_is_a_wrong_answer_with_its_offset_and_its_bytes() {
    let workspace = Workspace::new();
    workspace
        .write("ex/a.in", "")
        .write("ex/a.out", b"\x05\0\0\0a")
        .script("s.sh", r"printf '\007\000\000\000a'");
    let checked = workspace.check(&["ex", "s.sh"]);
    checked.is("wrong-answer").says("en el byte 0 de la salida");
    checked.says("05 00 00 00 61").says("07 00 00 00 61");
    assert_eq!(checked.report["score"], 0.0);
}

#[test]
fn every_byte_of_a_binary_file_counts_whatever_the_comparison() {
    let workspace = Workspace::new();
    workspace
        .write("ex/exercise.toml", "compare = 'tokens'")
        .write("ex/a.in", "")
        .write("ex/a.out", "")
        .write("ex/a.after/datos.bin", b"\0\0\0\x09\0")
        .script("s.sh", r"printf '\000\000\000\012\000' > datos.bin");
    let checked = workspace.check(&["ex", "s.sh"]);
    checked
        .is("wrong-answer")
        .says("byte 3 del archivo datos.bin");
}

#[test]
#[ignore = "slow"]
fn a_status_may_say_nonzero() {
    let workspace = Workspace::new();
    workspace
        .write("ex/a.args", "--mal\n")
        .write("ex/a.out", "uso\n")
        .write("ex/a.status", "nonzero\r\n");
    for (ending, outcome) in [
        ("exit 1", "passed"),
        ("exit 64", "passed"),
        ("exit 0", "wrong-answer"),
        ("kill -SEGV $$", "crashed"),
    ] {
        workspace.script("s.sh", &format!("echo uso; {ending}"));
        workspace.check(&["ex", "s.sh"]).is(outcome);
    }
    workspace.write("s.py", "print('uso')\n1 / 0");
    workspace.check(&["ex", "s.py"]).is("crashed");

    workspace.script("s.sh", "echo uso; exit 64");
    for command in ["record", "test"] {
        let mut cotejo = workspace.cotejo(&[command, "ex", "--", "./s.sh"]);
        cotejo.assert().success();
    }
    assert_eq!(workspace.read("ex/a.status"), "nonzero\r\n");
}

#[test]
fn exit_code_0_where_1_is_due_gets_a_sentence_about_the_exit_code() {
    let workspace = Workspace::with_sum();
    workspace.write("ex/a.status", "1");
    let feedback = workspace.feedback(&["ex", "--lang=en", "--", "echo", "7"]);
    assert!(
        feedback.contains("exit code 0, and it had to be 1") && !feedback.contains("crashed"),
        "{feedback}"
    );
}

#[test]
fn where_the_input_is_a_file_the_arguments_and_the_file_are_shown() {
    let workspace = Workspace::new();
    workspace
        .write("ex/a.args", "mis notas.txt\n")
        .write("ex/a.before/mis notas.txt", "ana 7\nluis 9\n")
        .write("ex/a.out", "8\n");
    let checked = workspace.check(&["ex", "--", "echo", "0"]);
    checked.says("│ 'mis notas.txt'\nCon el archivo mis notas.txt:\n  │ ana 7\n  │ luis 9\n");
    assert!(!checked.feedback().contains("(nada)"));
}

#[test]
fn a_golden_that_is_a_regular_expression_is_not_shown_as_one() {
    let workspace = Workspace::with_sum();
    workspace
        .write("ex/exercise.toml", "compare = 'regex'")
        .write("ex/a.out", "(?i)suma\\s+es\\s+7\\b.*\n");
    for ending in ["exit 0", "exit 1"] {
        workspace.script("s.sh", &format!("echo La suma es 8; {ending}"));
        let checked = workspace.check(&["ex", "s.sh"]);
        checked
            .says("Se esperaba un texto de esta forma")
            .says("│ suma es 7…");
        assert!(!checked.feedback().contains(['\\', '?']));
    }
}

#[test]
fn cases_are_listed_with_2_before_10() {
    let workspace = Workspace::new();
    let names = ["1", "2", "10", "g2/1", "g2/2", "g2/10", "g10/1"];
    for name in names {
        workspace
            .write(format!("ex/{name}.in"), "")
            .write(format!("ex/{name}.out"), "");
    }
    let checked = workspace.check(&["ex", "--", "true"]);
    let cases = checked.report["cases"].as_array().unwrap();
    let listed: Vec<_> = cases.iter().map(|case| &case["name"]).collect();
    assert_eq!(listed, names);
}

#[test]
fn a_case_starts_with_its_executable_scripts_and_its_empty_folders() {
    let workspace = Workspace::with_given_files();
    workspace.write("s.sh", Workspace::USES_GIVEN_FILES);
    workspace.check(&["ex", "s.sh"]).is("passed");
    let mut capture = workspace.cotejo(&["capture", "ex/a", "--force", "--", "sh", "s.sh"]);
    capture.write_stdin("").assert().success();
    assert_eq!(workspace.read("ex/a.out"), "7\n");
}
