//! A model of Letras.

use std::collections::{BTreeSet, HashSet};

use crate::minijuegos::bot::{Bot, Whim};
use crate::minijuegos::folder::Folder;

/// Made-up animals of every length, which most deals can spell.
pub const ANIMALS: &str =
    "AE\nOUI\nAAAA\nEA EAE\nÁÉÍÓÚA\nAEIOUAE\nAEIOU AEI\nOOOOOOOOO\nGATO\nÑU\n";

fn spelling(animal: &str) -> Vec<char> {
    let plain = |c| "ÁÉÍÓÚÑ".chars().zip("AEIOUN".chars()).find(|p| p.0 == c);
    let letters = animal.chars().filter(|&c| c != ' ');
    letters.map(|c| plain(c).map_or(c, |p| p.1)).collect()
}

/// Plays a round at random on a folder with [`ANIMALS`], and gives its score.
pub fn play(bot: &mut Bot, whim: &mut Whim) -> u64 {
    bot.answer("L");
    let dealt = ask_for_letters(bot, whim);
    let can_spell = |animal: &&str| spelling(animal).iter().all(|c| dealt.contains(c));
    let seconds = whim.pick(&[0, 0, 0, 90, 91]);
    bot.wait(seconds);
    bot.answer(&dealt[0].to_string().repeat(30));
    assert!(bot.screen.contains("no está en la lista"));

    let animal = whim.pick(&Vec::from_iter(ANIMALS.lines()));
    bot.answer(&animal.to_lowercase());
    let score = if can_spell(&animal) {
        let by_length = [0, 0, 10, 10, 20, 40, 60, 80, 100, 100];
        by_length[spelling(animal).len()] * u64::from(seconds <= 90)
    } else {
        assert!(bot.screen.contains("no te ha salido"));
        bot.answer("w");
        0
    };
    bot.collect(score);
    let longest = ANIMALS.lines().filter(can_spell).map(|a| spelling(a).len());
    let best = longest.max().map(|length| format!("({length} letras)"));
    assert!(
        bot.screen
            .contains(best.as_deref().unwrap_or("ningún animal"))
    );
    score
}

fn ask_for_letters(bot: &mut Bot, whim: &mut Whim) -> Vec<char> {
    let odds = whim.below(5);
    let kinds: Vec<_> = (0..12).map(|_| whim.below(4) < odds).collect();
    for &is_vowel in &kinds {
        bot.answer(if is_vowel { "v" } else { "C" });
    }
    let letters = bot.line("Letras: ").split(' ');
    let dealt: Vec<char> = letters.map(|letter| letter.parse().unwrap()).collect();
    let is_vowel = |letter: &char| "AEIOU".contains(*letter);
    assert!(dealt.iter().all(char::is_ascii_uppercase));
    assert_eq!(Vec::from_iter(dealt.iter().map(is_vowel)), kinds);
    let (vowels, consonants): (Vec<_>, Vec<_>) = dealt.iter().copied().partition(is_vowel);
    for run in vowels.chunks(5).chain([&consonants[..]]) {
        assert_eq!(HashSet::<&char>::from_iter(run).len(), run.len());
    }
    dealt
}

#[test]
fn every_score_is_the_models() {
    let folder = Folder::with(&[("animales.txt", ANIMALS)]);
    let (mut bot, mut whim) = (Bot::new(&folder, 1), Whim::new(1));
    bot.enter("1");
    let mut scores = BTreeSet::new();
    for _ in 0..200 {
        scores.insert(play(&mut bot, &mut whim));
        bot.answer("0");
    }
    assert_eq!(scores, [0, 10, 20, 40, 60, 80, 100].into());
}
