//! The lines of `vpl_evaluate.cases`, cut into cases as VPL's evaluator cuts them.

use std::collections::HashMap;

use crate::grader::authoring::import::Draft;

/// The keys that hold one line, and that a value of several lines swallows.
const SETTINGS: [&str; 5] = [
    "expectedexitcode",
    "programtorun",
    "programarguments",
    "failmessage",
    "variation",
];

/// One case of a VPL file, as it is written. Each value comes with the number of its line.
#[derive(Default)]
pub struct Entry<'a> {
    pub line: usize,
    pub input: String,
    pub outputs: Vec<(usize, String)>,
    pub keys: HashMap<String, (usize, &'a str)>,
}

/// A key is known by its letters alone.
pub fn split(line: &str) -> Option<(String, &str)> {
    let (key, value) = line.split_once('=')?;
    let letters = key.chars().filter(char::is_ascii_alphabetic);
    Some((letters.map(|c| c.to_ascii_lowercase()).collect(), value))
}

pub fn entries<'a>(text: &'a str, draft: &mut Draft) -> Vec<Entry<'a>> {
    let mut lines = (1..).zip(text.lines()).peekable();
    let (mut entries, mut entry) = (Vec::new(), Entry::default());
    let (mut input_end, mut output_end) = ("", "");
    while let Some((number, line)) = lines.next() {
        let (key, value) = split(line).unwrap_or_default();
        if key == "case" && entry.line > 0 {
            entries.push(std::mem::take(&mut entry));
        }
        if entry.line == 0 && ["case", "input", "output", "gradereduction"].contains(&&*key) {
            entry.line = number;
        }
        // The value with its later lines, and whether a terminator ended it.
        let mut long_value = |end: &str| {
            let (mut whole, mut line) = (String::new(), value);
            loop {
                if let Some((last, _)) = line.split_once(end).filter(|_| !end.is_empty()) {
                    return (whole + last, true);
                }
                whole.extend([line, "\n"]);
                let next = lines.peek().and_then(|(_, line)| split(line));
                let next = next.filter(|_| end.is_empty()).unwrap_or_default().0;
                let is_over = ["output", "gradereduction", "case"].contains(&&*next)
                    || (next == "input" && key == "output");
                let Some((number, more)) = lines.next_if(|_| !is_over) else {
                    return (whole, false);
                };
                if SETTINGS.contains(&&*next) {
                    let note = "as in VPL, this line is no key but more of the";
                    draft.note(
                        number,
                        format!(
                            "{note} {key} above it; to keep it as a key, move it above that {key}"
                        ),
                    );
                }
                line = more;
            }
        };
        match &*key {
            "input" => entry.input += &long_value(input_end).0,
            "output" => {
                let (mut output, is_cut) = long_value(output_end);
                output.truncate(output.len() - usize::from(!is_cut));
                entry.outputs.push((number, output));
            }
            "inputend" => input_end = value.trim_ascii(),
            "outputend" => output_end = value.trim_ascii(),
            name if SETTINGS.contains(&name) || name == "case" || name == "gradereduction" => {
                entry.keys.insert(key, (number, value.trim_ascii()));
            }
            _ if line.trim().is_empty() => {}
            _ => draft.note(
                number,
                "this line has no key that VPL reads, and is skipped",
            ),
        }
    }
    entries.extend((entry.line > 0).then_some(entry));
    entries
}

/// Spaces part them, and one that starts with a quote runs to the next such quote.
pub fn arguments(mut text: &str) -> Vec<String> {
    let mut words = Vec::new();
    while let Some(first) = text.chars().next() {
        let is_quoted = first == '"' || first == '\'';
        let (rest, end) = if is_quoted {
            (&text[1..], first)
        } else {
            (text, ' ')
        };
        let (word, rest) = rest.split_once(end).unwrap_or((rest, ""));
        words.push(word.into());
        text = rest.trim_start_matches(' ');
    }
    words
}

/// The number that `text` starts with, or 0, and whether that was all of it.
pub fn leading_number(text: &str) -> (f64, bool) {
    let starts = (1..=text.len().min(32)).rev();
    let number = |length| Some((text.get(..length)?.parse().ok()?, length == text.len()));
    let mut numbers = starts.filter_map(number);
    (numbers.find(|(value, _): &(f64, bool)| value.is_finite())).unwrap_or_default()
}
