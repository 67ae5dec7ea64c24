//! `questions = "free"` and `compare = "numbers"`, on the examples of the manual.

use super::rig::Verdict::{Passes, Wording, Wrong};
use super::rig::{Sheet, first_of, free, holds, near, scripts};
use crate::grader::compare::{Matcher, Questions, Talk, notice};

#[test]
fn free_questions_leave_the_results_in_the_references_words() {
    let expected = first_of(
        free(near(0.01, Matcher::Exact)),
        &[("2.5\n", "«Radio: »Área: 19.63\n")],
    );
    let passing = [
        "¿Cuál es el radio?\nÁrea: 19.634954\n",
        "Área: 19.63\n",
        "Ejercicio 1\nDame el radio Área: 19.63\n",
        "Área: 19.63 Pulsa Enter:",
    ];
    holds(
        &expected,
        &passing,
        &["Radio: area: 19.63\n"],
        &[
            "Área: 19.7\n",
            "Superficie: 19.63\n",
            "Área: 6\nÁrea: 19.63\n",
            "",
        ],
    );
}

#[test]
fn a_golden_without_its_questions_costs_nothing() {
    let says = |prompt: &'static str, adult: &'static str| {
        move |s: &[i64]| format!("{prompt}Eres {}\n", if s[0] < 18 { "menor" } else { adult })
    };
    Sheet::new(
        free(Matcher::Exact),
        scripts(1, 1..=40),
        &says("Edad: ", "mayor"),
    )
    .gives(
        Passes,
        says("Dice si eres menor de edad\nPon tu edad: ", "mayor"),
    )
    .gives(Wording, says("", "MAYOR"))
    .gives(Wrong, says("", "adulto"))
    .gives(Wrong, says("Eres menor\n", "mayor"));
    Sheet::new(free(Matcher::Exact), scripts(1, 1..=40), &|s| {
        format!("Número: {}\n", s[0] * 2)
    })
    .gives(Passes, |s| format!("Dame n\n{}\n", s[0] * 2));
}

#[test]
fn numbers_count_by_value_and_in_order_whatever_the_words() {
    let area = first_of(Matcher::Numbers, &[("2.5\n", "Área: 19.63\n")]);
    holds(
        &area,
        &[
            "Dame el radio (1 a 9): Con radio 2.5 el área es 19.63",
            "19.630 cm2",
            "19,63",
        ],
        &[],
        &["19.634", "19.63 20", ""],
    );
    holds(
        &first_of(Matcher::Numbers, &[("2 6 8\n", "Mayor: 8\n")]),
        &["El mayor de 2, 6 y 8 es 8"],
        &[],
        &["2 6 8"],
    );
    holds(
        &first_of(Matcher::Numbers, &[("3 4\n", "3 + 4 = 7\n")]),
        &["7", "La suma es 7"],
        &[],
        &["3 + 4"],
    );
    Sheet::new(Matcher::Numbers, scripts(2, 1..=9), &|s| {
        format!("Suma: {}\nResta: {}\n", s[0] + s[1], s[0] - s[1])
    })
    .gives(Passes, |s| {
        format!("Resta {} y suma {}", s[0] + s[1], s[0] - s[1])
    })
    .gives(Wrong, |s| {
        format!("Resta {} y suma {}", s[0] - s[1], s[0] + s[1])
    });
}

/// The `.questions` file of each talk, in which `|` stands for a wait.
fn noticed(talks: &[&str]) -> Vec<String> {
    let talk = |text: &&str| {
        let mut turns = Vec::from_iter(text.split('|').map(Vec::from));
        (
            Talk {
                ending: turns.pop(),
                turns,
            },
            text.replace('|', ""),
        )
    };
    let talks = Vec::from_iter(talks.iter().map(talk));
    let found = notice(&Vec::from_iter(
        talks
            .iter()
            .map(|(talk, golden)| (talk, vec![golden.as_bytes()])),
    ));
    let file = |(questions, (_, golden)): (&Vec<Questions>, &(Talk, String))| {
        let file = String::from_utf8(questions[0].to_file(golden.as_bytes())).unwrap();
        assert_eq!(
            Questions::from_file(file.as_bytes(), golden.as_bytes()).unwrap(),
            questions[0]
        );
        Vec::from_iter(file.lines().filter(|line| !line.starts_with('#'))).join(", ")
    };
    found.iter().zip(&talks).map(file).collect()
}

#[test]
fn a_question_is_the_unfinished_line_before_a_wait_or_a_line_that_always_comes_there() {
    assert_eq!(
        noticed(&["Base: |Altura: |Área: 6\n"]),
        [r#"1 "Base: ", 1 "Altura: ""#]
    );
    assert_eq!(
        noticed(&["n: |Muy alto. Otra vez: |Bien\n"]),
        [r#"1 "n: ", 1 "Otra vez: ""#]
    );
    assert_eq!(
        noticed(&[
            "Título\nDame n\n|Par\n|Fin\n",
            "Título\nDame n\n|Impar\n|Fin\n"
        ]),
        [r#"1 "Título", 2 "Dame n""#; 2]
    );
    assert_eq!(noticed(&["Hola\nHola\nPulsa: |"]), [r#"3 "Pulsa: ""#]);
    assert_eq!(noticed(&["|Edad: Eres mayor\n"]), [""]);
}

#[test]
fn a_file_of_questions_names_the_line_of_its_mistake() {
    let read = |file: &str| {
        Questions::from_file(file.as_bytes(), b"Edad: 5\n")
            .map(|own| own.0)
            .map_err(|error| error.to_string())
    };
    assert_eq!(
        read("# nota\r\n1 \"Edad\"\r\n\n1 \": \"\n2 \"\"\n"),
        Ok(vec![0..4, 4..6])
    );
    assert!(read("\nEdad").unwrap_err().starts_with("line 2 must be"));
    assert!(
        read("1 \"Nota\"")
            .unwrap_err()
            .starts_with("line 1: the golden has no")
    );
}
