//! The order of questions and answers in a round of Trivial.

use anyhow::Result;

use super::bank::{Bank, Card, Category};
use super::rules::{QUESTIONS, Score, Verdict, judge, throw};
use super::text;
use crate::chance::Chance;
use crate::console::{Colour, Stage};
use crate::minijuegos::{Tickets, talk};

pub fn round(stage: &mut Stage, chance: &mut Chance, bank: &mut Bank) -> Result<Tickets> {
    stage.ask(text::START)?;
    let mut score = Score::default();
    for number in 1..=QUESTIONS {
        stage.say(&text::turn(number))?;
        stage.ask(text::THROW)?;
        let (face, category) = throw(chance);
        stage.animate(text::rolling(face))?;
        stage.say_in(Colour::Yellow, &text::thrown(face, category))?;
        score = score.after(category, pose(stage, bank.draw(category, chance))?);
        stage.say(&text::so_far(score))?;
    }
    if score.earns_expert_question() {
        stage.typewrite(text::EXPERT_OFFER)?;
        if talk::yes_or_no(stage, text::DARES)? {
            let card = bank.draw(Category::Experto, chance);
            stage.say_in(Colour::Yellow, &text::category(Category::Experto))?;
            score = score.after(Category::Experto, pose(stage, card)?);
        }
    }
    match score.is_win() {
        true => stage.say_in(Colour::Green, text::VICTORY)?,
        false => stage.say_in(Colour::Red, text::DEFEAT)?,
    }
    Ok(score.points())
}

fn pose(stage: &mut Stage, card: Card) -> Result<Verdict> {
    stage.typewrite(&text::question(card))?;
    stage.start_clock()?;
    let answer = stage.ask(text::ANSWER)?.to_owned();
    let verdict = judge(card, &answer, stage.elapsed());
    match verdict {
        Verdict::Right => stage.say_in(Colour::Green, text::RIGHT)?,
        Verdict::Wrong => stage.say_in(Colour::Red, text::WRONG)?,
        Verdict::Late => stage.say_in(Colour::Red, text::LATE)?,
    }
    stage.say(&text::solution(card))?;
    Ok(verdict)
}
