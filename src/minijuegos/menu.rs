//! The way in, the player's menu, and what comes before and after every round.

use anyhow::Result;

use super::account::Account;
use super::store::{Animals, DataFile, Name, Store};
use super::{Tickets, admin, cifras, flota, letras, talk, text, tienda, trivial};
use crate::chance::Chance;
use crate::console::{Colour, Stage};

#[derive(Clone, Copy)]
enum Role {
    Player,
    Administrator,
}

#[derive(Clone, Copy)]
enum Choice {
    Play(Game),
    Shop,
    Leave,
}

#[derive(Clone, Copy)]
enum Game {
    CifrasYLetras,
    Flota,
    Trivial,
}

const ROLES: [(&str, Role); 2] = [
    ("JUGADOR", Role::Player),
    ("ADMINISTRADOR", Role::Administrator),
];

const MENU: [Choice; 5] = [
    Choice::Play(Game::CifrasYLetras),
    Choice::Play(Game::Flota),
    Choice::Play(Game::Trivial),
    Choice::Shop,
    Choice::Leave,
];

/// Holds the whole dialogue, from the logo to the goodbye.
pub fn welcome(stage: &mut Stage, store: Store, chance: Chance) -> Result<()> {
    stage.decorate(Colour::Yellow, text::LOGO)?;
    stage.typewrite(text::WELCOME)?;
    match talk::keyword(stage, text::ROLE, &ROLES, text::NOT_A_ROLE)? {
        Role::Player => serve_player(stage, store, chance)?,
        Role::Administrator => admin::dialogue::serve(stage, store)?,
    }
    stage.typewrite(text::GOODBYE)
}

fn serve_player(stage: &mut Stage, mut store: Store, chance: Chance) -> Result<()> {
    let name = talk::until_valid(stage, text::NAME, |answer| {
        Name::parse(answer).map_err(text::bad_name)
    })?;
    let greeting = text::greeting(&name);
    let mut account = Account::open(name, store.players)?;
    stage.say(&greeting)?;
    talk::tell_balance(stage, &mut account)?;

    let mut games = Games {
        chance,
        animals: store.animals,
        questions: trivial::bank::Bank::new(),
    };
    loop {
        talk::heading(stage, text::MENU_TITLE)?;
        stage.say(text::MENU)?;
        match talk::option(stage, text::OPTION, &MENU)? {
            Choice::Play(game) => games.play(stage, game, &mut account)?,
            Choice::Shop => tienda::dialogue::visit(stage, &mut store.prizes, &mut account)?,
            Choice::Leave => return Ok(()),
        }
    }
}

/// What the games keep from one round to the next.
struct Games {
    chance: Chance,
    animals: DataFile<Animals>,
    questions: trivial::bank::Bank,
}

impl Games {
    fn play(&mut self, stage: &mut Stage, game: Game, account: &mut Account) -> Result<()> {
        introduce(stage, game)?;
        loop {
            let points = self.round(stage, game)?;
            account.earn(points)?;
            stage.say(&text::score(points))?;
            talk::tell_balance(stage, account)?;
            let number = |answer: &str| answer.parse::<i64>().or(Err(text::NOT_A_NUMBER));
            if talk::until_valid(stage, text::AGAIN, number)? != 0 {
                return Ok(());
            }
        }
    }

    fn round(&mut self, stage: &mut Stage, game: Game) -> Result<Tickets> {
        let chance = &mut self.chance;
        match game {
            Game::CifrasYLetras if prefers_cifras(stage)? => cifras::dialogue::round(stage, chance),
            Game::CifrasYLetras => letras::dialogue::round(stage, chance, self.animals.current()?),
            Game::Flota => flota::dialogue::round(stage, chance),
            Game::Trivial => trivial::dialogue::round(stage, chance, &mut self.questions),
        }
    }
}

fn introduce(stage: &mut Stage, game: Game) -> Result<()> {
    let (title, instructions): (_, &[_]) = match game {
        Game::CifrasYLetras => (
            text::CIFRAS_Y_LETRAS,
            &[cifras::text::INSTRUCTIONS, letras::text::INSTRUCTIONS],
        ),
        Game::Flota => (flota::text::TITLE, &[flota::text::INSTRUCTIONS]),
        Game::Trivial => (trivial::text::TITLE, &[trivial::text::INSTRUCTIONS]),
    };
    talk::heading(stage, title)?;
    if talk::yes_or_no(stage, text::INSTRUCTIONS)? {
        stage.say(&instructions.concat())?;
    }
    Ok(())
}

fn prefers_cifras(stage: &mut Stage) -> Result<bool> {
    let choices = [("C", true), ("L", false)];
    talk::keyword(stage, text::C_OR_L, &choices, text::NOT_C_OR_L)
}
