//! What a student is told of a result that is wrong, missing, extra or in doubt.

use crate::grader::compare::{Cause, Told};
use crate::grader::text::{Locale, plain};

/// So many characters of a result are quoted.
const LONGEST: usize = 120;

impl Locale {
    pub fn expected_in_your_words(self, lacks_the_answers: bool) -> &'static str {
        match lacks_the_answers {
            false => self.pick(
                "Se esperaba esto, con tus propias palabras:",
                "Expected, in words of your own:",
            ),
            true => self.pick(
                "Se esperaba esto, con tus propias palabras (aquí no se ven las respuestas tecleadas, ni sus Enter):",
                "Expected, in words of your own (the typed answers and their Enter are not shown here):",
            ),
        }
    }

    pub fn result(self, cause: Cause, told: &Told) -> String {
        let shown = |text: &str| plain::text(&String::from_iter(text.chars().take(LONGEST)));
        let (label, expected, found) = (
            shown(&told.label),
            shown(&told.expected),
            shown(&told.found),
        );
        let (spanish, english) = match cause {
            Cause::Doubt if expected.is_empty() => (
                format!(
                    "No es seguro que «{found}» sea correcto: el ejercicio no lo pide. Sin ese texto no habrá duda."
                ),
                format!(
                    "It is not certain that “{found}” is right: the exercise does not ask for it. Leave it out to be sure."
                ),
            ),
            Cause::Doubt if expected == found => (
                format!(
                    "«{found}» no está colocado como se esperaba. Revisa los espacios que lleva delante."
                ),
                format!("“{found}” is not placed as expected. Look at the spaces before it."),
            ),
            Cause::Doubt => (
                format!(
                    "No es seguro que «{found}» diga lo que se pide. Si escribes «{expected}», no habrá duda."
                ),
                format!(
                    "It is not certain that “{found}” says what is asked. Print “{expected}” to be sure."
                ),
            ),
            _ if found.is_empty() => (
                format!("se esperaba «{expected}» y tu programa no lo dice."),
                format!("“{expected}” was expected, and your program does not say it."),
            ),
            _ if expected.is_empty() || expected == found => (
                format!("tu programa dice «{found}» y ahí no corresponde."),
                format!("your program says “{found}”, which does not belong there."),
            ),
            _ => (
                format!("se esperaba «{expected}» y tu programa dice «{found}»."),
                format!("“{expected}” was expected, and your program says “{found}”."),
            ),
        };
        match cause {
            Cause::Doubt => self.pick(spanish, english),
            _ if label.is_empty() => self.pick(
                format!("En este caso, {spanish}"),
                format!("In this case, {english}"),
            ),
            _ => self.pick(
                format!("Donde dice «{label}», {spanish}"),
                format!("Where it says “{label}”, {english}"),
            ),
        }
    }
}
