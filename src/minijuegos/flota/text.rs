//! Everything that Hundir la flota says.

use super::fleet::{Misplaced, Ship};
use super::grid::Cell;
use super::rules::{Impact, Side};
use crate::console::Question;
use crate::minijuegos::text::word;

pub const TITLE: &str = "Hundir la flota";
pub const INSTRUCTIONS: &str = "
Hunde los cuatro barcos del rival antes de que él hunda los tuyos.
  - El tablero tiene filas de la A a la F y columnas del 1 al 6.
  - Los barcos son el portaviones (5 casillas), el destructor (4),
    el acorazado (3) y el submarino (2).
  - Coloca cada uno con sus dos extremos, en horizontal o en vertical: A1 A5.
    Pueden tocarse, pero no cruzarse. Si escribes azar, el resto se coloca solo.
  - Para disparar, escribe una casilla: C4. Quien acierta vuelve a disparar.
  - Ganar con menos de 20 disparos: 100 puntos. Con 20 a 24: 80. Con más: 60.
    Perder: 0.
";

pub const YOUR_FLEET: &str = "Tu flota";
pub const RIVAL_FLEET: &str = "Flota rival";
pub const LEGEND: &str = "    ~ agua   X tocado   # hundido\n";
pub const SPLASH: &str = "¡chof!";
pub const BANG: &str = "¡BUM!";

pub const FIRST_END: Question = word("Un extremo (o azar): ", "one end of a ship, or azar");
pub const SECOND_END: Question = word("El otro extremo: ", "the other end of a ship");
pub const SHOT: Question = word("Tu disparo: ", "a cell to shoot at");

pub const START: &str = "\nLas dos flotas están listas. ¡Empiezas tú!\n";
pub const NOT_A_CELL: &str = "Una casilla es una letra de la A a la F y un número del 1 al 6.\n";
pub const REPEATED: &str = "Ya has disparado a esa casilla. Elige otra.\n";
pub const DEFEAT: &str = "\nHas perdido: toda tu flota se ha ido a pique.\n";

pub fn ship_name(ship: Ship) -> &'static str {
    match ship {
        Ship::Portaviones => "portaviones",
        Ship::Destructor => "destructor",
        Ship::Acorazado => "acorazado",
        Ship::Submarino => "submarino",
    }
}

pub fn place(ship: Ship) -> String {
    let (name, length) = (ship_name(ship), ship.length());
    format!("Coloca el {name}, de {length} casillas.\n")
}

pub fn misplaced(ship: Ship, fault: Misplaced) -> String {
    let (name, length) = (ship_name(ship), ship.length());
    match fault {
        Misplaced::Diagonal => format!("El {name} debe ir en horizontal o en vertical.\n"),
        Misplaced::WrongLength(given) => {
            format!("El {name} ocupa {length} casillas, no {given}.\n")
        }
        Misplaced::Overlaps(other) => format!("Ahí choca con el {}.\n", ship_name(other)),
    }
}

/// A fixed line.
pub fn shot(side: Side, cell: Cell, impact: Impact) -> String {
    let who = match side {
        Side::Player => "Disparas",
        Side::Machine => "El rival dispara",
    };
    match impact {
        Impact::Water => format!("{who} a {cell}: agua\n"),
        Impact::Hit => format!("{who} a {cell}: tocado\n"),
        Impact::Sunk(ship) => format!("{who} a {cell}: hundido ({})\n", ship_name(ship)),
    }
}

pub fn victory(shots: u8) -> String {
    format!("\n¡Has ganado! Te han bastado {shots} disparos.\n")
}
