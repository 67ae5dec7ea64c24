//! What a student reads of a broken rule on the source, in Spanish and in English.

use super::{Writer, block};
use crate::grader::language::Profile;
use crate::grader::model::{Rule, RuleKind};
use crate::grader::source::{Breach, Construct, Word};
use crate::grader::submission::Choice;
use crate::grader::text::{Locale, plain, say};

/// So many characters of a line are quoted.
const LONGEST_LINE: usize = 120;

impl Writer<'_> {
    /// There are no `breaches` if the program has no source that can be read.
    pub fn breaches(
        &self,
        rule: &Rule,
        breaches: Option<&Vec<Breach>>,
        choice: Option<&Choice>,
    ) -> String {
        let lang = self.lang;
        let (RuleKind::Source { rule, .. }, Some(breaches), Some(choice)) =
            (&rule.kind, breaches, choice)
        else {
            return say!(
                lang,
                "Esta regla se comprueba en el código fuente, y no se pudo leer. Entrega el código, no un ejecutable.",
                "This rule is checked in the source code, which could not be read. Hand in the code, not an executable.",
            );
        };
        let language = choice.main.language();
        let loops = language.map_or(Profile::DEFAULT.loops, |own| own.loops);
        let function = plain::text(rule.function.as_deref().unwrap_or_default());
        let subject = match rule.function {
            Some(_) => say!(lang, "La función {function}", "The function {function}"),
            None => say!(lang, "Tu programa", "Your program"),
        };
        let sentence = |breach: &Breach| match breach {
            Breach::NoFunction => say!(
                lang,
                "Tu programa no tiene ninguna función {function}.",
                "Your program has no function {function}."
            ),
            Breach::Lacks(word) => {
                let what = lang.word(word, loops);
                say!(
                    lang,
                    "{subject} debe usar {what}, y no lo hace.",
                    "{subject} must use {what}, and does not."
                )
            }
            Breach::Has(word, file, line) => {
                let source = choice
                    .code()
                    .find(|entry| entry.shown() == *file)
                    .and_then(|entry| entry.read_text().ok());
                let quoted = source
                    .as_deref()
                    .and_then(|source| source.lines().nth(line - 1))
                    .unwrap_or_default();
                let (what, file) = (lang.word(word, loops), plain::text(file));
                let title = say!(
                    lang,
                    "{subject} no puede usar {what}, y lo hace en la línea {line} de {file}:",
                    "{subject} must not use {what}, and does on line {line} of {file}:",
                );
                block(
                    title,
                    vec![plain::text(
                        &quoted.trim().chars().take(LONGEST_LINE).collect::<String>(),
                    )],
                )
            }
        };
        breaches.iter().map(sentence).collect::<Vec<_>>().join("\n")
    }
}

impl Locale {
    fn word(self, word: &Word, [for_loop, while_loop, do_while]: [&str; 3]) -> String {
        let a_loop = |name| say!(self, "un bucle {name}", "a {name} loop");
        let (spanish, english) = match word {
            Word::Call(name) => {
                return plain::text(&say!(self, "la función {name}", "the function {name}"));
            }
            Word::Import(name) => {
                return plain::text(&say!(self, "la biblioteca {name}", "the library {name}"));
            }
            Word::Uses(Construct::Recursion) => ("recursión", "recursion"),
            Word::Uses(Construct::Loop) => ("bucles", "a loop"),
            Word::Uses(Construct::For) => return a_loop(for_loop),
            Word::Uses(Construct::While) => return a_loop(while_loop),
            Word::Uses(Construct::DoWhile) => return a_loop(do_while),
            Word::Uses(Construct::Break) => ("break", "break"),
            Word::Uses(Construct::Goto) => ("goto", "goto"),
            Word::Uses(Construct::Array) => ("arreglos o listas", "an array or a list"),
            Word::Uses(Construct::Global) => ("variables globales", "a global variable"),
            Word::Uses(Construct::Function) => ("funciones auxiliares", "a helper function"),
        };
        self.pick(spanish, english).into()
    }
}
