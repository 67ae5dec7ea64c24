//! Everything that Cifras says.

use super::step::{Operator, Step};
use crate::console::Question;
use crate::minijuegos::text::{spaced, word};

pub const INSTRUCTIONS: &str = "
En CIFRAS recibes seis números y debes acercarte a un objetivo en 90 segundos.
  - Cada operación es un número, un operador (+ - * /) y otro número: 7 * 12.
  - Cada número se usa una sola vez, y el resultado sustituye a los dos.
  - El resultado tiene que ser un entero positivo.
  - Tras cada operación decides si su resultado es el definitivo.
  - Exacto: 100 puntos. A 20 o menos: 50. A 50 o menos: 20. Fuera de tiempo: 0.
";

pub const START: &str = "\nHay una solución exacta y 90 segundos para encontrarla. ¡Adelante!\n";

pub const FIRST_NUMBER: Question = word("Primer número: ", "the first number of an operation");
pub const OPERATOR: Question = word("Operador (+ - * /): ", "an operator");
pub const SECOND_NUMBER: Question = word("Segundo número: ", "the second number of an operation");
pub const IS_FINAL: Question = word(
    "¿Es tu resultado definitivo? (sí/no): ",
    "whether the result is final (si or no)",
);

pub const NOT_AN_OPERATOR: &str = "El operador debe ser +, -, * (o x) o /.\n";

/// Two fixed lines.
pub fn table(target: u32, numbers: &[u32]) -> String {
    format!("\nObjetivo: {target}\nNúmeros: {}\n", spaced(numbers))
}

pub fn not_a_number(answer: &str, numbers: &[u32]) -> String {
    let is_operator = |c: char| Operator::parse(&c.to_string()).is_some();
    match answer.contains(|c: char| c.is_ascii_digit()) && answer.contains(is_operator) {
        true => "Escribe uno de tus números, separado del operador.\n".to_owned(),
        false => format!("Escribe uno de tus números: {}\n", spaced(numbers)),
    }
}

pub fn not_in_hand(number: i64, numbers: &[u32]) -> String {
    let numbers = spaced(numbers);
    format!("El {number} no está disponible. Puedes usar: {numbers}\n")
}

pub fn not_allowed(left: u32, operator: Operator, right: u32) -> String {
    let sign = sign(operator);
    format!("{left} {sign} {right} no da un entero positivo. Prueba otra operación.\n")
}

pub fn step(step: Step) -> String {
    let sign = sign(step.operator);
    format!("  {} {sign} {} = {}\n", step.left, step.right, step.result)
}

pub fn distance(distance: u32) -> String {
    match distance {
        0 => "¡Exacto!\n".to_owned(),
        _ => format!("Te has quedado a {distance} del objetivo.\n"),
    }
}

pub fn solution(steps: &[Step]) -> String {
    let steps: String = steps.iter().copied().map(step).collect();
    format!("Una solución con el mínimo de operaciones:\n{steps}")
}

fn sign(operator: Operator) -> char {
    match operator {
        Operator::Add => '+',
        Operator::Subtract => '-',
        Operator::Multiply => '*',
        Operator::Divide => '/',
    }
}
