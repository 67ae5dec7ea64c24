//! What a student reads of a call that fails, in Spanish and in English.

use super::Writer;
use crate::grader::call::{Call, CallFault, Ending, Value};
use crate::grader::grading::evidence::{CallTrouble, Evidence};
use crate::grader::text::{Locale, draw, plain, say};

/// So many characters of a call or a value are quoted.
const LONGEST: usize = 400;

fn quoted(text: &str) -> String {
    let start: String = text.chars().take(LONGEST).collect();
    format!(
        "`{}{}`",
        plain::text(&start),
        if start.len() < text.len() { "…" } else { "" }
    )
}

fn value(value: &Value) -> String {
    quoted(&format!("{value:#}"))
}

impl Writer<'_> {
    /// What follows the sentence on a call's `trouble`, if anything does.
    pub(super) fn call_details(
        &self,
        trouble: &CallTrouble,
        evidence: &Evidence,
    ) -> Option<String> {
        let quote = |title, text| Some(self.lang.quote(title, draw::excerpt(text)));
        match trouble {
            CallTrouble::Result(CallFault::Ends(
                _,
                Ending::Returns(_) | Ending::Nothing | Ending::Raises(_),
            )) => evidence.crash.as_ref().map(|crash| self.crash(Some(crash))),
            CallTrouble::PrintsInstead(_) | CallTrouble::AlsoPrints => {
                quote(self.lang.pick("Escribió:", "It printed:"), &evidence.stdout)
            }
            CallTrouble::ReturnsInstead(_) => quote(self.lang.expected(), &evidence.expected),
            CallTrouble::Result(_) | CallTrouble::Exits => None,
        }
    }
}

impl Locale {
    pub(super) fn call_trouble(self, call: &Call, trouble: &CallTrouble) -> String {
        let (name, made) = (quoted(&call.function), quoted(&format!("{call:#}")));
        match trouble {
            CallTrouble::Result(CallFault::Ends(_, Ending::Missing(near)))
                if *near == call.function =>
            {
                say!(
                    self,
                    "La función {name} está definida dentro de otra, y desde fuera no se la puede llamar. Defínela aparte.",
                    "The function {name} is defined inside another, so it cannot be called from outside. Define it on its own.",
                )
            }
            CallTrouble::Result(CallFault::Ends(_, Ending::Missing(near))) if near.is_empty() => {
                say!(
                    self,
                    "Tu programa no tiene ninguna función {name}.",
                    "Your program has no function {name}."
                )
            }
            CallTrouble::Result(CallFault::Ends(_, Ending::Missing(near))) => {
                let near = quoted(near);
                say!(
                    self,
                    "Tu programa no tiene ninguna función {name}.\nSí tiene {near}: el nombre debe escribirse exactamente igual.",
                    "Your program has no function {name}.\nIt has {near}: the name must be spelt exactly."
                )
            }
            CallTrouble::Result(CallFault::Ends(_, Ending::Takes(header))) => {
                let header = quoted(header);
                say!(
                    self,
                    "No se puede llamar a {made}: tu función tiene otros parámetros u otros tipos, {header}.",
                    "{made} cannot be called: your function has other parameters or types, {header}.",
                )
            }
            CallTrouble::Result(CallFault::Ends(_, Ending::AsksForInput)) => say!(
                self,
                "{made} pide datos por teclado. Debe usar los que recibe en sus parámetros; quien pregunta es el programa principal.",
                "{made} asks for input. It must use what it is given in its parameters; the main program does the asking.",
            ),
            CallTrouble::Result(CallFault::Ends(right, own)) => {
                let (should, does) = (self.ending_of_call(right).0, self.ending_of_call(own).1);
                say!(
                    self,
                    "{made} debía {should} y {does}.",
                    "{made} should {should}, and {does}."
                )
            }
            CallTrouble::Result(CallFault::Brackets(right, own)) => {
                let (right, own) = (value(right), value(own));
                say!(
                    self,
                    "{made} debía devolver {right} y devuelve {own}: una lista, con corchetes, no es una tupla, con paréntesis.",
                    "{made} should return {right}, and returns {own}: a list, in brackets, is not a tuple, in parentheses.",
                )
            }
            CallTrouble::Result(CallFault::Leaves(index, right, own)) => {
                let (place, right, own) = (index + 1, value(right), value(own));
                say!(
                    self,
                    "{made} debía dejar {right} en su argumento {place}, y deja {own}.",
                    "{made} should leave {right} in its argument {place}, and leaves {own}.",
                )
            }
            CallTrouble::PrintsInstead(right) => {
                let right = value(right);
                say!(
                    self,
                    "{made} debía devolver {right}, pero escribe en pantalla y no devuelve nada. Usa return.",
                    "{made} should return {right}, but it prints and returns nothing. Use return.",
                )
            }
            CallTrouble::ReturnsInstead(own) => {
                let own = value(own);
                say!(
                    self,
                    "{made} debía escribir su resultado en pantalla, pero devuelve {own} y no escribe nada.",
                    "{made} should print its result, but it returns {own} and prints nothing.",
                )
            }
            CallTrouble::AlsoPrints => say!(
                self,
                "{made} da el resultado correcto, pero además escribe en pantalla, y no debe.",
                "{made} gives the right result, but it also prints, and should not.",
            ),
            CallTrouble::Exits => say!(
                self,
                "{made} termina todo el programa en vez de volver a quien la llamó.",
                "{made} ends the whole program, and does not return to its caller.",
            ),
        }
    }

    /// What a call should do, and what it does, when it ends in this way.
    fn ending_of_call(self, ending: &Ending) -> (String, String) {
        match ending {
            Ending::Returns(own) => {
                let own = value(own);
                (
                    say!(self, "devolver {own}", "return {own}"),
                    say!(self, "devuelve {own}", "returns {own}"),
                )
            }
            Ending::Raises(class) => {
                let class = quoted(class);
                (
                    say!(self, "lanzar {class}", "raise {class}"),
                    say!(self, "lanza {class}", "raises {class}"),
                )
            }
            _ => (
                say!(self, "terminar sin error", "end without an error"),
                say!(self, "no devuelve nada", "returns nothing"),
            ),
        }
    }
}
