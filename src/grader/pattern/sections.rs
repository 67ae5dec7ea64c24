//! Converts between the text that a pattern writes and the [`Input`] of a case.
//!
//! Arguments, files and a seed are sections of that one text, so they are drawn, read and shrunk as a script is.

use super::notation::{Alternative, Body, Bound, Hole, Pattern, Piece, Place, Section};
use super::value::{Form, Number};
use crate::grader::model::Input;

pub(super) const SEPARATOR: &str = "\0";
const LARGEST_SEED: i128 = 9999;

impl Pattern {
    /// Makes a random seed the first choice of every script.
    pub fn add_seed(&mut self) {
        let bound = |units| Bound {
            name: None,
            offset: Number { units, places: 0 },
        };
        let range = Alternative::Range {
            low: bound(1),
            high: bound(LARGEST_SEED),
            form: Form::Number {
                places: 0,
                width: 0,
            },
        };
        let hole = Hole {
            site: self.counts.len(),
            place: Place { line: 1, column: 1 },
            alternatives: vec![range],
        };
        let pieces = match &mut self.body {
            Body::Script(pieces) => pieces,
            Body::Dialogue(_) => &mut self.opening,
        };
        pieces.splice(
            ..0,
            [
                Piece::Hole {
                    hole,
                    name: None,
                    is_written: true,
                },
                Piece::Text(SEPARATOR.into()),
            ],
        );
        self.counts.push(false);
        self.sections.insert(0, Section::Seed);
    }

    pub fn has_seed(&self) -> bool {
        self.sections.contains(&Section::Seed)
    }

    /// The input that a `text` of this pattern stands for.
    pub(super) fn input_of(&self, text: &[u8]) -> Input {
        let mut input = Input::default();
        for (section, bytes) in self.sections.iter().zip(text.split(|&byte| byte == 0)) {
            let text = || String::from_utf8_lossy(bytes);
            match section {
                Section::Seed => input.stored_seed = text().parse().ok(),
                Section::Script | Section::Call => {
                    (input.stdin, input.is_call) = (bytes.into(), *section == Section::Call)
                }
                Section::Arguments => {
                    input.args = text()
                        .trim_end_matches('\n')
                        .lines()
                        .map(Into::into)
                        .collect()
                }
                Section::File(name) => _ = input.files.contents.insert(name.clone(), bytes.into()),
                Section::Gap => {}
            }
        }
        input
    }

    /// The text that stands for `input`, or `None` if this pattern has no section for some part of it.
    pub fn text_of(&self, input: &Input) -> Option<Vec<u8>> {
        // A case may be older than the reference's use of chance.
        let input = Input {
            stored_seed: input.stored_seed.or(self.has_seed().then_some(1)),
            ..input.clone()
        };
        let of_section = |section: &Section| match section {
            Section::Seed => input.seed().to_string().into(),
            Section::Script | Section::Call => input.stdin.clone(),
            Section::Arguments => input
                .args
                .iter()
                .flat_map(|word| word.bytes().chain([b'\n']))
                .collect(),
            Section::File(name) => input.files.contents.get(name).cloned().unwrap_or_default(),
            Section::Gap => Vec::new(),
        };
        let text = self
            .sections
            .iter()
            .map(of_section)
            .collect::<Vec<_>>()
            .join(SEPARATOR.as_bytes());
        (self.input_of(&text) == input).then_some(text)
    }
}
