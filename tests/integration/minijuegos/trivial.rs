//! A model of Trivial, which looks each question up in the bank's files.

use std::collections::{BTreeSet, HashSet};
use std::fs;
use std::path::Path;

use crate::minijuegos::bot::{Bot, Whim};
use crate::minijuegos::folder::Folder;

/// By the face of the die, and then the expert's.
const FILES: [&str; 7] = [
    "geografia",
    "historia",
    "deporte",
    "ciencia",
    "arte",
    "entretenimiento",
    "experto",
];

#[derive(Clone, Copy, PartialEq)]
enum Reply {
    Right,
    Wrong,
    Late,
}

pub struct Quiz {
    bank: [String; 7],
    asked: [HashSet<String>; 7],
}

impl Quiz {
    pub fn new() -> Self {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/minijuegos/data/trivial");
        let read = |name| fs::read_to_string(folder.join(format!("{name}.txt"))).unwrap();
        Self {
            bank: FILES.map(read),
            asked: Default::default(),
        }
    }

    /// Each question, with the forms of its answer.
    pub fn cards(&self) -> impl Iterator<Item = (&str, &str)> {
        let lines = self.bank.iter().flat_map(|file| file.lines());
        lines.map(|line| line.split_once('|').unwrap())
    }

    /// Plays a round at random, and gives its score.
    pub fn play(&mut self, bot: &mut Bot, whim: &mut Whim) -> u64 {
        let any = [Reply::Right, Reply::Wrong, Reply::Late];
        let replies = whim.pick(&[&any[..], &any[..1]]);
        let mut score: u64 = 0;
        bot.answer("");
        for _ in 0..6 {
            bot.answer(whim.pick(&["", "ya va"]));
            let face: usize = bot.line("Sale un ")[..1].parse().unwrap();
            match self.reply(bot, whim, face - 1, replies) {
                Reply::Right => score += 10,
                Reply::Wrong => score = score.max(5) - 5,
                Reply::Late => {}
            }
        }
        if score == 60 {
            let dares = whim.below(4) > 0;
            bot.answer(if dares { "S" } else { "NO" });
            score = match dares.then(|| self.reply(bot, whim, 6, &any)) {
                Some(Reply::Right) => 100,
                Some(Reply::Wrong) => 55,
                Some(Reply::Late) | None => 60,
            };
        }
        assert_eq!(bot.screen.contains("Has ganado"), score >= 30);
        bot.collect(score);
        score
    }

    fn reply(&mut self, bot: &mut Bot, whim: &mut Whim, file: usize, among: &[Reply]) -> Reply {
        let mut cards = self.bank[file].lines().map(|l| l.split_once('|').unwrap());
        let card = cards.find(|(question, _)| bot.screen.lines().any(|line| line == *question));
        let (question, forms) = card.expect("a question of the die's category");
        if self.asked[file].len() == self.bank[file].lines().count() {
            self.asked[file].clear();
        }
        assert!(self.asked[file].insert(question.into()), "{question}");

        let forms: Vec<_> = forms.split('|').filter(|f| !f.starts_with('+')).collect();
        let right = format!("¡La {}!", whim.pick(&forms).to_uppercase());
        let reply = whim.pick(among);
        let (seconds, answer) = match reply {
            Reply::Right => (30, &*right),
            Reply::Wrong => (30, "ni idea"),
            Reply::Late => (31, whim.pick(&[&*right, "ni idea"])),
        };
        bot.wait(seconds);
        bot.answer(answer);
        assert_eq!(bot.line("Respuesta correcta: "), forms[0]);
        reply
    }
}

#[test]
fn every_score_is_the_models_and_no_question_repeats_until_its_category_is_used_up() {
    let folder = Folder::with(&[]);
    let (mut bot, mut whim, mut quiz) = (Bot::new(&folder, 1), Whim::new(1), Quiz::new());
    let mut scores = BTreeSet::new();
    for _ in 0..150 {
        bot.enter("3");
        scores.insert(quiz.play(&mut bot, &mut whim));
        bot.answer("1");
    }
    let edges = [0, 25, 30, 55, 60, 100].into();
    assert!(scores.is_superset(&edges), "{scores:?}");
}
