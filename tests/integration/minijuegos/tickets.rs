//! Tickets earned minus tickets spent is the balance, on the screen and on the disk.

use proptest::prelude::*;

use crate::minijuegos::bot::{Bot, Whim, after};
use crate::minijuegos::folder::Folder;
use crate::minijuegos::trivial::Quiz;
use crate::minijuegos::{cifras, flota, letras};
use crate::support::suite::cases;
use crate::support::{fixtures, seeded};

const PRIZES: &str = "CHICLE;5\nCUBO MÁGICO;60\nBICI;250\n";

/// Tries to buy something, and gives what was spent.
fn shop(bot: &mut Bot, whim: &mut Whim) -> u64 {
    let (prize, price) = whim.pick(&[("chicle", 5), ("Cubo magico", 60), ("BICI", 250)]);
    let is_sure = whim.below(4) > 0;
    let can_pay = bot.balance >= price;
    bot.answer("4");
    bot.answer(prize);
    if can_pay {
        bot.answer(if is_sure { "si" } else { "no" });
    }
    let spent = if can_pay && is_sure { price } else { 0 };
    bot.expect_balance(bot.balance - spent);
    bot.answer("fin");
    spent
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    #[ignore = "slow"]
    fn the_balance_is_what_was_earned_minus_what_was_spent(seeds: [u64; 2]) {
        let folder = Folder::with(&[("animales.txt", letras::ANIMALS), ("tienda.txt", PRIZES)]);
        let (mut earned, mut spent) = (0, 0);
        for seed in seeds {
            let (mut bot, mut whim) = (Bot::new(&folder, seed), Whim::new(seed));
            let mut quiz = Quiz::new();
            prop_assert_eq!(bot.balance, earned - spent);
            for _ in 0..6 {
                let option = whim.pick(&["1", "2", "3"]);
                bot.enter(option);
                earned += match (option, whim.below(2)) {
                    ("1", 0) => cifras::play(&mut bot, &mut whim),
                    ("1", _) => letras::play(&mut bot, &mut whim),
                    ("2", _) => flota::play(&mut bot, &mut whim),
                    _ => quiz.play(&mut bot, &mut whim),
                };
                prop_assert_eq!(folder.read("usuarios.txt"), format!("ANA;{}\n", earned - spent));
                bot.answer("-1");
                spent += shop(&mut bot, &mut whim);
                prop_assert_eq!(folder.read("usuarios.txt"), format!("ANA;{}\n", earned - spent));
            }
        }
    }
}

/// A golden is recorded from the program; the score in its name is not.
#[test]
fn a_golden_has_the_score_that_its_name_claims() {
    let mut claims = 0;
    for case in cases(&fixtures().join("minijuegos")) {
        let name = case.0.file_name().unwrap().to_str().unwrap();
        if let Some((_, score)) = name.rsplit_once("-scores-") {
            assert_eq!(after(&case.text(".out"), "Puntuación: "), [score], "{name}");
            claims += 1;
        }
    }
    assert!(claims >= 40);
}
