//! How fast Cifras deals, and how a run grows with its data files: each as a ratio, beside its target.

mod measure;

// The modules are the program's own, and the benchmark uses only a part of each.
#[allow(unused)]
#[path = "../../src/chance.rs"]
mod chance;
#[allow(unused)]
#[path = "../../src/minijuegos/cifras/rules.rs"]
mod rules;
#[path = "../../src/minijuegos/cifras/solver.rs"]
mod solver;
#[allow(unused)]
#[path = "../../src/minijuegos/cifras/step.rs"]
mod step;

use std::fs;
use std::hint::black_box;

use assert_cmd::Command;

use chance::Chance;
use measure::{TEN_TIMES, Target, dist, race, report};
use rules::Deal;

const DEALS: usize = 500;
const REPEATS: usize = 21;

fn main() {
    dealing();
    growth();
}

fn deals() -> Vec<Deal> {
    let mut chance = Chance::from_seed(black_box(1));
    (0..DEALS).map(|_| Deal::draw(&mut chance)).collect()
}

fn dealing() {
    let dealt = deals();
    let mut search_naively = || {
        for deal in &dealt {
            let mut fewest = usize::MAX;
            naive(&mut black_box(deal.numbers), deal.target, 1, &mut fewest);
            assert_eq!(fewest, deal.solution.len());
        }
    };
    let [ours, peer] = race(
        REPEATS,
        [&mut || drop(black_box(deals())), &mut search_naively],
    );
    report(
        "dealing Cifras: naive search / ours",
        peer,
        ours,
        Target::AtLeast(20.0),
    );
}

/// Tries every operation on every pair, recursively, but never deeper than its best so far.
fn naive(numbers: &mut [u32], target: u32, depth: usize, fewest: &mut usize) {
    let last = numbers.len() - 1;
    for (i, j) in (1..=last).flat_map(|j| (0..j).map(move |i| (i, j))) {
        let kept = (numbers[i], numbers[j]);
        let (a, b) = (kept.0.max(kept.1), kept.0.min(kept.1));
        for result in [a + b, a - b, a * b, if a % b == 0 { a / b } else { 0 }] {
            if result == target {
                *fewest = depth.min(*fewest);
            } else if result > 0 && depth + 1 < *fewest {
                numbers[j] = numbers[last];
                numbers[i] = result;
                naive(&mut numbers[..last], target, depth + 1, fewest);
                (numbers[i], numbers[j]) = kept;
            }
        }
    }
}

fn growth() {
    let [small, large] = race(REPEATS, [&mut run_with(10_000), &mut run_with(100_000)]);
    report(
        "100,000 players and animals / 10,000",
        large,
        small,
        TEN_TIMES,
    );
}

/// A run that loads that many players and animals, plays Letras and saves a purchase.
fn run_with(count: u32) -> impl FnMut() {
    let folder = tempfile::tempdir().unwrap();
    let word = |number: u32| -> String {
        let letter = |place| char::from(b'A' + (number / 26_u32.pow(place) % 26) as u8);
        (0..5).map(letter).collect()
    };
    let write = |file, line: &dyn Fn(String) -> String| {
        let lines: String = (0..count).map(word).map(line).collect();
        fs::write(folder.path().join(file), lines).unwrap();
    };
    write("usuarios.txt", &|word| format!("{word} PEÑA;1000000\n"));
    write("animales.txt", &|word| format!("PEZ {word}\n"));
    let script = "jugador AAAAA PEÑA\n1 no L C C C C C C C V V V V V W\n1 4 llavero\nsi fin\n5\n";
    move || {
        let mut game = Command::new(dist("minijuegos"));
        game.args(["--seed", "1", "--data"]).arg(folder.path());
        game.write_stdin(script).assert().success();
    }
}
