//! Everything that is said to the administrator.

use crate::console::Question;
use crate::console::text::inert;
use crate::minijuegos::letras::rules::{LETTERS, Unplayable};
use crate::minijuegos::store::{Animals, List};
use crate::minijuegos::text::{line, word};

const LINE_WIDTH: usize = 78;

pub const TITLE: &str = "Administración";
pub const MENU: &str = "  1. Tienda
  2. Animales
  3. Salir
";
pub const PRIZES: &str = "Premios de la tienda";
pub const ANIMALS: &str = "Animales válidos";

pub const OPTION: Question = word("Elige una opción (1-3): ", "a menu option (1 to 3)");
pub const ACTION: Question = word(
    "\nPara volver sin cambios, escribe añadir y después fin.\n¿Quieres añadir, quitar o reemplazar?: ",
    "an action (añadir, quitar or reemplazar)",
);
pub const REALLY_REPLACE: Question = word(
    "Se borrará toda la lista actual. ¿Seguro? (sí/no): ",
    "whether to replace the list (si or no)",
);
pub const PRIZE: Question = line("Premio (fin para terminar): ", "a prize, or fin to save");
pub const PRICE: Question = word("Precio en tickets: ", "the prize's price");
pub const ANIMAL: Question = line("Animal (fin para terminar): ", "an animal, or fin to save");

pub const NOT_AN_ACTION: &str = "Escribe añadir, quitar o reemplazar.\n";
pub const NOT_A_PRICE: &str = "El precio debe ser un número entero mayor que 0, sin puntos.\n";
pub const NOT_LISTED: &str = "Ese nombre no está en la lista.\n";
pub const KEPT: &str = "La lista se queda como estaba.\n";
pub const DONE: &str = "Hecho: la lista está al día.\n";

pub fn unplayable(fault: Unplayable) -> String {
    match fault {
        Unplayable::NeverDealt(sign) => format!(
            "«{}» nunca sale en el juego. Escribe un solo animal, con letras de la A a la Z.\n",
            inert(&sign.to_string())
        ),
        Unplayable::TooShort => "Un animal necesita al menos 2 letras para puntuar.\n".to_owned(),
        Unplayable::TooManyLetters => {
            format!("Un animal con más de {LETTERS} letras distintas no se puede formar.\n")
        }
    }
}

/// The animals, as many to a line as fit.
pub fn animals(animals: &List<Animals>) -> String {
    let mut lines: Vec<String> = Vec::new();
    for name in animals.entries().map(|entry| entry.name.as_str()) {
        match lines.last_mut() {
            Some(line) if line.chars().chain(name.chars()).count() + 2 <= LINE_WIDTH => {
                line.extend([", ", name]);
            }
            _ => lines.push(format!("  {name}")),
        }
    }
    match lines.is_empty() {
        true => "  No hay ningún animal.\n".to_owned(),
        false => lines.join(",\n") + "\n",
    }
}
