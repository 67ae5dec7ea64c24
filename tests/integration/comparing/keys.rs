//! Each key from `exercise.toml` to the verdict, for the exercise and for one group.

use crate::comparing::{FREE, printing};
use crate::support::workspace::Workspace;

fn exercise(keys: &str, script: &str, golden: &str) -> Workspace {
    let workspace = Workspace::new();
    workspace
        .write("ex/exercise.toml", keys)
        .write("ex/a.in", script)
        .write("ex/a.out", golden);
    workspace
}

#[test]
fn decimals_pass_within_the_tolerance() {
    for keys in ["tolerance = 0.01", "relative_tolerance = 1e-3"] {
        let workspace = exercise(keys, "", "Área: 19.63");
        printing(&workspace, "Área: 19.634954").is("passed");
        printing(&workspace, "Área: 19.7").is("wrong-answer");
    }
    printing(&exercise("tolerance = 0", "", "7"), "7.0").is("passed");
}

#[test]
fn with_no_key_a_spelling_or_an_order_is_named() {
    for (golden, output) in [("3.50", "3.5"), ("0.00", "-0.00"), ("7", "7.0")] {
        (printing(&exercise("", "", golden), output).is("wording"))
            .says("está escrito de otra forma");
    }
    let workspace = exercise("", "", "a\nb\n");
    printing(&workspace, "b\na\n").is("wrong-answer");
    let feedback = workspace.feedback(&["--lang=en", "ex", "--", "cat", "output"]);
    assert!(
        feedback.contains("the same lines, in another order"),
        "{feedback}"
    );
    workspace.write("ex/exercise.toml", "any_order = true");
    printing(&workspace, "b\na\n").is("passed");
}

#[test]
fn numbers_pass_in_any_words_but_not_among_candidates() {
    let workspace = exercise(
        &format!("{FREE}compare = 'numbers'"),
        "2.5\n",
        "Radio: Área: 19.63",
    );
    workspace.write("ex/a.questions", "1 \"Radio: \"");
    printing(
        &workspace,
        "Dame el radio (1 a 9): Con radio 2.5 el área es 19.63",
    )
    .is("passed");
    (printing(&workspace, "Dame el radio: ").is("wrong-answer")).says("tu programa no lo dice");
    printing(&exercise("compare = 'numbers'", "2 6 8\n", "6"), "2 6 8").is("wrong-answer");
}

#[test]
fn questions_are_free_with_their_file_or_without() {
    let workspace = exercise(FREE, "20\n", "Edad: Eres mayor");
    printing(&workspace, "¿Cuántos años tienes?\nEres mayor").is("passed");
    // As Notepad saves it.
    workspace.write("ex/a.questions", "\u{FEFF}# mío\r\n1 \"Edad: \"\r\n");
    printing(&workspace, "¿Cuántos años tienes?\nEres mayor").is("passed");
    printing(&workspace, "Edad: Eres menor").is("wrong-answer");
    workspace.write("ex/a.questions", "1 \"Años: \"");
    printing(&workspace, "").is_refused("a.questions: line 1: the golden has no \"Años: \"");
}

#[test]
fn a_group_has_its_own_keys_and_takes_the_rest_from_around_it() {
    let workspace = Workspace::new();
    workspace.write(
        "ex/exercise.toml",
        "compare = 'tokens'\n\
         [[group]]\nname = 'a'\ntolerance = 0.5\n\
         [[group]]\nname = 'a/dentro'\nany_order = true\n\
         [[group]]\nname = 'b'\nmasks = ['\\d\\.\\d']\n\
         [[group]]\nname = 'c'\ncompare = 'phrases'\nphrases = ['es {word}']\n",
    );
    for (case, golden) in [
        ("a/1", "X 1.0\nes ok\n"),
        ("a/2", "es ok\nX 1.0\n"),
        ("a/dentro/1", "es ok\nX 1.0\n"),
        ("b/1", "X 9.9\nes ok\n"),
        ("c/1", "Todo es ok\n"),
        ("d/1", "X 1.0\nes ok\n"),
    ] {
        workspace
            .write(format!("ex/{case}.in"), "")
            .write(format!("ex/{case}.out"), golden);
    }
    let [right, wrong] = ["passed", "wrong-answer"];
    assert_eq!(
        printing(&workspace, "x 1.2\nes ok\n").case_outcomes(),
        [right, wrong, right, right, right, wrong]
    );
}

#[test]
fn a_key_that_makes_no_sense_is_refused() {
    for (keys, cause) in [
        ("tolerance = -1", "tolerance must be a number from 0 up"),
        ("tolerance = nan", "tolerance must be a number from 0 up"),
        ("relative_tolerance = 5", "for 1%, write 0.01"),
        ("questions = 'libre'", "expected `compared` or `free`"),
        (
            "[[group]]\nname = 'a'\ncompare = 'phrases'",
            "group \"a\": to compare phrases",
        ),
        (
            "compare = 'phrases'\nphrases = ['{word}']",
            "has no letter or number",
        ),
    ] {
        printing(&exercise(keys, "", "7"), "7").is_refused(cause);
    }
}
