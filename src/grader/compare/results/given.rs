//! Finds the *given* numbers of an exercise with no input: those that its statement gives, and that the reference only
//! repeats, as it does 7 and 200 in `Hay 28 múltiplos de 7 hasta 200`. Nothing varies there, so the golden alone cannot
//! tell them from results. The reference's source can.

use std::collections::HashSet;

use regex::bytes::regex;

use super::echoes::are_equal;
use super::output::Item;
use super::reference::{Results, Sample};
use super::script::Script;
use crate::grader::compare::number::{Commas, Value};
use crate::grader::compare::tokens::{Token, tokens};

/// Each number with the word before it, and with the word after it.
fn beside_words(tokens: &[Token]) -> impl Iterator<Item = (bool, &str, Value)> {
    tokens.windows(2).filter_map(|two| {
        let before = || Some((true, two[0].word()?, two[1].number()?.value));
        before().or_else(|| Some((false, two[1].word()?, two[0].number()?.value)))
    })
}

/// The numbers of `golden` that, wherever it has them outside a list, stand beside the same word in a string of `source`.
/// A number that is only assigned there does not count, since a maximum or a count of 0 equals one too.
pub fn given_numbers(source: &[u8], golden: &[u8]) -> Vec<f64> {
    // A string on one line, in any of our languages.
    let strings: Vec<_> = regex!(r#"(?-u)"[^"\n]*"|'[^'\n]*'"#)
        .find_iter(source)
        .map(|string| tokens(string.as_bytes(), Commas::Separate))
        .collect();
    let phrases: HashSet<_> = strings.iter().flat_map(|own| beside_words(own)).collect();
    let results = Results::of(
        &[Sample {
            golden: golden.into(),
            ..Sample::default()
        }],
        &[],
    );
    let output = results.style.cut(&Script::default(), golden);
    let is_written = |item: &Item| {
        let around = &output.tokens[item.token.max(1) - 1..output.tokens.len().min(item.token + 2)];
        let own = output.tokens[item.token].number().map(|own| own.value);
        beside_words(around).any(|phrase| Some(phrase.2) == own && phrases.contains(&phrase))
    };
    let has_one_value =
        |role: &&u64| are_equal(results.habits.slots[role].lists.values().flatten());
    let alone: HashSet<_> = results.roles.iter().filter(has_one_value).collect();
    let (mut given, mut worked_out) = (Vec::new(), Vec::new());
    for item in output
        .items
        .iter()
        .filter(|item| alone.contains(&item.slot))
    {
        let numbers = if is_written(item) {
            &mut given
        } else {
            &mut worked_out
        };
        numbers.extend(item.value.number().filter(|own| !numbers.contains(own)));
    }
    given.retain(|number| !worked_out.contains(number));
    if results.roles_besides(&given).is_empty() {
        given.clear();
    }
    given
}
