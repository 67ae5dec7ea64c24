//! Draws the boards, and the flight of a shot.

use super::fleet::{Fleet, Ship};
use super::grid::{Cell, SIDE, row_letter};
use super::rules::{Battle, Impact, Sea, Side};
use super::text;
use crate::console::{Colour, Effects};

const COLUMNS: &str = "    1 2 3 4 5 6";
const GAP: &str = "      ";
/// How many places a shot crosses.
const FLIGHT: usize = 8;

/// The player's board, while the ships are being placed.
pub fn harbour(fleet: &Fleet, effects: Effects) -> String {
    let sea = Sea::new(fleet.clone());
    let lines = lines(text::YOUR_FLEET, &sea, true, effects);
    lines.fold("\n".to_owned(), |all, line| all + line.trim_end() + "\n")
}

/// Both boards, side by side. The machine's ships show once the battle is over.
pub fn both(battle: &Battle, effects: Effects) -> String {
    let is_over = battle.winner().is_some();
    let left = lines(text::YOUR_FLEET, &battle.player, true, effects);
    let right = lines(text::RIVAL_FLEET, &battle.machine, is_over, effects);
    let joined = left.zip(right).map(|(a, b)| a + GAP + b.trim_end() + "\n");
    format!("\n{}{}", joined.collect::<String>(), text::LEGEND)
}

/// The frames of a shot, which flies from the board of `side` towards the other.
pub fn flight(side: Side, impact: Impact, effects: Effects) -> impl Iterator<Item = String> {
    let frame = move |step: usize, sign: &str| {
        let (behind, ahead) = (" - ".repeat(step), "   ".repeat(FLIGHT - step));
        match side {
            Side::Player => format!("    {behind}{sign}{ahead}"),
            Side::Machine => format!("    {ahead}{sign}{behind}"),
        }
    };
    let landing = match impact {
        Impact::Water => effects.paint(Colour::Blue, text::SPLASH),
        Impact::Hit | Impact::Sunk(_) => effects.paint(Colour::Red, text::BANG),
    };
    let flying = (0..FLIGHT).map(move |step| frame(step, " o "));
    flying.chain([frame(FLIGHT, &landing)])
}

/// One board, in lines of equal width.
fn lines(title: &str, sea: &Sea, ships: bool, effects: Effects) -> impl Iterator<Item = String> {
    let row = move |row| {
        let marks = Cell::in_row(row).map(|cell| mark(sea, cell, ships, effects));
        let marks: Vec<_> = marks.collect();
        format!("  {} {}", row_letter(row), marks.join(" "))
    };
    let title = format!("    {title:0$}", COLUMNS.trim_start().len());
    let top = [title, COLUMNS.to_owned()];
    top.into_iter().chain((0..SIDE).map(row))
}

fn mark(sea: &Sea, cell: Cell, ships: bool, effects: Effects) -> String {
    match (sea.damage_at(cell), sea.ship_at(cell).filter(|_| ships)) {
        (Some(Impact::Water), _) => effects.paint(Colour::Blue, "~"),
        (Some(Impact::Hit), _) => effects.paint(Colour::Yellow, "X"),
        (Some(Impact::Sunk(_)), _) => effects.paint(Colour::Red, "#"),
        (None, Some(ship)) => effects.paint(Colour::Green, &initial(ship)),
        (None, None) => ".".to_owned(),
    }
}

fn initial(ship: Ship) -> String {
    text::ship_name(ship)[..1].to_uppercase()
}
