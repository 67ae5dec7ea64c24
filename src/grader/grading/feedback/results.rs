//! What a student is told of a result that is wrong, missing, extra or in doubt.

use crate::grader::compare::{Cause, Told};
use crate::grader::text::{Locale, fixed, plain, say};

/// So many characters of a result are quoted.
const LONGEST: usize = 120;

impl Locale {
    fixed! {
        expected_in_your_words: "Se esperaba esto, con tus propias palabras:", "Expected, in words of your own:";
        expected_in_your_words_without_answers:
            "Se esperaba esto, con tus propias palabras (aquí no se ven las respuestas tecleadas, ni sus Enter):",
            "Expected, in words of your own (the typed answers and their Enter are not shown here):";
    }

    pub fn result(self, cause: Cause, told: &Told) -> String {
        let shown = |text: &str| plain::text(&String::from_iter(text.chars().take(LONGEST)));
        let (label, expected, found) = (
            shown(&told.label),
            shown(&told.expected),
            shown(&told.found),
        );
        let said = match cause {
            Cause::Doubt if expected.is_empty() => say!(
                self,
                "No es seguro que «{found}» sea correcto: el ejercicio no lo pide. Sin ese texto no habrá duda.",
                "It is not certain that “{found}” is right: the exercise does not ask for it. Leave it out to be sure."
            ),
            Cause::Doubt if expected == found => say!(
                self,
                "«{found}» no está colocado como se esperaba. Revisa los espacios que lleva delante.",
                "“{found}” is not placed as expected. Look at the spaces before it."
            ),
            Cause::Doubt => say!(
                self,
                "No es seguro que «{found}» diga lo que se pide. Si escribes «{expected}», no habrá duda.",
                "It is not certain that “{found}” says what is asked. Print “{expected}” to be sure."
            ),
            _ if found.is_empty() => say!(
                self,
                "se esperaba «{expected}» y tu programa no lo dice.",
                "“{expected}” was expected, and your program does not say it."
            ),
            _ if expected.is_empty() || expected == found => say!(
                self,
                "tu programa dice «{found}» y ahí no corresponde.",
                "your program says “{found}”, which does not belong there."
            ),
            _ => say!(
                self,
                "se esperaba «{expected}» y tu programa dice «{found}».",
                "“{expected}” was expected, and your program says “{found}”."
            ),
        };
        match cause {
            Cause::Doubt => said,
            _ if label.is_empty() => say!(self, "En este caso, {said}", "In this case, {said}"),
            _ => say!(
                self,
                "Donde dice «{label}», {said}",
                "Where it says “{label}”, {said}"
            ),
        }
    }
}
