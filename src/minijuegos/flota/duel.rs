//! The expert against a bot that shares none of its code.

use std::time::{Duration, Instant};

use super::{Battle, Cell, Chance, Fleet, Impact, Machine, Rival, Sea, Side};

const STEPS: [(i8, i8); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

/// Prolongs a line of hits; or else tries beside a hit; or else hunts on a chequerboard.
fn bot_aim(sea: &Sea, chance: &mut Chance) -> Cell {
    let cell = |(row, column): (i8, i8)| Cell::new(row as u8, column as u8);
    let is_hit = |at| cell(at).and_then(|cell| sea.damage_at(cell)) == Some(Impact::Hit);
    let promise = |(row, column): (i8, i8)| {
        let run = |(down, right): (i8, i8)| {
            let hits = (1..=2).take_while(|far| is_hit((row + far * down, column + far * right)));
            hits.count()
        };
        match STEPS.map(run).into_iter().max().unwrap() {
            0 => usize::from((row + column) % 2 == 0),
            hits => 1 + hits,
        }
    };
    let mut open = Vec::from_iter((0..36).map(|at| (at / 6, at % 6)));
    open.retain(|&at| sea.damage_at(cell(at).unwrap()).is_none());
    let best = open.iter().copied().map(promise).max().unwrap();
    open.retain(|&at| promise(at) == best);
    cell(*chance.pick(&open)).unwrap()
}

/// How many of that many games the machine wins, shooting first in half; and its slowest shot.
fn duel(rival: Rival, games: u64) -> (u64, Duration) {
    let (mut wins, mut slowest) = (0, Duration::ZERO);
    for seed in 0..games {
        let chance = &mut Chance::from_seed(seed);
        let machine = Machine::draw(chance, rival);
        let mut battle = Battle::new(Fleet::default().completed(chance), machine);
        battle.turn = [Side::Player, Side::Machine][seed as usize % 2];
        while battle.winner().is_none() {
            let cell = match battle.turn {
                Side::Player => bot_aim(&battle.machine, chance),
                Side::Machine => {
                    let start = Instant::now();
                    let cell = battle.machine_aim();
                    slowest = slowest.max(start.elapsed());
                    cell
                }
            };
            battle.fire(cell);
        }
        wins += u64::from(battle.winner() == Some(Side::Machine));
    }
    (wins, slowest)
}

#[test]
fn the_bot_beats_the_random_rival_and_the_expert_beats_the_bot() {
    assert!(duel(Rival::Azar, 100).0 <= 5);
    assert!(duel(Rival::Experto, 20).0 > 10);
}

#[test]
#[ignore = "slow"]
fn the_expert_wins_68_percent_of_its_games() {
    let (wins, slowest) = duel(Rival::Experto, 1000);
    println!("{wins} wins of 1,000; the slowest shot took {slowest:?}");
    assert!(wins >= 680, "{wins}");
}
