//! A model of Cifras.

use std::collections::BTreeSet;

use crate::minijuegos::bot::{Bot, Whim};
use crate::minijuegos::folder::Folder;

fn table(bot: &Bot) -> (i64, Vec<i64>) {
    let numbers = bot.line("Números: ").split(' ').map(|n| n.parse().unwrap());
    (bot.line("Objetivo: ").parse().unwrap(), numbers.collect())
}

/// Plays a round at random, and gives its score.
pub fn play(bot: &mut Bot, whim: &mut Whim) -> u64 {
    bot.answer("C");
    let (target, mut hand) = table(bot);
    let seconds = whim.pick(&[0, 0, 0, 90, 91]);
    bot.wait(seconds);
    let result = loop {
        assert_eq!(table(bot), (target, hand.clone()));
        let Some(result) = operate(bot, whim, &mut hand) else {
            continue;
        };
        if hand.len() == 1 {
            break result;
        }
        let is_final = (result - target).abs() < 70;
        bot.answer(if is_final { "Sí" } else { "n" });
        if is_final {
            break result;
        }
    };
    let score = match (result - target).abs() {
        distance if seconds > 90 || distance > 50 => 0,
        0 => 100,
        distance if distance > 20 => 20,
        _ => 50,
    };
    bot.collect(score);
    score
}

/// Tries any operation. One that is not allowed leaves the hand as it was.
fn operate(bot: &mut Bot, whim: &mut Whim, hand: &mut Vec<i64>) -> Option<i64> {
    let mut rest = hand.clone();
    let (a, b) = (whim.take(&mut rest), whim.take(&mut rest));
    let quotient = if a % b == 0 { a / b } else { 0 };
    let operations = [("+", a + b), ("-", a - b), ("x", a * b), ("/", quotient)];
    let (operator, result) = whim.pick(&operations);
    bot.answer(&a.to_string());
    bot.answer(operator);
    if a != b && !rest.contains(&a) {
        bot.answer(&a.to_string());
        assert!(bot.screen.contains("no está disponible"), "{}", bot.screen);
    }
    bot.answer(&b.to_string());
    (result > 0).then(|| {
        rest.push(result);
        rest.sort();
        *hand = rest;
        result
    })
}

#[test]
fn every_score_is_the_models() {
    let folder = Folder::with(&[]);
    let (mut bot, mut whim) = (Bot::new(&folder, 1), Whim::new(1));
    bot.enter("1");
    let mut scores = BTreeSet::new();
    for _ in 0..300 {
        scores.insert(play(&mut bot, &mut whim));
        bot.answer("0");
    }
    assert!(scores.is_superset(&[0, 20, 50].into()), "{scores:?}");
}

#[test]
#[ignore = "slow"]
fn the_solution_that_is_shown_scores_100() {
    for seed in 0..20 {
        let folder = Folder::with(&[]);
        let mut scout = Bot::new(&folder, seed);
        scout.enter("1");
        play(&mut scout, &mut Whim::new(seed));
        let (_, solution) = scout.screen.split_once("Una solución").unwrap();
        let steps: Vec<_> = solution.lines().filter(|l| l.contains(" = ")).collect();

        let mut bot = Bot::new(&folder, seed);
        bot.enter("1");
        bot.answer("C");
        for (number, step) in (1..).zip(&steps) {
            step.split_whitespace().take(3).for_each(|w| bot.answer(w));
            if number < 5 {
                bot.answer(if number == steps.len() { "si" } else { "no" });
            }
        }
        bot.collect(100);
    }
}
