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
    pub(super) fn call_trouble(
        &self,
        call: &Call,
        trouble: &CallTrouble,
        evidence: &Evidence,
    ) -> Vec<String> {
        let (lang, name, made) = (
            self.lang,
            quoted(&call.function),
            quoted(&format!("{call:#}")),
        );
        let printed = || {
            self.quote(
                lang.pick("Escribió:", "It printed:"),
                draw::excerpt(&evidence.stdout),
            )
        };
        let (sentence, more) = match trouble {
            CallTrouble::Result(CallFault::Ends(_, Ending::Missing(near)))
                if *near == call.function =>
            {
                (
                    say!(
                        lang,
                        "La función {name} está definida dentro de otra, y desde fuera no se la puede llamar. Defínela aparte.",
                        "The function {name} is defined inside another, so it cannot be called from outside. Define it on its own.",
                    ),
                    None,
                )
            }
            CallTrouble::Result(CallFault::Ends(_, Ending::Missing(near))) => {
                let missing = say!(
                    lang,
                    "Tu programa no tiene ninguna función {name}.",
                    "Your program has no function {name}."
                );
                let hint = Some(quoted(near)).filter(|_| !near.is_empty()).map(|near| {
                    say!(
                        lang,
                        "Sí tiene {near}: el nombre debe escribirse exactamente igual.",
                        "It has {near}: the name must be spelt exactly."
                    )
                });
                (missing, hint)
            }
            CallTrouble::Result(CallFault::Ends(_, Ending::Takes(header))) => {
                let header = quoted(header);
                (
                    say!(
                        lang,
                        "No se puede llamar a {made}: tu función tiene otros parámetros u otros tipos, {header}.",
                        "{made} cannot be called: your function has other parameters or types, {header}.",
                    ),
                    None,
                )
            }
            CallTrouble::Result(CallFault::Ends(_, Ending::AsksForInput)) => (
                say!(
                    lang,
                    "{made} pide datos por teclado. Debe usar los que recibe en sus parámetros; quien pregunta es el programa principal.",
                    "{made} asks for input. It must use what it is given in its parameters; the main program does the asking.",
                ),
                None,
            ),
            CallTrouble::Result(CallFault::Ends(right, own)) => {
                let (should, does) = (lang.ending_of_call(right).0, lang.ending_of_call(own).1);
                let crash = evidence.crash.as_ref().map(|crash| self.crash(Some(crash)));
                (
                    say!(
                        lang,
                        "{made} debía {should} y {does}.",
                        "{made} should {should}, and {does}."
                    ),
                    crash,
                )
            }
            CallTrouble::Result(CallFault::Brackets(right, own)) => {
                let (right, own) = (value(right), value(own));
                (
                    say!(
                        lang,
                        "{made} debía devolver {right} y devuelve {own}: una lista, con corchetes, no es una tupla, con paréntesis.",
                        "{made} should return {right}, and returns {own}: a list, in brackets, is not a tuple, in parentheses.",
                    ),
                    None,
                )
            }
            CallTrouble::Result(CallFault::Leaves(index, right, own)) => {
                let (place, right, own) = (index + 1, value(right), value(own));
                (
                    say!(
                        lang,
                        "{made} debía dejar {right} en su argumento {place}, y deja {own}.",
                        "{made} should leave {right} in its argument {place}, and leaves {own}.",
                    ),
                    None,
                )
            }
            CallTrouble::PrintsInstead(right) => {
                let right = value(right);
                (
                    say!(
                        lang,
                        "{made} debía devolver {right}, pero escribe en pantalla y no devuelve nada. Usa return.",
                        "{made} should return {right}, but it prints and returns nothing. Use return.",
                    ),
                    Some(printed()),
                )
            }
            CallTrouble::ReturnsInstead(own) => {
                let own = value(own);
                (
                    say!(
                        lang,
                        "{made} debía escribir su resultado en pantalla, pero devuelve {own} y no escribe nada.",
                        "{made} should print its result, but it returns {own} and prints nothing.",
                    ),
                    Some(self.quote(lang.expected(), draw::excerpt(&evidence.expected))),
                )
            }
            CallTrouble::AlsoPrints => (
                say!(
                    lang,
                    "{made} da el resultado correcto, pero además escribe en pantalla, y no debe.",
                    "{made} gives the right result, but it also prints, and should not.",
                ),
                Some(printed()),
            ),
            CallTrouble::Exits => (
                say!(
                    lang,
                    "{made} termina todo el programa en vez de volver a quien la llamó.",
                    "{made} ends the whole program, and does not return to its caller.",
                ),
                None,
            ),
        };
        [sentence].into_iter().chain(more).collect()
    }
}

impl Locale {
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
