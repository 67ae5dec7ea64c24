//! What a student reads of an uncaught error, in Spanish and in English.

use super::Writer;
use crate::grader::language::uncaught::Crash;
use crate::grader::text::{Locale, plain, say};

impl Writer<'_> {
    /// Repeats the error and its line, since the part of the report that is shown may hold neither.
    pub(super) fn crash(&self, crash: Option<&Crash>) -> String {
        let Some(crash) = crash else {
            return self.lang.uncaught_error().into();
        };
        let title = match &crash.place {
            Some((file, line)) => {
                // The program may have written the report itself, with a name of any length.
                let file: String = plain::text(file).chars().take(100).collect();
                say!(
                    self.lang,
                    "Tu programa se detuvo por un error, en la línea {line} de {file}:",
                    "Your program stopped on an error, on line {line} of {file}:",
                )
            }
            None => say!(
                self.lang,
                "Tu programa se detuvo por un error:",
                "Your program stopped on an error:",
            ),
        };
        self.lang.quote_start(&title, crash.error.as_bytes())
    }
}
