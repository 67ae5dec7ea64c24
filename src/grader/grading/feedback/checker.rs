//! What a student reads of a checker's or an interactor's ruling, in Spanish and in English.

use super::{Writer, screen};
use crate::grader::grading::evidence::Evidence;
use crate::grader::runner::{Ruling, Stroke};
use crate::grader::text::{Locale, draw, fixed};

impl Writer<'_> {
    /// The run, if it was a conversation with an interactor. The script was not the program's to see.
    pub(super) fn conversation(&self, evidence: &Evidence) -> Option<Vec<String>> {
        let (lang, text) = (self.lang, evidence.ruling.as_ref()?.conversation.clone()?);
        let screen = screen::rows(&vec![Stroke::Printed(text)], "");
        let mut parts = vec![lang.quote(lang.conversation(), screen)];
        if !evidence.stderr.text.trim_ascii().is_empty() {
            parts.push(lang.quote(lang.printed_on_stderr(), draw::excerpt(&evidence.stderr)));
        }
        Some(parts)
    }

    pub(super) fn rejection(&self, ruling: Option<&Ruling>) -> String {
        let message = ruling.map_or(&[][..], |ruling| ruling.for_student.trim_ascii());
        if message.is_empty() {
            return self.lang.rejected().into();
        }
        self.lang.quote_start(self.lang.rejected_because(), message)
    }
}

impl Locale {
    fixed! {
        conversation:
            "Así se vería en una terminal la conversación de tu programa con el del ejercicio:",
            "This is your program's conversation with the exercise's, as a terminal would show it:";
        one_right_answer: "Una de las respuestas correctas:", "One of the right answers:";
        rejected: "El corrector del ejercicio no acepta esa respuesta.", "The exercise's checker does not accept that answer.";
        rejected_because: "El corrector del ejercicio dice:", "The exercise's checker says:";
        both_wait:
            "Los dos programas se quedaron esperando el uno al otro. Escribe cada mensaje con su salto de línea y vacía\n\
             la salida antes de leer: fflush(stdout) en C, endl en C++, flush=True en Python, flush() en Java y Rust.",
            "The two programs were left waiting for each other. Print each message with its newline, and flush the\n\
             output before you read: fflush(stdout) in C, endl in C++, flush=True in Python, flush() in Java and Rust.";
    }
}
