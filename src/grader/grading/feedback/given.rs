//! Shows what a case gives a program: its arguments, variables and files, and its script.

use super::block;
use crate::grader::model::Case;
use crate::grader::text::{Locale, draw, fixed, plain, say};

/// The files after these are only named.
const FILES_SHOWN: usize = 3;

impl Locale {
    /// Everything but the script, which a case with an interactor keeps from the program.
    pub fn given(self, case: &Case) -> Vec<String> {
        let mut parts = Vec::new();
        if !case.input.args.is_empty() {
            // Quoted as in a shell, so that the student can tell one argument with a space from two.
            let words = case.input.args.iter().map(|word| {
                if word.is_empty() || word.contains(char::is_whitespace) {
                    shlex::try_quote(word).unwrap_or(word.into())
                } else {
                    word.into()
                }
            });
            let line = words.collect::<Vec<_>>().join(" ");
            parts.push(block(self.arguments(), vec![plain::text(&line)]));
        }
        if !case.input.env.is_empty() {
            let lines = case.input.env.iter().map(|pair| plain::text(pair));
            parts.push(block(self.environment(), lines.collect()));
        }
        let mut files = case.input.files.contents.iter();
        for (name, bytes) in files.by_ref().take(FILES_SHOWN) {
            let title = self.given_file(&plain::text(name));
            parts.push(self.quote_start(&title, bytes));
        }
        let others = files
            .map(|(name, _)| name)
            .chain(&case.input.files.empty_folders);
        let names: Vec<&str> = others.map(String::as_str).collect();
        if !names.is_empty() {
            parts.push(self.quote_start(self.more_given_files(), names.join("\n").as_bytes()));
        }
        parts
    }

    /// The script. An empty one goes unsaid where the program's input is its arguments or its files.
    pub fn script(self, case: &Case) -> Option<String> {
        if case.input.is_call {
            return Some(
                self.quote_start(self.with_this_call(), case.input.stdin.trim_ascii_end()),
            );
        }
        let has_other_input = !case.input.args.is_empty() || !case.input.files.is_empty();
        (!case.input.stdin.is_empty() || !has_other_input)
            .then(|| self.quote(self.input(), draw::script(&case.input.stdin)))
    }

    fixed! {
        arguments: "Con estos argumentos:", "With these arguments:";
        environment: "Con estas variables de entorno:", "With these environment variables:";
        input: "Con esta entrada (⏎ es la tecla Enter):", "With this input (⏎ is the Enter key):";
        with_this_call: "Con esta llamada:", "With this call:";
        more_given_files: "En su carpeta también había:", "Its folder also held:";
    }

    fn given_file(self, name: &str) -> String {
        say!(self, "Con el archivo {name}:", "With the file {name}:")
    }
}
