//! A model of Hundir la flota.

use std::collections::BTreeSet;

use crate::minijuegos::bot::{Bot, Whim, after};
use crate::minijuegos::folder::Folder;

/// A cell, and what a shot at it was said to do.
type Shot = (String, String);
type Ship = Vec<String>;

fn cell(row: usize, column: usize) -> String {
    format!("{}{}", &"ABCDEF"[row..=row], column + 1)
}

fn cells() -> Vec<String> {
    (0..36).map(|at| cell(at / 6, at % 6)).collect()
}

fn berths(length: usize) -> Vec<Ship> {
    let starts = (0..6).flat_map(|lane| (0..=6 - length).map(move |start| (lane, start)));
    let both_ways = |(lane, start): (usize, usize)| {
        let across = (start..start + length).map(|at| cell(lane, at));
        let down = (start..start + length).map(|at| cell(at, lane));
        [across.collect(), down.collect()]
    };
    starts.flat_map(both_ways).collect()
}

/// Whether `ship` can be among those that took these shots.
fn explains(ship: &Ship, shots: &[Shot]) -> bool {
    let hits = shots.iter().filter(|(cell, _)| ship.contains(cell));
    (1..)
        .zip(hits)
        .all(|(count, (_, said))| match count == ship.len() {
            true => said == "hundido",
            false => said == "tocado",
        })
}

/// Whether `fleet`, with more ships of these `lengths`, can be the one that took these shots.
fn has_legal_fleet(fleet: &[Ship], lengths: &[usize], shots: &[Shot]) -> bool {
    let is_taken = |cell: &String| fleet.iter().any(|ship| ship.contains(cell));
    let Some((&length, shorter)) = lengths.split_first() else {
        let is_fair = |(cell, said): &Shot| is_taken(cell) || said == "agua";
        return fleet.iter().all(|ship| explains(ship, shots)) && shots.iter().all(is_fair);
    };
    let fits = |ship: &Ship| !ship.iter().any(is_taken) && explains(ship, shots);
    let mut ships = berths(length).into_iter().filter(fits);
    ships.any(|ship| has_legal_fleet(&[fleet, &[ship]].concat(), shorter, shots))
}

fn shot(rest: &str) -> Shot {
    let (cell, said) = rest.split_once(": ").unwrap();
    (cell.into(), said.split(' ').next().unwrap().into())
}

fn sunk(shots: &[Shot]) -> usize {
    shots.iter().filter(|(_, said)| said == "hundido").count()
}

/// Places some ships, with their ends in either order, and leaves the others to chance.
fn place(bot: &mut Bot, whim: &mut Whim) -> Vec<Ship> {
    let by_hand = whim.below(5);
    let mut fleet: Vec<Ship> = Vec::new();
    while fleet.len() < by_hand {
        let mut ship = whim.pick(&berths(5 - fleet.len()));
        if whim.below(2) == 0 {
            ship.reverse();
        }
        bot.answer(&ship[0]);
        bot.answer(&ship[ship.len() - 1].to_lowercase());
        match fleet.iter().flatten().any(|cell| ship.contains(cell)) {
            true => assert!(bot.screen.contains("choca")),
            false => fleet.push(ship),
        }
    }
    if by_hand < 4 {
        bot.answer("azar");
    }
    fleet
}

/// Plays a round, firing in the order of `plan`. Gives its score and the machine's shots.
fn battle(bot: &mut Bot, whim: &mut Whim, plan: &[String]) -> (u64, Vec<Shot>) {
    let fleet = place(bot, whim);
    let (mut mine, mut theirs) = (Vec::new(), Vec::new());
    for cell in plan {
        bot.answer(cell);
        let (at, said) = shot(bot.line("Disparas a "));
        let replies = after(&bot.screen, "El rival dispara a ");
        let replies: Vec<_> = replies.into_iter().map(shot).collect();
        assert_eq!((&at, replies.is_empty()), (cell, said != "agua"));
        mine.push((at, said));
        theirs.extend(replies.clone());
        if let Some(((_, last), earlier)) = replies.split_last() {
            assert!(earlier.iter().all(|(_, said)| said != "agua"));
            assert!(last == "agua" || sunk(&theirs) == 4);
        }
        assert_eq!(bot.round_is_over(), sunk(&mine) == 4 || sunk(&theirs) == 4);
        if bot.round_is_over() {
            break;
        }
        bot.answer(cell);
        assert!(after(&bot.screen, "Disparas a ").is_empty());
    }
    let distinct = BTreeSet::from_iter(theirs.iter().map(|(cell, _)| cell));
    assert_eq!(distinct.len(), theirs.len());
    assert!(has_legal_fleet(&[], &[5, 4, 3, 2], &mine), "{mine:?}");
    assert!(has_legal_fleet(
        &fleet,
        &[5, 4, 3, 2][fleet.len()..],
        &theirs
    ));
    let score = match mine.len() {
        _ if sunk(&mine) < 4 => 0,
        shots if shots < 20 => 100,
        shots if shots < 25 => 80,
        _ => 60,
    };
    bot.collect(score);
    (score, theirs)
}

/// Plays a round at random, and gives its score.
pub fn play(bot: &mut Bot, whim: &mut Whim) -> u64 {
    let mut cells = cells();
    let plan: Vec<_> = (0..36).map(|_| whim.take(&mut cells)).collect();
    battle(bot, whim, &plan).0
}

fn start(folder: &Folder, seed: u64) -> Bot {
    let mut bot = Bot::new(folder, seed);
    bot.enter("2");
    bot
}

#[test]
fn every_fleet_is_legal_and_every_turn_and_score_is_the_models() {
    let folder = Folder::with(&[]);
    let (mut bot, mut whim) = (start(&folder, 1), Whim::new(1));
    let mut scores = BTreeSet::new();
    for _ in 0..40 {
        scores.insert(play(&mut bot, &mut whim));
        bot.answer("0");
    }
    assert!(scores.is_superset(&[0, 60].into()), "{scores:?}");
}

#[test]
fn the_last_board_shows_the_rival_fleet_and_each_miss_counts() {
    let folder = Folder::with(&[]);
    let mut scout = start(&folder, 2);
    play(&mut scout, &mut Whim::new(2));
    let rows = scout
        .screen
        .lines()
        .filter(|l| l.matches(' ').count() == 22);
    let marks = rows.flat_map(|row| row.split_whitespace().skip(8));
    let marks: Vec<_> = marks.filter(|mark| mark.parse::<u8>().is_err()).collect();
    let (water, ships): (Vec<_>, Vec<_>) =
        (cells().into_iter().zip(marks)).partition(|(_, mark)| [".", "~"].contains(mark));
    assert_eq!((water.len(), ships.len()), (22, 14));

    for (misses, score) in [(0, 100), (5, 100), (6, 80), (10, 80), (11, 60)] {
        let plan = water[..misses].iter().chain(&ships);
        let plan: Vec<_> = plan.map(|(cell, _)| cell.clone()).collect();
        let played = battle(&mut start(&folder, 2), &mut Whim::new(2), &plan);
        assert_eq!(played.0, score);
    }
}

#[test]
fn the_machine_fires_the_same_wherever_the_players_ships_are() {
    let folder = Folder::with(&[]);
    let aims = |placing| {
        let (_, shots) = battle(&mut start(&folder, 3), &mut Whim::new(placing), &cells());
        Vec::from_iter(shots.into_iter().take(14).map(|(cell, _)| cell))
    };
    assert!((1..5).all(|placing| aims(placing) == aims(0)));
}

#[test]
fn the_expert_plays_by_the_rules_and_is_told_nothing_but_what_its_shots_did() {
    let folder = Folder::with(&[]);
    let shots = |placing| {
        let mut bot = Bot::with(&folder, 3, &["--rival", "experto"]);
        bot.enter("2");
        battle(&mut bot, &mut Whim::new(placing), &cells()).1
    };
    let games = Vec::from_iter((0..8).map(shots));
    for (one, other) in games.iter().zip(&games[1..]) {
        let first_difference = one.iter().zip(other).find(|(a, b)| a != b).unwrap();
        assert_eq!(first_difference.0.0, first_difference.1.0);
    }
    assert!(games.iter().filter(|shots| sunk(shots) == 4).count() >= 6);
}
