//! What holds under every combination of the keys.

use proptest::prelude::*;

use super::phrases;
use super::rig::{Verdict, first_of, verdict};
use crate::grader::compare::{Comparison, Matcher, Tolerance};

#[rustfmt::skip]
const PIECES: &[&str] = &[
    "Da ", "es", "No ", "Ingrese ", "1", "20", "0", " ", "\n", "\n", ",", ".", "-", "e", ": ", "?", "¿", "*", "(", ")", "ñ", "\r", "\x1B[1m",
];
const QUESTIONS: &[&str] = &[
    "",
    "Dato: ",
    "Dame el 2º dato (1 a 9): ",
    "¿Otro?\n",
    "Ingrese 3 datos\n",
];

fn text() -> impl Strategy<Value = String> {
    prop::collection::vec(prop::sample::select(PIECES), 0..8).prop_map(|pieces| pieces.concat())
}

/// The bits of `keys` are free questions, any order, a tolerance of 0.01 and a mask.
fn comparison(matcher: &Matcher, keys: u8) -> Comparison {
    let masks = Vec::from_iter((keys & 8 != 0).then(|| String::from("ñ+")));
    Comparison {
        has_free_questions: keys & 1 != 0,
        any_order: keys & 2 != 0,
        tolerance: (keys & 4 != 0).then_some(Tolerance {
            absolute: 0.01,
            relative: 0.0,
        }),
        masks: masks.try_into().unwrap(),
        ..matcher.clone().into()
    }
}

fn matchers() -> &'static [Matcher] {
    static ALL: std::sync::LazyLock<[Matcher; 6]> = std::sync::LazyLock::new(|| {
        [
            Matcher::Exact,
            Matcher::Spacing,
            Matcher::Tokens,
            Matcher::Numbers,
            phrases(&["Da {n}"]),
            phrases(&["Da {word}"]),
        ]
    });
    &*ALL
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn a_golden_passes_itself_and_no_key_takes_a_pass_away(
        [question, result, noise] in [text(), text(), text()],
        (matcher, keys, more) in (0..6_usize, 0..16_u8, 0..4_u8),
    ) {
        let (marked, golden) = (format!("«{}»{result}", question.replace(['\n', '\r'], " ")), format!("{}{result}", question.replace(['\n', '\r'], " ")));
        let [strict, loose] = [keys, keys | 1 << more]
            .map(|keys| first_of(comparison(&matchers()[matcher], keys), &[("1\n", &marked)]));
        prop_assert_eq!(verdict(&strict, &golden), Verdict::Passes);
        for actual in [format!("{noise}{result}"), format!("{golden}{noise}"), golden.replace('1', "1.0"), noise] {
            let is_kept = verdict(&strict, &actual) != Verdict::Passes || verdict(&loose, &actual) == Verdict::Passes;
            prop_assert!(is_kept, "{actual:?}");
        }
    }

    #[test]
    fn what_passes_a_whole_text_comparison_passes_the_looser_ones(golden in text(), actual in text()) {
        let actual = [actual, golden.replace('\n', " \n\n"), golden.to_uppercase()];
        for actual in actual {
            let passes = matchers()[..3].iter().map(|matcher| matcher.mismatch(golden.as_bytes(), actual.as_bytes()).is_none());
            prop_assert!(passes.is_sorted());
        }
    }

    #[test]
    fn a_result_passes_within_the_tolerance_and_fails_beyond_it(
        results in prop::collection::vec(-3000..3000_i32, 1..5),
        (changed, error) in (0..5_usize, prop_oneof![2..900_i32, -900..-1_i32]),
        [asked, own] in [prop::sample::select(QUESTIONS), prop::sample::select(QUESTIONS)],
        (matcher, keys) in (0..5_usize, 0..16_u8),
    ) {
        let print = |question: &str, (changed, error): (usize, i32)| {
            let line = |(place, &cents): (usize, &i32)| {
                let cents = cents + if place == changed % results.len() { error } else { 0 };
                format!("{question}Da {:.2}\n", f64::from(cents) / 100.0)
            };
            String::from_iter(results.iter().enumerate().map(line))
        };
        let script = String::from_iter(results.iter().map(|cents| format!("{}\n", cents / 100)));
        // Lines that are near one another could change places.
        let are_apart = results.iter().all(|a| results.iter().filter(|b| (a - *b).abs() < 3).count() == 1);
        prop_assume!(are_apart);
        let expected = first_of(comparison(&matchers()[matcher], keys), &[(&script, &print(&format!("«{asked}»"), (0, 0)))]);
        let own = if keys & 1 != 0 { own } else { asked };
        prop_assert_eq!(verdict(&expected, &print(own, (changed, i32::from(keys & 4 != 0)))), Verdict::Passes);
        prop_assert_eq!(verdict(&expected, &print(own, (changed, error))), Verdict::Wrong);
    }
}
