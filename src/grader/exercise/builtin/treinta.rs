//! The Treinta exercise: generated games, shorter games, and probes.
//!
//! The student's program tosses its own coin, so each script has a golden for each start.

use include_dir::include_dir;

use super::{Answers, Builtin, Probe, cuts, transcript, words};
use crate::chance::Chance;
use crate::treinta::dialogue;
use crate::treinta::rules::{Game, Player, Step};

pub static EXERCISE: Builtin = Builtin {
    name: "treinta",
    files: &include_dir!("$CARGO_MANIFEST_DIR/fixtures/treinta/assignment"),
    questions: &[],
    goldens,
    generate,
    simplify,
    illustrates,
    probes: &PROBES,
};

fn goldens(script: &[u8]) -> Vec<Vec<u8>> {
    let starting = |first| transcript(script, |console| dialogue::play(console, first));
    Player::BOTH.into_iter().filter_map(starting).collect()
}

/// A coin seeded from the clock lands the same way for a whole run. So each game comes twice, and
/// in the second every later move and mistake falls to the other player.
fn generate(chance: &mut Chance) -> Vec<Answers> {
    const ANSWERS: [&str; 12] = ["1", "2", "3", "1", "2", "3", "1", "2", "3", "0", "4", "-1"];
    let every_mistake = (-30..=0).chain(4..=130).map(|n| n.to_string()).collect();
    let mut games: Vec<Answers> = vec![every_mistake];
    // Every move from every total, with and without a mistake before it.
    for step in 1..=3 {
        for (ones, mistake) in (0..step).flat_map(|ones| ["", "0", "4"].map(|m| (ones, m))) {
            let moves = format!("{mistake} {step} ").repeat(30);
            games.push(words(&("1 ".repeat(ones) + &moves)));
        }
    }
    games.extend(
        (0..20).map(|_| Vec::from_iter((0..40).map(|_| chance.pick(&ANSWERS).to_string()))),
    );
    let pair =
        |game: &Answers| ["2", "1 1"].map(|opening| whole_game(words(opening).iter().chain(game)));
    games.iter().flat_map(pair).collect()
}

/// The answers up to the winning one, with as many threes added as it takes to get there.
fn whole_game<'a>(answers: impl Iterator<Item = &'a String>) -> Answers {
    let mut game = Game::new(Player::One);
    let is_needed = |answer: &String| {
        let is_open = game.winner().is_none();
        Step::parse(answer)
            .into_iter()
            .for_each(|step| game.play(step));
        is_open
    };
    let threes = std::iter::repeat_with(|| "3".to_owned());
    answers
        .cloned()
        .chain(threes)
        .take_while(is_needed)
        .collect()
}

fn simplify(answers: Answers) -> Box<dyn Iterator<Item = Answers>> {
    let length = answers.len();
    let without = move |cut: std::ops::Range<usize>| {
        whole_game(answers[..cut.start].iter().chain(&answers[cut.end..]))
    };
    Box::new(
        cuts(length)
            .map(without)
            .filter(move |game| game.len() < length),
    )
}

fn illustrates(rule: &str, answers: &[String]) -> bool {
    rule != "numero-incorrecto" || answers.iter().any(|answer| Step::parse(answer).is_none())
}

static PROBES: [Probe; 3] = [
    Probe {
        about: "letras donde va un número",
        about_en: "letters where a number goes",
        script: || "dos ".to_owned() + &"3 ".repeat(10),
    },
    Probe {
        about: "números con ceros a la izquierda",
        about_en: "numbers with leading zeros",
        script: || "03 ".repeat(10),
    },
    Probe {
        about: "una entrada que se acaba antes de tiempo",
        about_en: "input that ends early",
        script: || "3 3".into(),
    },
];
