//! The words of a shell command that may name files. This reads the command and runs nothing.
//!
//! It is no whole parser of `sh`. A word that it misses is only left for the shell to deal with.

use std::ops::Range;

/// Programs whose first operand is a program too, as in `python3 notas.py`.
const INTERPRETERS: [&str; 9] = [
    "python", "py", "java", "node", "perl", "ruby", "php", "sh", "bash",
];

#[derive(Debug, PartialEq)]
pub struct Word {
    /// Where it is in the command, with its quotes.
    pub span: Range<usize>,
    /// The word without its quotes.
    pub text: String,
    pub role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    /// The first word of a command, which is looked up in `PATH` unless it has a `/`.
    Command,
    /// The file that an interpreter is given to run.
    Script,
    /// The file after `>`, whose old contents do not matter.
    Overwritten,
    Other,
}

/// Commands whose arguments hold another command.
const WRAPPERS: [&str; 6] = ["nice", "nohup", "stdbuf", "timeout", "valgrind", "xargs"];

/// Whether `name`, such as `/usr/bin/python3.12`, runs the file that it is given.
pub fn is_an_interpreter(name: &str) -> bool {
    let name = name.rsplit('/').next().unwrap_or_default();
    INTERPRETERS.contains(&name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.'))
}

/// The words of `command`, if it is one program with its arguments, and asks nothing of a shell but to take off quotes.
pub fn plain(command: &str) -> Option<Vec<String>> {
    /// The shell's own commands that are also programs, which behave a little differently.
    const BUILT_IN: [&str; 8] = [
        "cd", "echo", "false", "kill", "printf", "pwd", "test", "true",
    ];
    let is_plain = |c: char| c.is_alphanumeric() || " '\"+,-./:@_".contains(c);
    let words = shlex::split(command).filter(|_| command.chars().all(is_plain))?;
    (!BUILT_IN.contains(&words.first()?.as_str())).then_some(words)
}

/// The words of `command`, without its comments and its here-documents.
pub fn words(command: &str) -> Vec<Word> {
    let (mut words, mut at) = (Vec::new(), 0);
    // The role of the next word, the redirection before it, and the words that end the here-documents of this line.
    let (mut next, mut redirection, mut terminators) = (Role::Command, "", Vec::new());
    // The role to go on with after each `$(…)` or pair of backticks that is open, and whether the command runs another.
    let (mut outer, mut is_in_backticks, mut is_a_wrapper) = (Vec::new(), false, false);
    while let Some(first) = command[at..].chars().next() {
        let (start, rest) = (at, &command[at..]);
        match first {
            ' ' | '\t' => at += 1,
            '\\' if rest.starts_with("\\\n") => at += 2,
            '#' => at += rest.find('\n').unwrap_or(rest.len()),
            '<' | '>' => {
                redirection =
                    &rest[..rest.len() - rest.trim_start_matches(['<', '>', '&', '-']).len()];
                at += redirection.len();
            }
            '\n' | ';' | '&' | '|' | '(' | ')' | '`' => {
                is_in_backticks ^= first == '`';
                let is_opening = if first == '`' {
                    is_in_backticks
                } else {
                    first == '('
                };
                if is_opening {
                    outer.push(if first == '`' || command[..at].ends_with('$') {
                        Role::Other
                    } else {
                        Role::Command
                    });
                }
                let resumed = (!is_opening && matches!(first, ')' | '`'))
                    .then(|| outer.pop())
                    .flatten();
                (at, next) = (at + 1, resumed.unwrap_or(Role::Command));
                if first == '\n' {
                    for terminator in terminators.drain(..) {
                        at += document_length(&command[at..], terminator);
                    }
                }
            }
            _ => {
                at += word_length(rest);
                let text = shlex::split(&command[start..at])
                    .unwrap_or_default()
                    .concat();
                let role = match std::mem::take(&mut redirection) {
                    "<<" | "<<-" => {
                        terminators.push(text);
                        continue;
                    }
                    ">" => Role::Overwritten,
                    "" => {
                        if next == Role::Command {
                            is_a_wrapper = WRAPPERS.contains(&text.as_str());
                        }
                        advance(&mut next, &text, is_a_wrapper)
                    }
                    _ => Role::Other,
                };
                words.push(Word {
                    span: start..at,
                    text,
                    role,
                });
            }
        }
    }
    words
}

/// Returns the role of `word`, and works out that of the word after it.
fn advance(next: &mut Role, word: &str, is_in_a_wrapper: bool) -> Role {
    const BEFORE_A_COMMAND: [&str; 11] = [
        "!", "{", "do", "else", "env", "exec", "if", "then", "time", "until", "while",
    ];
    // Joined options may hold the program themselves, as in `perl -pie's/a/b/' notes.txt`.
    let is_a_lone_option =
        word.len() == 2 && word.starts_with('-') || word.starts_with("--") || word == "-jar";
    match *next {
        Role::Command if word.contains('=') || BEFORE_A_COMMAND.contains(&word) => Role::Other,
        // What follows these is a module's name or the program's text.
        Role::Script if ["-c", "-e", "-m"].contains(&word) => {
            *next = Role::Other;
            Role::Other
        }
        Role::Script if is_a_lone_option => Role::Other,
        role => {
            *next = if is_an_interpreter(word) && (role == Role::Command || is_in_a_wrapper) {
                Role::Script
            } else {
                Role::Other
            };
            role
        }
    }
}

fn word_length(text: &str) -> usize {
    let (mut quote, mut is_escaped) = (None, false);
    for (at, c) in text.char_indices() {
        match (quote, c) {
            _ if is_escaped => is_escaped = false,
            (None | Some('"'), '\\') => is_escaped = true,
            (Some(open), _) if open == c => quote = None,
            (None, '"' | '\'') => quote = Some(c),
            (None, _) if " \t\n;&|()<>`".contains(c) => return at,
            _ => {}
        }
    }
    text.len()
}

/// The length of the here-document that `text` starts with, up to the end of the line with its `terminator`.
fn document_length(text: &str, terminator: String) -> usize {
    let mut length = 0;
    for line in text.split_inclusive('\n') {
        length += line.len();
        if line.trim() == terminator {
            break;
        }
    }
    length
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn programs_are_told_from_the_files_that_they_are_given() {
        for (command, programs) in [
            (
                "A=1 python3 -u 'mi juego.py' a.txt > b",
                "python3|mi juego.py",
            ),
            (
                "cat <a|./b 2>&1 && timeout 9 node c.js # ./d",
                "cat|./b|timeout|c.js",
            ),
            ("cat >a <<'FIN'\n./b don't\nFIN\n./c \\\n d", "cat|./c"),
            ("python3 -m notas datos", "python3"),
            ("perl -pie's/a/b/' a.txt; sh < b", "perl|-pies/a/b/|sh"),
        ] {
            let found = words(command).into_iter();
            let found = found.filter(|word| matches!(word.role, Role::Command | Role::Script));
            assert_eq!(
                found.map(|word| word.text).collect::<Vec<_>>().join("|"),
                programs
            );
        }
    }
}

#[test]
fn a_file_of_data_is_never_taken_for_a_program() {
    for command in [
        "python3 notas.py python notas.txt",
        "cp $(ls *.bak) notas.txt",
        "cp `ls` notas.txt",
    ] {
        assert!(
            words(command)
                .last()
                .is_some_and(|word| word.role == Role::Other),
            "{command}"
        );
    }
}
