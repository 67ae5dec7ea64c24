//! Each mode against each kind of difference.

mod filters;
mod keys;
mod properties;
mod results;
mod rig;

use proptest::prelude::*;

use super::Cause::*;
use super::*;

/// None for a pass; else whether it is only wording, and the cause.
fn judge(comparison: &Matcher, golden: &str, actual: &[u8]) -> Option<(bool, Cause)> {
    let mismatch = comparison.mismatch(golden.as_bytes(), actual)?;
    Some((mismatch.is_wording, mismatch.difference.cause))
}

fn phrases(list: &[&str]) -> Matcher {
    Matcher::Phrases(Phrases::new(list).unwrap().into())
}

#[test]
fn spacing_is_wording_under_exact_and_passes_under_spacing() {
    for (golden, actual, cause) in [
        ("7\n", "7 \n", ExtraTrailingSpace),
        ("7\n8\n", "7\t\n8\n", ExtraTrailingSpace),
        ("7 \n", "7\n", MissingTrailingSpace),
        ("7\n", "7\n\n", ExtraFinalNewline),
        ("7", "7\n", ExtraFinalNewline),
        ("7\n", "7", MissingFinalNewline),
        ("7\n", "7\r\n", ExtraCrlf),
        ("7\r\n", "7\n", MissingCrlf),
        ("7\n8\n", "7\n\n8\n", LineBreak),
    ] {
        assert_eq!(
            judge(&Matcher::Exact, golden, actual.as_bytes()),
            Some((true, cause))
        );
        assert_eq!(judge(&Matcher::Spacing, golden, actual.as_bytes()), None);
    }
}

#[test]
fn other_wording_fails_in_every_mode_with_its_cause() {
    let golden = "El año 7, sí.\n";
    for (actual, cause) in [
        (&b"El a\xF1o 7, s\xED.\n"[..], Encoding),
        (b"El a\xA4o 7, s\xA1.\n", Encoding),
        ("El aÃ±o 7, sí.\n".as_bytes(), Encoding),
        ("El a\u{FFFD}o 7, sí.\n".as_bytes(), Encoding),
        ("El an\u{303}o 7, sí.\n".as_bytes(), DecomposedAccent),
        ("El año 7, si.\n".as_bytes(), Accent),
        ("EL AÑO 7, SÍ.\n".as_bytes(), LetterCase),
        ("El año \u{200B}7, sí.\n".as_bytes(), Invisible('\u{200B}')),
        ("El\u{A0}año 7, sí.\n".as_bytes(), Invisible('\u{A0}')),
        ("El año \x1B[1;32m7\x1B[0m, sí.\n".as_bytes(), ColourCode),
        ("El año 7, sí.\x1B[0m\n".as_bytes(), ColourCode),
        ("El  año 7, sí.\n".as_bytes(), Spacing),
        ("El año: 7 sí\n".as_bytes(), Punctuation),
    ] {
        for comparison in [
            Matcher::Exact,
            Matcher::Spacing,
            phrases(&["El año {n}, sí."]),
        ] {
            assert_eq!(
                judge(&comparison, golden, actual),
                Some((true, cause)),
                "{actual:?}"
            );
        }
    }
}

#[test]
fn numbers_signs_symbols_and_drawings_are_results() {
    for (golden, actual) in [
        ("7", "-7"),
        ("-7", "7"),
        ("7", "70"),
        ("1 2", "12"),
        ("1\n2", "12"),
        ("1.5", "15"),
        ("1.5", "1 5"),
        ("a < b", "a > b"),
        ("5", ".5"),
        ("5", "-.5"),
        ("5 - 3", "5 3"),
        ("a != b", "a = b"),
        ("2 * 3", "2 / 3"),
        ("#\n##\n", "#\n"),
        ("*\n**\n", ""),
        ("7\n", ""),
        ("", "7\n"),
    ] {
        let verdict = judge(&Matcher::Exact, golden, actual.as_bytes());
        assert_eq!(verdict.map(|v| v.0), Some(false), "{golden:?} {actual:?}");
    }
    for (golden, actual) in [
        ("[1, 2]", "[1,2]"),
        ("1.5", "1,5"),
        ("a: 7", "a - 7"),
        ("5-3", "5 - 3"),
        ("Total...5", "Total 5"),
        ("1\n2", "1\n- 2"),
        ("", "\n"),
    ] {
        let verdict = judge(&Matcher::Exact, golden, actual.as_bytes());
        assert_eq!(verdict.map(|v| v.0), Some(true), "{golden:?} {actual:?}");
    }
}

#[test]
fn a_wrong_result_is_pointed_at_rather_than_an_earlier_accent() {
    let mismatch =
        Matcher::Exact.mismatch("sí\nañade 12\n".as_bytes(), "si\nañade 13\n".as_bytes());
    let Difference { cause, actual, .. } = mismatch.unwrap().difference;
    assert_eq!((cause, actual.line, actual.column), (Number, 2, 8));
}

#[test]
fn an_output_that_goes_on_or_stops_short_is_named_for_what_it_is() {
    for (golden, actual, cause) in [
        ("7\n", "70\n", Number),
        ("7\n", "7.5\n", Number),
        ("70\n", "7\n", Number),
        ("1 2\n", "1 2 3\n", ExtraText),
        ("a\nb\n", "a \n", EndsEarly),
    ] {
        let difference = Matcher::Exact
            .mismatch(golden.as_bytes(), actual.as_bytes())
            .unwrap()
            .difference;
        assert_eq!(difference.cause, cause, "{actual:?}");
        assert!(!difference.expected.after.is_empty());
    }
    assert_eq!(
        judge(&Matcher::Exact, "7", b"+7"),
        Some((true, Punctuation))
    );
}

#[test]
fn phrases_must_come_in_the_goldens_order_and_number() {
    let comparison = phrases(&["Gana el {n} :)", "Nadie", "Van {n}", "Fin 7"]);
    let golden = "Edad: Van 2 alumnos\nGana el 3 :)\n";
    for (actual, expected) in [
        ("hola Van 2, creo\n\n>> Gana el 3 :) \r\nadiós", None),
        ("Van 2 Gana el 3 :)", None),
        ("Van 2\nGana el 3 :) bien\n", Some((true, TextAfterPhrase))),
        ("Van 2\nGana el 3\n", Some((true, LineBreak))),
        ("Van 2\nGana el 4 :)\n", Some((false, Number))),
        ("Van 2\ngana el 4 :)\n", Some((false, Number))),
        ("Van 2\nGana el -3 :)\n", Some((false, Number))),
        ("Van 2.5\nGana el 3 :)\n", Some((false, Number))),
        ("Van 21\nGana el 3 :)\n", Some((false, Number))),
        ("Van 2\nNadie\n", Some((false, OtherText))),
        ("Gana el 3 :)\nVan 2\n", Some((false, OtherText))),
        ("Van 2\n", Some((false, MissingPhrase))),
        (
            "Van 2\nGana el 3 :)\nGana el 3 :)\n",
            Some((false, ExtraPhrase)),
        ),
    ] {
        assert_eq!(
            judge(&comparison, golden, actual.as_bytes()),
            expected,
            "{actual:?}"
        );
    }
    assert_eq!(
        judge(&comparison, "Fin 7\n", b"Fin 75\n"),
        Some((false, Number))
    );
}

#[test]
fn a_dash_just_before_a_phrase_is_its_numbers_sign() {
    assert_eq!(
        judge(&phrases(&["{n})"]), "3)", b"5-3}"),
        Some((false, Number))
    );
}

#[test]
fn a_phrase_that_could_match_anywhere_is_refused() {
    for phrase in ["", " ", ":)", "dos\nlíneas"] {
        assert!(Phrases::new(&[phrase]).is_err(), "{phrase:?}");
    }
}

#[test]
fn brackets_separators_and_operators_that_carry_meaning_are_results() {
    for (one, other) in [
        ("(1+2)*3", "1+2*3"),
        ("a * (b + c)", "a * b + c"),
        ("x - (y - z)", "x - y - z"),
        ("1,2,3", "1.2,3"),
        ("1.5,2", "1,5.2"),
        ("[[1, 2], [3]]", "[[1], [2, 3]]"),
        ("[1, [2, 3]]", "[1, 2, 3]"),
        ("(1, 2) (3)", "(1) (2, 3)"),
        ("[ana, luis] [eva]", "[ana] [luis, eva]"),
        ("[0, 1)", "[0, 1]"),
        ("x - y", "x y"),
        ("Da -x", "Da x"),
        ("p & q", "p q"),
        ("X . O", "X O ."),
        ("_ a _ a", "a _ a _"),
        ("Palabra: _ _ _", "Palabra: _ _"),
        ("ca_a", "c_aa"),
    ] {
        for (golden, actual) in [(one, other), (other, one)] {
            for comparison in [Matcher::Exact, Matcher::Spacing] {
                let (is_wording, cause) = judge(&comparison, golden, actual.as_bytes()).unwrap();
                assert!(!is_wording && !cause.is_cosmetic(), "{golden} | {actual}");
            }
        }
    }
    let verdict = judge(&phrases(&["({n}+{n})*{n}"]), "(1+2)*3", b"1+2*3");
    assert_eq!(verdict.map(|v| v.0), Some(false));
}

#[test]
fn a_sentences_own_punctuation_is_wording() {
    for (one, other) in [
        ("¡Hola, Ana! ¿Qué tal?", "Hola Ana. Qué tal"),
        ("Nota (0 a 10): 7 (aprobado)", "Nota [0 a 10] 7, aprobado"),
        ("De 1 a 3 (o 4) y basta", "De 1 a 3, o 4, y basta"),
        ("Suma (+): 7", "Suma +: 7"),
        ("Ana - aprobada", "Ana aprobada"),
        ("Jugador 1 : 5", "Jugador 1: 5"),
        ("1) 25", "1. 25"),
        ("[1, 2, 3]", "1 2 3"),
        ("[[1, 2], [3]]", "{{1,2},{3}}"),
        ("(1 + 2) * 3", "\x1B[1m(1+2)\x1B[0m*3"),
        ("1,000.5", "1.000,5"),
        ("Son 1.5, 2.5.", "Son 1,5, 2,5"),
        ("nombre_completo", "nombre completo"),
        ("______\nMenú", "---\nMenú"),
        ("No hay :( Edad (años)", "No hay. Edad, años"),
    ] {
        for (golden, actual) in [(one, other), (other, one)] {
            let verdict = judge(&Matcher::Exact, golden, actual.as_bytes());
            assert_eq!(verdict.map(|v| v.0), Some(true), "{golden} | {actual}");
        }
    }
}

#[test]
fn a_phrase_inside_a_longer_one_is_not_itself_however_that_is_spelt() {
    let comparison = phrases(&["es primo", "no es primo"]);
    for (golden, actual, is_wording) in [
        ("El 7 es primo", "El 7 NO es primo", Some(false)),
        ("El 7 es primo", "El 7 no  es primo", Some(false)),
        ("7 es primo", "7 \x1B[1;31mno\x1B[0m es primo", Some(false)),
        ("El 8 No es primo", "El 8 es primo", Some(false)),
        ("El 8 no es primo", "El 8 NO es primo", Some(true)),
        ("El 7 es primo", "Ese uno es primo", None),
        ("El 7 es primo", "¿Sigo o no? es primo", None),
        ("El 7 es primo", "Primo o no\nes primo", None),
        (
            "El 7 es primo",
            "¿ES PRIMO O NO ES PRIMO?\n7 es primo",
            None,
        ),
    ] {
        let verdict = judge(&comparison, golden, actual.as_bytes());
        assert_eq!(verdict.map(|v| v.0), is_wording, "{actual}");
    }
}

#[test]
fn a_phrase_is_whole_words_and_may_come_straight_after_a_prompt() {
    let comparison = phrases(&[
        "par",
        "par de ases",
        "válido el dato",
        "Check sum is {n}",
        "{n} is the median",
    ]);
    for (golden, actual, is_wording) in [
        ("par", "impar", Some(false)),
        ("par", "IMPAR", Some(false)),
        ("par", "pares", Some(false)),
        ("impar", "par", Some(false)),
        ("válido el dato", "inválido el dato", Some(false)),
        ("par", "Número para participar: PAR", Some(true)),
        ("par", "Número para participar: par", None),
        ("par", "Dato>par", None),
        ("par", "\x1B[32mpar", None),
        ("par.", "parOtro número", None),
        ("par.", "par de asesinos", None),
        ("válido el dato", "Escribe algoválido el dato", None),
        ("Check sum is 5", "Enter a stringCheck sum is 5", None),
        ("Check sum is 5", "Type Y or NCheck sum is 5", None),
        (
            "5 is the median",
            "Enter three numbers5 is the median",
            None,
        ),
    ] {
        let verdict = judge(&comparison, golden, actual.as_bytes());
        assert_eq!(verdict.map(|v| v.0), is_wording, "{actual}");
    }
}

#[test]
fn a_reworded_question_is_never_confused_with_a_right_one() {
    let [first, next] = ["Desea un alumno? (S/N): ", "Desea otro alumno? (S/N): "];
    let questions = Phrases::new(&[first, next]).unwrap();
    let dialogue = |first, next| format!("{first}Edad: {next}Edad: {next}Fin\n");
    let golden = dialogue(first, next);
    for (asked, expected, shown) in [
        (("Alguien? ", next), first, None),
        (("Alguien? ", "Desea otro alumno?: "), first, None),
        (
            ("Desea un alumno?: ", next),
            first,
            Some("Desea un alumno?: "),
        ),
        ((first, "Desea otro?: "), next, Some("Desea otro?: ")),
        ((first, first), next, Some(first)),
    ] {
        let actual = dialogue(asked.0, asked.1);
        let found = questions.rewording(golden.as_bytes(), actual.as_bytes());
        let found = found.unwrap();
        let line = |spot: &Spot| String::from_utf8([&spot.before[..], &spot.after].concat());
        assert_eq!(line(&found.expected).unwrap(), expected);
        let version = (found.cause != MissingPhrase).then(|| line(&found.actual).unwrap());
        assert_eq!(version.as_deref(), shown);
    }
    let with_a_banner = format!("Hola\n{golden}");
    assert!(
        questions
            .rewording(golden.as_bytes(), with_a_banner.as_bytes())
            .is_none()
    );
}

#[rustfmt::skip]
const PIECES: &[&[u8]] = &[
    b"es", b"no", b"NO ", b"1", b" ", b"\n", b",", b".", b"-", b"_", b"*", b"(", b")", b"[", b"]",
    b"\xC3\xB1", b"\xF1", b"\xCC\x83", b"\xC2\xBF", b"\x1B[", b"\x1B[1m",
];

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn any_mix_of_words_marks_and_encodings_is_compared_and_drawn(
        [golden, actual] in [(); 2].map(|()| prop::collection::vec(prop::sample::select(PIECES), 0..9)),
    ) {
        let phrases = "es\nno es\n(ñ {n})\n{n},1".as_bytes();
        crate::grader::fuzz::phrases(&[phrases, &golden.concat(), &actual.concat()].join(&0));
    }

    #[test]
    fn each_mode_passes_what_a_stricter_one_does(
        golden in "[añ1 \n\r.-]{0,8}",
        actual in prop::collection::vec(prop::sample::select(b"a1 \n\r.-\xC3\xB1\x1B["), 0..8),
    ) {
        let passes = |comparison| judge(&comparison, &golden, &actual).is_none();
        prop_assert_eq!(passes(Matcher::Exact), golden.as_bytes() == actual);
        prop_assert!(passes(Matcher::Spacing) >= passes(Matcher::Exact));
        let loosest = phrases(&["a{n}", "ñ"]);
        prop_assert!(passes(loosest) >= passes(Matcher::Spacing));
    }
}

#[test]
fn a_line_that_stops_short_is_pointed_at_and_not_the_one_after_it() {
    for (golden, actual, cause) in [
        ("Total: 100\nFin\n", "Total: 10\nFin\n", Number),
        ("Total: 10\nFin\n", "Total: 100\nFin\n", Number),
        ("Adiós Ana\n7\n", "adios\n7\n", OtherText),
        ("1 2 3\n1\n", "1 2\n1\n", Number),
        ("Mal\n1. Salir\n", "1. Salir\n", OtherText),
    ] {
        let found = Matcher::Exact
            .mismatch(golden.as_bytes(), actual.as_bytes())
            .unwrap()
            .difference;
        assert_eq!(
            (found.expected.line, found.actual.line, found.cause),
            (1, 1, cause),
            "{actual}"
        );
    }
}
