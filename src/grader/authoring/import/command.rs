//! What a command line gives to the program that it starts. It is only read.

use anyhow::{Context, Result, ensure};

use crate::grader::language::without_version;
use crate::grader::runner::shell::words::is_an_interpreter;

/// What follows a build tool's name, and is no argument of the program's.
const VERBS: [&str; 3] = ["run", "start", "test"];

#[derive(Default)]
pub struct Command {
    /// The word that names the program, or the whole line if that cannot be told.
    pub program: String,
    pub is_understood: bool,
    pub arguments: Vec<String>,
}

/// What comes before the last `&&` is taken for the build.
pub fn read(line: &str) -> Result<Command> {
    let line = line.trim();
    // Quoted text means nothing to a shell, but for a substitution within double quotes.
    let (mut quote, mut start) = (None, 0);
    let mut needs_a_shell = false;
    for (at, c) in line.char_indices() {
        match (quote, c) {
            (Some(open), _) if open == c => quote = None,
            (None, '"' | '\'') => quote = Some(c),
            (None, '&') if line[..at].ends_with('&') => (start, needs_a_shell) = (at + 1, false),
            (None, '|' | '<' | '>' | ';' | '&' | '*' | '\n') | (None | Some('"'), '$' | '`') => {
                needs_a_shell = true;
            }
            _ => {}
        }
    }
    ensure!(!needs_a_shell, "its command needs a shell: {line}");
    let words = shlex::split(&line[start..]).filter(|words| !words.is_empty());
    let words = words.with_context(|| format!("its command cannot be read: {line}"))?;
    ensure!(
        !words[0].contains('='),
        "its command sets a variable: {line}"
    );
    let name = without_version(words[0].rsplit('/').next().unwrap_or_default());
    let is_operand = |&at: &usize| {
        !words[at].starts_with('-') && !["-cp", "-classpath", "-X", "-W"].contains(&&*words[at - 1])
    };
    let place = match name {
        _ if is_an_interpreter(name) => (1..words.len()).find(is_operand),
        _ if words[0].contains('/') => Some(0),
        _ => words
            .iter()
            .position(|word| word == "--" || word.starts_with("./") || word.ends_with(".go")),
    };
    let has_own_code = words[..place.unwrap_or(0)]
        .iter()
        .any(|word| word == "-c" || word == "-e");
    ensure!(!has_own_code, "its command holds a program: {line}");
    let is_for_the_tool = |word: &String| word.starts_with('-') || VERBS.contains(&&**word);
    ensure!(
        place.is_some() || name == "make" || words[1..].iter().all(is_for_the_tool),
        "its command's arguments cannot be told from its program: {line}"
    );
    Ok(match place {
        Some(place) => Command {
            program: words[place].clone(),
            is_understood: true,
            arguments: words[place + 1..].into(),
        },
        None => Command {
            program: line.into(),
            ..Command::default()
        },
    })
}
