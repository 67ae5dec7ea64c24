//! What the arcade says outside any one game.

use super::Tickets;
use super::store::{Name, NameFault};
use crate::console::{Question, Shape};

/// A question whose answer is one word.
pub const fn word<'a>(prompt: &'a str, awaited: &'static str) -> Question<'a> {
    Question {
        prompt,
        shape: Shape::Word,
        awaited,
    }
}

/// A question whose answer may have spaces.
pub const fn line<'a>(prompt: &'a str, awaited: &'static str) -> Question<'a> {
    Question {
        shape: Shape::Line,
        ..word(prompt, awaited)
    }
}

/// A question that the Enter key answers.
pub const fn enter<'a>(prompt: &'a str, awaited: &'static str) -> Question<'a> {
    Question {
        shape: Shape::NewLine,
        ..word(prompt, awaited)
    }
}

pub const LOGO: &str = "
  █▄ ▄█ █ █▄  █ █    █ █  █ █▀▀▀ ▄▀▀▀  ▄▀▀▄ ▄▀▀▀
  █ ▀ █ █ █ ▀▄█ █ ▄  █ █  █ █▀▀  █  ▀█ █  █  ▀▀▄
  ▀   ▀ ▀ ▀   ▀ ▀  ▀▀   ▀▀  ▀▀▀▀  ▀▀▀   ▀▀  ▀▀▀

";
pub const WELCOME: &str = "¡Te damos la bienvenida a Minijuegos!\n";
pub const GOODBYE: &str = "\n¡Hasta la próxima!\n";

pub const ROLE: Question = word(
    "¿Eres jugador o administrador?: ",
    "the role (jugador or administrador)",
);
pub const NOT_A_ROLE: &str = "Escribe jugador o administrador.\n";
pub const NAME: Question = line("¿Cómo te llamas?: ", "the player's name");

pub const MENU_TITLE: &str = "Menú principal";
pub const MENU: &str = "  1. Cifras y Letras
  2. Hundir la flota
  3. Trivial
  4. Tienda
  5. Salir
";
pub const OPTION: Question = word("Elige una opción (1-5): ", "a menu option (1 to 5)");

pub const CIFRAS_Y_LETRAS: &str = "Cifras y Letras";
pub const C_OR_L: Question = word("\n¿Cifras (C) o letras (L)?: ", "C or L (cifras or letras)");
pub const NOT_C_OR_L: &str = "Escribe C para jugar a cifras o L para jugar a letras.\n";

pub const INSTRUCTIONS: Question = word(
    "¿Quieres leer las instrucciones? (sí/no): ",
    "whether to show the instructions (si or no)",
);
pub const AGAIN: Question = word(
    "\nEscribe 0 para jugar otra vez u otro número para volver al menú: ",
    "whether to play again (0) or return to the menu (another number)",
);

pub const NOT_A_NUMBER: &str = "Escribe un número entero.\n";
pub const NOT_YES_OR_NO: &str = "Responde sí o no.\n";
pub const TOO_LATE: &str = "Se acabó el tiempo: esta ronda no puntúa.\n";

pub fn not_an_option(options: usize) -> String {
    format!("Escribe un número del 1 al {options}.\n")
}

pub fn bad_name(fault: NameFault) -> &'static str {
    match fault {
        NameFault::Empty => "El nombre no puede estar vacío.\n",
        NameFault::TooLong => "El nombre no puede pasar de 100 caracteres.\n",
        NameFault::Semicolon => "El nombre no puede llevar punto y coma.\n",
        NameFault::Control => "El nombre no puede llevar caracteres de control.\n",
        NameFault::Reserved => "Ese nombre está reservado. Elige otro.\n",
    }
}

pub fn heading(title: &str) -> String {
    format!("\n=== {title} ===\n")
}

pub fn greeting(name: &Name) -> String {
    format!("\n¡Hola, {name}!\n")
}

/// A fixed line.
pub fn balance(tickets: Tickets) -> String {
    format!("Tienes {tickets} tickets.\n")
}

/// A fixed line.
pub fn score(points: Tickets) -> String {
    format!("\nPuntuación: {points}\n")
}

/// `items` with a space between each two.
pub fn spaced(items: &[impl ToString]) -> String {
    let items: Vec<_> = items.iter().map(ToString::to_string).collect();
    items.join(" ")
}
