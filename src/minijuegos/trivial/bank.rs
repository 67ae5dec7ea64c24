//! The questions, and which answers each accepts.
//!
//! Each category is a file of lines `question|answer|other accepted forms...`.

use crate::chance::{Bag, Chance};
use crate::minijuegos::spelling;

/// The first six are the faces of the die, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Category {
    Geografia,
    Historia,
    Deporte,
    Ciencia,
    Arte,
    Entretenimiento,
    Experto,
}

/// In the order of [`Category`].
const FILES: [&str; 7] = [
    include_str!("../data/trivial/geografia.txt"),
    include_str!("../data/trivial/historia.txt"),
    include_str!("../data/trivial/deporte.txt"),
    include_str!("../data/trivial/ciencia.txt"),
    include_str!("../data/trivial/arte.txt"),
    include_str!("../data/trivial/entretenimiento.txt"),
    include_str!("../data/trivial/experto.txt"),
];

const ARTICLES: [&str; 10] = [
    "EL", "LA", "LO", "LOS", "LAS", "UN", "UNA", "UNOS", "UNAS", "THE",
];

/// One line of the bank.
#[derive(Clone, Copy)]
pub struct Card(&'static str);

impl Card {
    pub fn question(self) -> &'static str {
        self.0.split('|').next().unwrap_or_default()
    }

    /// The form that is shown.
    pub fn answer(self) -> &'static str {
        self.forms().next().unwrap_or_default()
    }

    pub fn accepts(self, answer: &str) -> bool {
        let given = readings(answer);
        let mut accepted = self.forms().flat_map(readings);
        accepted.any(|form| given.contains(&form))
    }

    fn forms(self) -> impl Iterator<Item = &'static str> {
        self.0.split('|').skip(1)
    }
}

/// The letters and digits of `text`, with and without its leading article.
fn readings(text: &str) -> Vec<String> {
    match &spelling::words(text)[..] {
        all @ [first, rest @ ..] if !rest.is_empty() && ARTICLES.contains(&first.as_str()) => {
            vec![all.concat(), rest.concat()]
        }
        all => vec![all.concat()],
    }
}

/// No card comes twice until its category is used up.
pub struct Bank([Bag<Card>; FILES.len()]);

impl Bank {
    pub fn new() -> Self {
        Self(FILES.map(|file| Bag::new(file.lines().map(Card))))
    }

    pub fn draw(&mut self, category: Category, chance: &mut Chance) -> Card {
        self.0[category as usize].draw(chance)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn the_bank_is_large_enough_and_every_card_is_sound() {
        let counts = FILES.map(|file| file.lines().count());
        assert!(counts[..6].iter().all(|&count| count >= 25) && counts[6] >= 15);
        let mut questions = HashSet::new();
        for card in FILES.iter().flat_map(|file| file.lines()).map(Card) {
            let question = card.question();
            assert!(
                question.contains('¿') && question.ends_with('?'),
                "{question}"
            );
            assert!(questions.insert(question), "{question}");
            assert!(card.accepts(card.answer()), "{question}");
            for nonsense in ["?", "el", "no sé"] {
                assert!(!card.accepts(nonsense), "{question}");
            }
        }
    }

    #[test]
    fn case_accents_punctuation_and_a_leading_article_do_not_count() {
        let card = Card("¿?|La Coruña|A Coruña|1.492");
        for right in [
            "la coruna",
            "CORUÑA",
            "¡Corun\u{303}a!",
            "el A-Coruña.",
            "1492",
        ] {
            assert!(card.accepts(right), "{right}");
        }
        for wrong in ["la", "Coru", "Coruña la", "no es Coruña", "149"] {
            assert!(!card.accepts(wrong), "{wrong}");
        }
    }
}
