//! Everything that the shop says.

use super::rules::Prize;
use crate::console::Question;
use crate::minijuegos::Tickets;
use crate::minijuegos::store::{List, Prizes};
use crate::minijuegos::text::line;

pub const TITLE: &str = "Tienda";
pub const PRIZE: Question = line(
    "\n¿Qué premio quieres? (fin para salir): ",
    "a prize, or fin",
);
pub const UNKNOWN: &str = "Ese premio no está en la tienda.\n";
pub const CANCELLED: &str = "Compra cancelada.\n";

/// Every prize with its price, in two columns.
pub fn window(prizes: &List<Prizes>) -> String {
    if prizes.is_empty() {
        return "  No hay ningún premio.\n".to_owned();
    }
    let widest = |width: fn(&Prize) -> usize| prizes.entries().map(width).max().unwrap_or(0);
    let names = widest(|prize| prize.name.as_str().chars().count());
    let prices = widest(|prize| prize.value.to_string().len());
    let row = |Prize { name, value }: &Prize| format!("  {name:names$}  {value:prices$} tickets\n");
    prizes.entries().map(row).collect()
}

pub fn budget(balance: Tickets) -> String {
    format!("Puedes gastar hasta {}.\n", tickets(balance))
}

pub fn too_dear(Prize { name, value }: &Prize) -> String {
    format!("No te llega: {name} cuesta {}.\n", tickets(*value))
}

pub fn confirmation(Prize { name, value }: &Prize) -> String {
    format!(
        "¿Seguro que quieres {name} por {}? (sí/no): ",
        tickets(*value)
    )
}

pub fn bought(prize: &Prize) -> String {
    format!("¡Te llevas {}!\n", prize.name)
}

fn tickets(count: Tickets) -> String {
    format!("{count} ticket{}", if count == 1 { "" } else { "s" })
}
