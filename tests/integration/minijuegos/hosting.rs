//! Lists of answers as players type them, judged by the real program.
//!
//! A line of a list is `+` (right) or `-` (wrong), and then, after tabs, a part of a question and an
//! answer; or only an animal. `ANSWERS=FILE` puts another list in place of `answers.tsv`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::minijuegos::bot::Bot;
use crate::minijuegos::chance::{Bag, Chance};
use crate::minijuegos::folder::Folder;
use crate::minijuegos::trivial::Quiz;

/// Each row with this many cells after its label, and whether it is right.
fn rows(cells: usize) -> Vec<(Vec<String>, bool)> {
    let own =
        Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/integration/minijuegos/answers.tsv");
    let list = fs::read_to_string(env::var_os("ANSWERS").map_or(own, PathBuf::from)).unwrap();
    let row = |line: &str| {
        let mut cells = Vec::from_iter(line.split('\t').map(|cell| cell.trim().to_owned()));
        let label = cells.remove(0);
        let is_sound = ["+", "-"].contains(&&*label) && (1..=2).contains(&cells.len());
        assert!(is_sound && !cells.contains(&String::new()), "{line:?}");
        (cells, label == "+")
    };
    let rows = list.lines().filter(|line| !line.is_empty()).map(row);
    rows.filter(|(row, _)| row.len() == cells).collect()
}

fn report(misjudged: &[String], total: usize) {
    println!("{} of {total} misjudged", misjudged.len());
    assert!(misjudged.is_empty(), "\n{}\n", misjudged.join("\n"));
}

#[test]
fn trivial_judges_each_answer_as_a_host_would() {
    let quiz = Quiz::new();
    let with_question = |(row, right): (Vec<String>, bool)| {
        let cards = quiz.cards().filter(|card| card.0.contains(&row[0]));
        match Vec::from_iter(cards)[..] {
            [(question, _)] => (question, row[1].clone(), right),
            _ => panic!("not one question holds {:?}", row[0]),
        }
    };
    let mut pending = Vec::from_iter(rows(2).into_iter().map(with_question));
    let (total, mut misjudged) = (pending.len(), Vec::new());
    let folder = Folder::with(&[]);
    let mut bot = Bot::with(&folder, 1, &["--no-save"]);
    bot.enter("3");
    // It plays on until each question has come up, answering all others rightly.
    while !pending.is_empty() {
        let asked = bot.screen.lines().rev().nth(1).unwrap_or_default();
        if let Some(at) = pending.iter().position(|row| row.0 == asked) {
            let (question, answer, right) = pending.swap_remove(at);
            bot.answer(&answer.split_whitespace().collect::<Vec<_>>().join(" "));
            if bot.screen.contains("Has acertado") != right {
                let verdict = if right { "refused" } else { "taken" };
                misjudged.push(format!("{verdict}: {question} {answer}"));
            }
        } else if let Some((_, forms)) = quiz.cards().find(|card| card.0 == asked) {
            bot.answer(forms.split('|').next().unwrap());
        } else {
            bot.answer(if bot.round_is_over() { "0" } else { "si" });
        }
    }
    report(&misjudged, total);
}

/// The first seed that deals every letter of `animal`, and the twelve requests that it takes.
fn deal_for(animal: &str) -> (u64, String) {
    let plain = |c| "ÁÉÍÓÚÜÑ".chars().zip("AEIOUUN".chars()).find(|p| p.0 == c);
    let letters = animal.to_uppercase().replace([' ', '-'], "");
    let letters = BTreeSet::from_iter(letters.chars().map(|c| plain(c).map_or(c, |p| p.1)));
    let is_playable = letters.len() <= 12 && letters.iter().all(char::is_ascii_uppercase);
    assert!(is_playable, "no deal spells {animal}");
    let needed = letters.iter().filter(|&&c| !"AEIOU".contains(c)).count();
    let consonants = needed.max(7);
    let deals_them = |seed: &u64| {
        let (mut chance, mut missing) = (Chance::from_seed(*seed), letters.len());
        for (all, count) in [
            ("BCDFGHJKLMNPQRSTVWXYZ", consonants),
            ("AEIOU", 12 - consonants),
        ] {
            let mut bag = Bag::new(all.chars());
            missing -= (0..count)
                .filter(|_| letters.contains(&bag.draw(&mut chance)))
                .count();
        }
        missing == 0
    };
    let requests = "C ".repeat(consonants) + &"V ".repeat(12 - consonants);
    ((0..).find(deals_them).unwrap(), requests)
}

/// What the program says to `animal`, on a deal that spells it.
fn letras(folder: &Folder, animal: &str) -> String {
    let (seed, requests) = deal_for(animal);
    let mut bot = Bot::with(folder, seed, &["--no-save"]);
    bot.enter("1");
    bot.answer("L");
    requests
        .split_whitespace()
        .for_each(|kind| bot.answer(kind));
    bot.answer(animal);
    assert!(!bot.screen.contains("no te ha salido"), "{animal}");
    bot.screen.clone()
}

#[test]
fn letras_judges_each_animal_as_a_host_would() {
    let (folder, rows) = (Folder::with(&[]), rows(1));
    let odd = rows.iter();
    let odd = odd.filter(|(row, right)| letras(&folder, &row[0]).contains("Muy bien") != *right);
    report(
        &Vec::from_iter(odd.map(|(row, _)| row[0].clone())),
        rows.len(),
    );
}

#[test]
fn a_plural_of_a_folders_own_list_scores_as_its_singular() {
    let folder = Folder::with(&[("animales.txt", "GATO\nLEÓN\nPEZ\nOSO PANDA\nOSOS\n")]);
    for (plural, score) in [
        ("gatos", 20),
        ("leones", 20),
        ("peces", 10),
        ("osos panda", 100),
    ] {
        let screen = letras(&folder, plural);
        assert!(
            screen.contains(&format!("Puntuación: {score}\n")),
            "{screen}"
        );
    }
    assert!(letras(&folder, "cuy").contains("no está en la lista"));
}
