//! Everything that `treinta` says, as the assignment dictates it.
//!
//! The trailing space, the unaccented `Numero` and the capital `EL` are the assignment's.

use super::rules::{Game, Player};

pub const WRONG_NUMBER: &str = "Numero incorrecto\n";

fn number(player: Player) -> u8 {
    match player {
        Player::One => 1,
        Player::Two => 2,
    }
}

pub fn start(first: Player) -> String {
    format!("Empieza el juego el jugador {}\n", number(first))
}

pub fn prompt(player: Player) -> String {
    let player = number(player);
    format!("\nJugador {player} ingresa un número entre 1 y 3\n")
}

/// Both players' points, those of the one who has just moved first.
pub fn standings(game: &Game, mover: Player) -> String {
    let [one, two] = Player::BOTH.map(|player| game.points(player));
    match mover {
        Player::One => {
            format!("El Jugador 1 lleva {one} puntos \nEl Jugador 2 lleva {two} puntos\n")
        }
        Player::Two => {
            format!("El Jugador 2 lleva {two} puntos\nEl Jugador 1 lleva {one} puntos\n")
        }
    }
}

pub fn winner(player: Player, points: u8) -> String {
    match player {
        Player::One => format!("El ganador es el jugador 1 con {points} puntos\n"),
        Player::Two => format!("EL ganador es el jugador 2 con {points} puntos\n"),
    }
}
