//! An exercise as `cotejo new` makes it: results in any words, doubts and partial credit.

use crate::comparing::said;
use crate::support::workspace::Workspace;

const AGES: &str = "printf 'Edad: '; read n; [ $n -lt 18 ] && echo 'Eres un niño.' || echo 'Eres un adulto.'; echo \"Meses: $((n * 12))\"";
const OWN: &str = "echo '== Edades =='; read n; echo \"$n años son $((n * 12)) meses\"; [ $n -lt 18 ] && echo Niño || echo Adulto; echo Adiós";

fn ages(more: &[&str]) -> Workspace {
    let workspace = Workspace::new();
    workspace.script("r.sh", AGES);
    let made = said(
        &workspace,
        &[
            &["new", "ex", "--reference", "r.sh", "--input", "{10..29}"],
            more,
        ]
        .concat(),
    );
    assert_eq!(
        made.contains("word freely: \"Edad:\"\n")
            && made.contains("must give: \"Eres un niño.\", \"Meses: …\", \"Eres un adulto.\"\n"),
        more.is_empty(),
        "{made}"
    );
    workspace
}

#[test]
fn one_command_makes_an_exercise_that_passes_other_words_and_names_a_wrong_result() {
    let workspace = ages(&[]);
    workspace
        .script("own.sh", OWN)
        .check(&["ex", "own.sh"])
        .is("passed");
    workspace
        .check(&["ex", "own.sh", "--case", "003"])
        .is("passed");

    workspace.script("own.sh", &OWN.replace("n * 12", "n < 25 ? n * 12 : n"));
    let checked = workspace.check(&["ex", "own.sh"]);
    checked
        .is("wrong-answer")
        .says("│ Edad: 25\n")
        .says("Donde dice «Meses», se esperaba «300» y tu programa dice «25».")
        .says("Falla en 5 de 20 casos.");
    // 15 of the 20 cases pass, and a constant output would pass 1.
    assert_eq!(checked.report["score"], 73.68);
    assert_eq!(checked.report["counterexample"], "25\n");
    assert_eq!(
        workspace.check(&["ex", "own.sh", "--jobs", "1"]).report,
        checked.report
    );
}

#[test]
#[ignore = "slow"]
fn a_doubt_that_a_terminal_shows_too_is_not_said_to_vary() {
    let workspace = ages(&[]);
    workspace.script("own.sh", &format!("{AGES}; echo \"Días: $((n * 365))\""));
    let checked = workspace.check(&["ex", "own.sh"]);
    checked.is("wording").says("Así se ve tu programa");
    let text = workspace
        .cotejo(&["check", "ex", "own.sh"])
        .output()
        .unwrap();
    assert!(text.stdout.starts_with(b"ex: respuesta dudosa (wording)."));
    assert!(!checked.feedback().contains("varía"));
}

#[test]
#[ignore = "slow"]
fn without_a_reference_the_expected_run_is_said_to_lack_its_answers() {
    let workspace = ages(&[]);
    workspace
        .write("ex/exercise.toml", "compare = 'results'")
        .script("own.sh", &AGES.replace("n * 12", "n * 13"))
        .check(&["ex", "own.sh"])
        .says("propias palabras (aquí no se ven las respuestas tecleadas");
}

#[test]
#[ignore = "slow"]
fn with_exact_every_byte_counts_and_a_rule_is_all_or_nothing() {
    let workspace = ages(&["--exact"]);
    workspace
        .script("own.sh", OWN)
        .check(&["ex", "own.sh"])
        .is("wrong-answer");
    let slip = workspace
        .script("own.sh", &AGES.replace("-lt", "-le"))
        .check(&["ex", "own.sh"]);
    assert_eq!(slip.report["score"], 0.0);
}

#[test]
#[ignore = "slow"]
fn a_class_lists_each_doubt_once_and_the_teacher_settles_it_for_all() {
    let workspace = ages(&[]);
    let stages = OWN.replace("Niño", "Infancia").replace("Adulto", "Madurez");
    workspace
        .script("class/ana.sh", &stages)
        .script("class/bea.sh", &stages)
        .script("class/eva.sh", OWN);
    let class = || said(&workspace, &["class", "ex", "class", "--out", "out"]);
    let first = class();
    assert!(
        first
            .contains("[[wording]] # 2 students\nsays = \"Infancia\"\nmeans = \"Eres un niño.\"\n"),
        "{first}"
    );
    let checked = workspace.check(&["ex", "class/ana.sh"]);
    checked
        .is("wording")
        .says("Si escribes «Eres un niño.», no habrá duda.");
    assert_eq!(checked.report["score"], 80.0);
    assert_eq!(checked.report["rules"][0]["doubt"][1]["says"], "Madurez");

    // As Notepad saves it.
    let wordings = "\u{FEFF}[[wording]]\r\nsays = 'Infancia'\r\nmeans = 'Eres un niño.'\r\n[[wording]]\r\nsays = 'Madurez'\r\nmeans = 'Eres un adulto.'\r\n";
    workspace.write("ex/wordings.toml", wordings);
    let second = class();
    assert!(
        second.contains("     3 passed\n") && !second.contains("Doubts"),
        "{second}"
    );
    workspace.write("ex/wordings.toml", wordings.replace("niño", "crío"));
    workspace
        .check(&["ex", "class/ana.sh"])
        .is_refused("no line of a golden says");
    workspace.write("ex/wordings.toml", "[[wording]]\nsays = 'Infancia'");
    workspace
        .check(&["ex", "class/ana.sh"])
        .is_refused("wordings.toml: wording 1");
}

#[test]
#[ignore = "slow"]
fn a_hidden_case_gives_no_doubt_away() {
    let workspace = ages(&[]);
    workspace.write(
        "ex/exercise.toml",
        "compare = 'results'\n[[group]]\nname = 'casos'\nvisibility = 'hidden'",
    );
    let checked = workspace
        .script(
            "own.sh",
            &OWN.replace("Niño", "Infancia").replace("Adulto", "Madurez"),
        )
        .check(&["ex", "own.sh"]);
    let report = checked.is("wording").report.to_string();
    assert!(
        !report.contains("Infancia") && !report.contains("niño"),
        "{report}"
    );
}

#[test]
#[ignore = "slow"]
fn a_warm_start_reads_a_program_as_a_cold_one_does() {
    let workspace = ages(&[]);
    workspace.write(
        "own.py",
        "n = int(input('n? '))\nprint('Niño' if n <= 18 else 'Adulto', 'de', n * 12, 'meses')",
    );
    let warm = workspace.check(&["ex", "own.py"]);
    assert_eq!(warm.is("wrong-answer").report["score"], 90.0);
    assert_eq!(
        workspace.check(&["ex", "own.py", "--cold"]).report,
        warm.report
    );
}

#[test]
#[ignore = "slow"]
fn new_refuses_a_bad_pattern_before_it_writes_and_a_reference_with_no_result() {
    let workspace = Workspace::new();
    workspace.script("r.sh", "printf 'Edad: '; read n");
    let refusal = |pattern: &str| {
        let output = workspace
            .cotejo(&["new", "ex", "--reference", "r.sh", "--input", pattern])
            .output()
            .unwrap();
        assert_eq!(output.status.code(), Some(2));
        String::from_utf8(output.stderr).unwrap()
    };
    assert!(refusal("{1..").contains("casos.gen: line 1, column 1"));
    assert!(!workspace.path("ex").exists());
    assert!(refusal("{1..9}").contains("prints no result, only \"Edad:\""));
}

#[test]
#[ignore = "slow"]
fn a_last_pause_is_forgiven_and_a_loop_that_never_stops_is_not() {
    let workspace = ages(&[]);
    let turn =
        "n = int(input('Edad: ')); print('Niño' if n < 18 else 'Adulto', 'de', n * 12, 'meses')";
    workspace
        .write("own.py", format!("{turn}\ninput('Pulsa Enter')"))
        .check(&["ex", "own.py"])
        .is("passed");
    workspace
        .write("own.py", format!("while True: {turn}"))
        .check(&["ex", "own.py"])
        .is("crashed");
}

#[test]
#[ignore = "slow"]
fn where_only_the_prompts_vary_a_program_must_stop_asking_when_the_reference_does() {
    let workspace = Workspace::new();
    let program = |test: &str| format!("while int(input('Dame uno: ')) {test}: pass");
    workspace.write("r.py", program("> 10") + "\nprint('Fin')");
    let pattern = "{repeat 0..4}{11..14}\n{end}{9..10}";
    let mut new = workspace.cotejo(&["new", "ex", "--reference=r.py", "--input", pattern]);
    let told = String::from_utf8(new.output().unwrap().stdout).unwrap();
    assert!(told.contains("must ask as often"), "{told}");
    for (test, outcome) in [
        ("> 10", "passed"),
        ("> 11", "wrong-answer"),
        ("> 0", "crashed"),
    ] {
        workspace.write("own.py", program(test));
        workspace.check(&["ex", "own.py"]).is(outcome);
    }
}

#[test]
fn with_no_input_the_numbers_that_the_reference_only_repeats_are_not_required() {
    let workspace = Workspace::new();
    let count = "echo \"Hasta 200, los múltiplos de 7 son $((200 / 7))\"";
    workspace.script("r.sh", count);
    let made = said(
        &workspace,
        &["new", "ex", "--reference", "r.sh", "--input", ""],
    );
    assert!(
        made.contains("need not print (`given`): 200, 7\n"),
        "{made}"
    );
    workspace.script("own.sh", "echo 'Cantidad: 28'");
    workspace.check(&["ex", "own.sh"]).is("passed");
    workspace.script("own.sh", &count.replace("/ 7", "/ 8"));
    workspace
        .check(&["ex", "own.sh"])
        .is("wrong-answer")
        .says("Donde dice «son», se esperaba «28» y tu programa dice «25».");
}
