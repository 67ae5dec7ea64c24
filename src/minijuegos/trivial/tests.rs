//! What must hold of every card of the bank.

use std::collections::{BTreeSet, HashSet};

use super::bank::{Card, cards};
use super::key::Key;
use super::slip::Words;
use crate::chance::Chance;
use crate::minijuegos::spelling;

/// The pairs of a card and one of its `answers` that are not judged as `right`.
fn misjudged(right: bool, mut answers: impl FnMut(Card) -> Vec<String>) -> Vec<String> {
    let mut wrong = Vec::new();
    for card in cards() {
        let key = Key::of(card);
        let answers = answers(card).into_iter();
        let odd = answers.filter(|answer| key.accepts(&Words::read(answer)) != right);
        wrong.extend(odd.map(|answer| format!("{answer} for {}", card.answer())));
    }
    wrong
}

fn phrased(templates: &[&str], answer: &str) -> Vec<String> {
    Vec::from_iter(templates.iter().map(|text| text.replace('_', answer)))
}

#[test]
fn every_card_asks_its_own_question_and_takes_each_of_its_forms() {
    let questions = HashSet::<_>::from_iter(cards().map(Card::question));
    assert_eq!((cards().count(), questions.len()), (200, 200));
    assert!((questions.iter()).all(|text| text.contains('¿') && text.ends_with('?')));
    let forms = |card: Card| card.forms().map(Into::into).collect();
    assert_eq!(misjudged(true, forms), [""; 0]);
}

#[test]
fn every_answer_is_taken_in_a_short_phrase() {
    let templates = [
        "en _",
        "Creo que es el _.",
        "no sé, ¿_?",
        "no se, creo que _",
        "_, ¿no?",
        "_ si no me equivoco",
    ];
    let phrases = |card: Card| phrased(&templates, card.answer());
    assert_eq!(misjudged(true, phrases), [""; 0]);
}

#[test]
fn a_negation_a_list_or_no_answer_is_never_taken() {
    let templates = [
        "no es _",
        "_ no",
        "no se llama _",
        "no se inventó en _",
        "ni _",
        "cualquiera menos _",
        "_ o Quito",
        "Noruega, _, Kenia",
        "_ y 7",
        "?",
        "el",
        "no sé",
        "será",
    ];
    let phrases = |card: Card| {
        let mut phrases = phrased(&templates, card.answer());
        phrases.extend([card.question(), card.details()].map(Into::into));
        phrases
    };
    assert_eq!(misjudged(false, phrases), [""; 0]);
}

#[test]
fn nearly_every_slip_of_one_letter_is_taken() {
    let (mut chance, mut tried) = (Chance::from_seed(1), 0);
    let refused = misjudged(true, |card| {
        let answer = card.forms().find(|form| !form.contains(char::is_numeric));
        let right = spelling::plain(answer.unwrap()).into_bytes();
        let slip = |kind| {
            let (mut typed, letter) = (right.clone(), b'A' + chance.below(26) as u8);
            let at = chance.below(right.len() as u32 - 1) as usize;
            match kind % 4 {
                0 => typed.insert(at, letter),
                1 => drop(typed.remove(at)),
                2 => typed[at] = letter,
                _ => typed.swap(at, at + 1),
            }
            String::from_utf8(typed).unwrap()
        };
        tried += 12;
        (0..12).map(slip).collect()
    });
    // The rest have made another word, or changed a Roman numeral.
    println!("{} of {tried} refused", refused.len());
    assert!(refused.len() * 100 <= tried * 2, "{refused:#?}");
}

/// The pairs of different answers of which a form in `forms` of the one is taken for the other.
fn confusions(forms: usize) -> BTreeSet<String> {
    let of_card = |card: Card| (card.forms().take(forms)).map(move |form| (card, form));
    let answers = cards().flat_map(of_card);
    let answers = Vec::from_iter(answers.map(|(card, form)| (card, form, Words::read(form))));
    let mut found = BTreeSet::new();
    for card in cards() {
        let key = Key::of(card);
        for (other, form, words) in &answers {
            if other.answer() != card.answer() && key.accepts(words) {
                found.insert(format!("{form} for {}", card.answer()));
            }
        }
    }
    found
}

#[test]
#[ignore = "slow"]
fn no_shown_answer_is_taken_for_a_different_one() {
    assert_eq!(confusions(1), [].into());
}

#[test]
#[ignore = "slow"]
fn no_form_of_an_answer_is_taken_for_a_different_one() {
    assert_eq!(confusions(usize::MAX), [].into());
}
