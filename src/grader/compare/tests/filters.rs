//! Tokens, tolerances, the order of lines, a number's spelling and `{word}`.

use super::phrases;
use super::rig::{cause, first_of, holds, near, unordered};
use crate::grader::compare::{Cause, Comparison, Expectation, Matcher, Mode, Tolerance};

fn golden(comparison: impl Into<Comparison>, text: &str) -> Expectation {
    first_of(comparison, &[("", text)])
}

#[test]
fn tokens_are_the_same_words_in_any_spacing_and_case() {
    holds(
        &golden(Matcher::Tokens, "Área total: 12\nSí\n"),
        &["área  TOTAL:\t12 SÍ", "\n Área\ntotal:\r\n12\r\nsí\n\n"],
        &[
            "Area total: 12 Sí",
            "Área total:12 Sí",
            "Área total: 12.0 Sí",
        ],
        &[
            "Área total: 1 2 Sí",
            "Área total: 12",
            "Área total: 12 Sí Sí",
            "total: Área 12 Sí",
            "",
        ],
    );
}

#[test]
fn a_number_within_the_tolerance_passes_under_every_comparison() {
    for matcher in [
        Matcher::Exact,
        Matcher::Spacing,
        Matcher::Tokens,
        Matcher::Numbers,
        phrases(&["Área: {n}"]),
    ] {
        holds(
            &golden(near(0.01, matcher), "Área: 19.63\n"),
            &[
                "Área: 19.634954\n",
                "Área: 19.64\n",
                "Área: 19.62\n",
                "Área: 19,635\n",
            ],
            &[],
            &[
                "Área: 19.7\n",
                "Área: 19.6401\n",
                "Área: -19.63\n",
                "Área: 19 63\n",
                "Área: nan\n",
                "Área: 19\n",
            ],
        );
    }
    for matcher in [Matcher::Exact, phrases(&["Área: {n}"])] {
        holds(
            &golden(near(0.01, matcher), "Área: 19.63\n"),
            &[],
            &["area: 19.634\n"],
            &[],
        );
    }
}

#[test]
fn meeting_either_tolerance_is_enough() {
    let comparison = Comparison {
        tolerance: Some(Tolerance {
            absolute: 0.5,
            relative: 0.001,
        }),
        ..Matcher::Tokens.into()
    };
    holds(
        &golden(comparison, "0 1000000\n"),
        &["0.5 1001000", "-0.4 9.99e5", "5e-1 1E+6"],
        &[],
        &["0.6 1000000", "0 1001001", "0 1e999", "0 inf"],
    );
}

#[test]
fn no_tolerance_is_still_by_value_and_to_the_last_digit() {
    holds(
        &golden(near(0.0, Matcher::Exact), "7\n"),
        &["7.0\n", "07\n", "7,00\n"],
        &[],
        &["7.0000000000000000001\n", "7,000\n"],
    );
    let factorial = "30414093201713378043612608166064768844377641568960512000000000000";
    let wrong = [
        factorial.replace("512", "513"),
        "3.0414093201713376e+64".into(),
    ];
    holds(
        &golden(near(0.0, Matcher::Exact), factorial),
        &[&format!("{factorial}.0")],
        &[],
        &[&wrong[0], &wrong[1]],
    );
}

#[test]
fn a_comma_is_decimal_only_where_it_can_be_nothing_else() {
    let with = |text| golden(near(0.5, Matcher::Exact), text);
    holds(
        &with("Son 19,63 euros"),
        &["Son 19.7 euros", "Son 19,9 euros"],
        &[],
        &["Son 20,63 euros"],
    );
    holds(&with("(3,4)"), &["(3.2,4.1)"], &[], &["(3,5)", "(3.4)"]);
    holds(&with("1,2,3"), &["1,2,3.1"], &[], &["1,2,4", "1.2,3"]);
    holds(&with("1,250"), &[], &[], &["1,251"]);
    holds(&with("1234.5"), &["1,234.50", "1.234,50"], &[], &["1,234"]);
}

#[test]
fn an_equal_number_in_another_spelling_is_wording() {
    for matcher in [
        Matcher::Exact,
        Matcher::Spacing,
        Matcher::Tokens,
        phrases(&["Da {n}"]),
    ] {
        for (expected, found) in [
            ("3.50", "3.5"),
            ("0.00", "-0.00"),
            ("7", "7.0"),
            ("7", "007"),
        ] {
            let expected = golden(matcher.clone(), &format!("Da {expected}\n"));
            assert_eq!(
                cause(&expected, &format!("Da {found}\n")),
                Some(Cause::NumberSpelling)
            );
            holds(
                &expected,
                &[],
                &[&format!("Da {found}\n")],
                &[&format!("Da {found}1\n")],
            );
        }
    }
    let mismatch = golden(Matcher::Exact, "7\n8\n")
        .mismatch(b"7.00\n9.00\n")
        .unwrap();
    let difference = mismatch.difference;
    assert_eq!(
        (difference.cause, difference.actual.offset),
        (Cause::Number, 5)
    );
}

#[test]
fn lines_in_another_order_are_called_that_and_pass_only_with_the_key() {
    assert_eq!(
        cause(&golden(Matcher::Exact, "a\nb\n"), "b\na\n"),
        Some(Cause::Order)
    );
    assert_eq!(
        cause(&golden(Matcher::Exact, "a\nb\n"), "b\nb\n"),
        Some(Cause::OtherText)
    );
    holds(
        &golden(unordered(Matcher::Exact), "ana 1\nluis 2\nana 1\n"),
        &["luis 2\nana 1\nana 1\n"],
        &[
            "luis 2\nana 1\nana 1",
            "Luis 2\nana 1\nana 1\n",
            "luis 2.0\nana 1\nana 1\n",
            "luis 2\n\nana 1\nana 1\n",
        ],
        &[
            "luis 2\nana 1\n",
            "luis 2\nluis 2\nana 1\n",
            "luis 1\nana 2\nana 1\n",
            "luis 2\nana 1\nana 1\neva 3\n",
            "",
        ],
    );
    holds(
        &golden(unordered(Matcher::Tokens), "a b\nc d\n"),
        &["C  d\n\nA b"],
        &[],
        &["b a\nc d\n"],
    );
    holds(
        &golden(unordered(Matcher::Numbers), "2 3\n5 7\n"),
        &["Par 5 y 7\nPar 2 y 3"],
        &[],
        &["2 7\n5 3\n"],
    );
    holds(
        &golden(unordered(phrases(&["raíz {n}"])), "raíz 1\nraíz 2\n"),
        &["Hola\nUna raíz 2\nOtra raíz 1\n"],
        &[],
        &["raíz 2\n"],
    );
}

#[test]
fn lines_in_any_order_are_paired_within_the_tolerance() {
    let with = |text| golden(unordered(near(0.01, Matcher::Exact)), text);
    holds(
        &with("1.00\n1.01\n5\n"),
        &["5\n1.02\n1.01\n"],
        &[],
        &["5\n1.02\n1.02\n"],
    );
    holds(
        &with("1.00 5\n1.01 3\n"),
        &["1.00 3\n1.01 5\n"],
        &[],
        &["1.00 3\n1.01 3\n"],
    );
}

#[test]
fn a_word_is_one_run_of_characters_that_are_not_blank() {
    let with = |text| {
        golden(
            phrases(&["Check sum is {word}", "Ganó {word} con {n}"]),
            text,
        )
    };
    holds(
        &with("Texto: Check sum is -\n"),
        &["Dame algo > Check sum is -"],
        &["check sum is -\n"],
        &[
            "Check sum is .\n",
            "check sum is .\n",
            "Check sum is --\n",
            "Check sum is \n",
            "Check sum is -\nCheck sum is A\n",
        ],
    );
    holds(
        &with("Ganó Íñigo con 3\n"),
        &["Bien. Ganó Íñigo con 3\n"],
        &["gano Iñigo con 3\n", "Ganó: Íñigo con 3\n"],
        &[
            "Ganó Ana con 3\n",
            "Ganó Íñigo con -3\n",
            "Ganó Íñigo Ana con 3\n",
        ],
    );
}

#[test]
fn a_tolerance_does_not_confuse_lines_that_have_the_same_numbers() {
    let with = |text: &str| golden(unordered(near(0.01, Matcher::Exact)), text);
    holds(
        &with("2 + 2 = 4\n2 * 2 = 4\n"),
        &["2 * 2 = 4\n2 + 2 = 4\n", "2 * 2 = 4.001\n2 + 2 = 4.002\n"],
        &[],
        &["2 * 2 = 4\n2 * 2 = 4\n"],
    );
    holds(&with("a 1\nA 1\n"), &["A 1\na 1\n"], &[], &[]);
    let wanted = String::from_iter((0..100).map(|k| format!("0.00 {k}\n")));
    let found = String::from_iter((0..100).rev().map(|k| format!("0.00{} {k}\n", k % 5)));
    holds(
        &with(&wanted),
        &[&found],
        &[],
        &[&found.replace(" 57", " 58")],
    );
}

#[test]
fn a_tolerance_finds_the_golden_after_other_numbers() {
    let with = |mode| golden(near(0.01, Matcher::new(mode, &[]).unwrap()), "19.63");
    for mode in [
        Mode::Ending,
        Mode::LastWords,
        Mode::LastValues,
        Mode::Contains,
    ] {
        holds(
            &with(mode),
            &["Radio 2.5: 19.629"],
            &[],
            &["Radio 2.5: 19.7"],
        );
    }
    holds(
        &with(Mode::Contains),
        &["Radio 2.5: 19.629 y 15.7"],
        &[],
        &[],
    );
    holds(&with(Mode::Ending), &[], &[], &["19.629 y 15.7"]);
}
