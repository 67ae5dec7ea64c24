//! `NAME.questions`: for each question, the number of its line in the golden and its text in quotes.
//!
//! It names texts and not offsets, so that a teacher can correct it and an editor can save it in any way.

use std::ops::Range;

use anyhow::{Context, Result};

use crate::grader::text::{self, composed};

const HEADING: &str = "# The questions in the golden, which are not compared: the number of a line, and a text in it.\n\
    # You may correct this file.\n";

/// Where a golden's questions are, in order and apart.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Questions(pub(super) Vec<Range<usize>>);

impl Questions {
    pub fn to_file(&self, golden: &[u8]) -> Vec<u8> {
        let (mut file, mut line, mut counted) = (String::from(HEADING), 1, 0);
        for place in &self.0 {
            line += memchr::memchr_iter(b'\n', &golden[counted..place.start]).count();
            counted = place.start;
            let question = crate::console::text::decode(&golden[place.clone()]);
            for (number, piece) in (line..).zip(question.trim_start_matches('\u{FEFF}').lines()) {
                let piece = piece.trim_end_matches('\r');
                if !piece.trim().is_empty() {
                    file += &format!("{number} {}\n", serde_json::Value::from(piece));
                }
            }
        }
        file.into()
    }

    pub fn from_file(file: &[u8], golden: &[u8]) -> Result<Self> {
        let starts = memchr::memchr_iter(b'\n', golden).map(|at| at + 1);
        let starts = Vec::from_iter([0].into_iter().chain(starts));
        let (text, mut entries) = (text::read(file), Vec::new());
        for (number, line) in (1..).zip(text.lines().map(str::trim)) {
            if !line.is_empty() && !line.starts_with('#') {
                let form = || {
                    format!(
                        "line {number} must be a number and a text in quotes, as in 1 \"Edad: \""
                    )
                };
                entries.push((entry(line).with_context(form)?, number));
            }
        }
        entries.sort_by_key(|((line, _), _)| *line);
        let mut questions = Self::default();
        for ((line, question), number) in entries {
            let done = questions.0.last().map_or(0, |last| last.end);
            let find = || {
                let start = done.max(*starts.get(line.checked_sub(1)?)?);
                let end = starts.get(line).map_or(golden.len(), |next| next - 1);
                let rest = golden.get(start..end)?;
                // A golden that is kept byte for byte may be in Windows-1252, or have loose accents.
                let legacy = encoding_rs::WINDOWS_1252.encode(&question).0;
                let composed = composed(&question);
                let spellings = [question.as_bytes(), composed.as_bytes(), &legacy];
                let at_start = spellings.iter().find(|one| rest.starts_with(one));
                let (at, length) = at_start.map(|one| (0, one.len())).or_else(|| {
                    let within = |one: &&[u8]| Some((memchr::memmem::find(rest, one)?, one.len()));
                    spellings.iter().find_map(within)
                })?;
                Some(start + at..start + at + length)
            };
            questions.0.push(find().with_context(|| {
                format!("line {number}: the golden has no {question:?} in its line {line}; correct this file, or let `cotejo record` write it again")
            })?);
        }
        questions.0.retain(|place| !place.is_empty());
        Ok(questions)
    }
}

fn entry(line: &str) -> Option<(usize, String)> {
    let (number, quoted) = line.split_at(line.find('"')?);
    Some((
        number.trim().parse().ok()?,
        serde_json::from_str(quoted).ok()?,
    ))
}
